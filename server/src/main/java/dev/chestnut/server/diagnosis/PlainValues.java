package dev.chestnut.server.diagnosis;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.server.diagnosis.Sample.Cell;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells which cells an import stores as they are meant. A dry run can't, as a load also reads 1,5 and 31/12/2026. */
final class PlainValues {
    private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";
    private static final String TIME = "\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?";
    private static final Pattern WHOLE = Pattern.compile("-?(0|[1-9]\\d*+)(\\.00?)?");
    private static final Pattern DECIMAL = Pattern.compile("-?(?=\\.?\\d)(0|[1-9]\\d*+)?(\\.\\d++)?([eE][-+]?\\d++)?");
    private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false");
    private static final Pattern DAY = Pattern.compile(DATE);
    private static final Pattern CLOCK = Pattern.compile(TIME);
    private static final Pattern MOMENT = Pattern.compile(DATE + "([T ]" + TIME + "(Z|[-+]\\d\\d:\\d\\d)?)?");
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern THOUSANDS = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");

    private PlainValues() {}

    /**
     * The first cell that the field would reject, or hold as another value.
     *
     * @param decimalComma whether the file may be one in which 1.200 is over a thousand
     */
    static Optional<String> firstUnfit(Field field, List<Cell> cells, boolean decimalComma) {
        List<String> pointed = cells.stream()
                .map(cell -> cell.text().strip())
                .filter(text -> text.contains("."))
                .toList();
        if (decimalComma
                && field.type() == FieldType.FLOAT
                && !pointed.isEmpty()
                && pointed.stream().allMatch(THOUSANDS.asMatchPredicate())) {
            return Optional.of(pointed.getFirst());
        }
        return cells.stream().filter(cell -> !fits(field, cell)).map(Cell::text).findFirst();
    }

    private static boolean fits(Field field, Cell cell) {
        String text = cell.text().strip();
        return switch (field.type()) {
            case STRING ->
                !cell.respelt() && (field.allowed().isEmpty() || field.allowed().contains(cell.text()));
            case INTEGER, LONG -> WHOLE.matcher(text).matches();
            case FLOAT -> DECIMAL.matcher(text).matches();
            case BOOLEAN -> BOOLEAN.matcher(text).matches();
            case DATE -> DAY.matcher(text).matches();
            case TIME -> CLOCK.matcher(text).matches();
            case TIMESTAMP -> MOMENT.matcher(text).matches();
            case UUID -> UUID.matcher(text).matches();
        };
    }
}
