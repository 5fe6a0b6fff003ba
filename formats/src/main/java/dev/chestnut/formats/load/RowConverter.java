package dev.chestnut.formats.load;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Schema;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Index;
import dev.chestnut.formats.read.CellKind;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.read.ReadMessages;
import dev.chestnut.formats.types.ColumnReading;
import dev.chestnut.formats.types.Notation;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns one file's rows into the cells that are stored under a schema, or says why a row doesn't fit. */
final class RowConverter {
    private final Rule[] rules;

    /** The indexes whose values may be too long. */
    private final List<Indexed> atRisk;

    /** Whether a field that a row has no entry for keeps its stored value, and so need not be given. */
    private final boolean keepsAbsent;

    private final boolean vouched;
    private final boolean identitiesAsWritten;

    /** A row's cells by the file's fields, or else the reason why it has none. */
    record Outcome(@Nullable String @Nullable [] cells, String reason) {}

    /**
     * How to take one column.
     *
     * @param allowed the identities of the values of its enum; empty allows any
     * @param former for a field that has become text, the type whose spelling it keeps
     * @param readsMoney whether amounts then lose their currency sign, as the stored ones did
     */
    private record Rule(
            int column,
            Field field,
            Notation notation,
            boolean verbatim,
            boolean isKey,
            Set<String> allowed,
            @Nullable FieldType former,
            boolean readsMoney) {}

    private record Indexed(String name, int[] places) {}

    RowConverter(Survey survey, SchemaPlanner.Plan plan, boolean keepsAbsent) {
        this.keepsAbsent = keepsAbsent;
        Schema schema = plan.schema();
        Map<String, Field> fields = schema.fields().stream().collect(Collectors.toMap(Field::name, field -> field));
        long sound = survey.rows() - survey.malformed();
        boolean allFit = survey.malformed() == 0;
        boolean asWritten = true;
        this.rules = new Rule[survey.columns().size()];
        for (int i = 0; i < rules.length; i++) {
            Survey.Column column = survey.columns().get(i);
            ColumnReading reading = column.reading();
            Field field = Objects.requireNonNull(fields.get(column.field()));
            boolean isKey = schema.key().contains(field.name());
            FieldType former = plan.formerTypes().get(field.name());
            boolean verbatim = former == null && reading.isVerbatim(field.type());
            Set<String> allowed =
                    field.allowed().stream().map(text -> identity(field, text)).collect(Collectors.toSet());
            rules[i] = new Rule(
                    column.match().column(),
                    field,
                    reading.notation(),
                    verbatim,
                    isKey,
                    allowed,
                    former,
                    !isKey && reading.currencies().length() == 1);
            allFit &= reading.holds(field.type())
                    && allowed.isEmpty()
                    && (reading.profile().values() == sound || !(isKey || field.required()))
                    && !(isKey && reading.profile().hasEmptyText());
            asWritten &= !isKey || (verbatim && Identities.hasOneSpelling(field.type()));
        }
        this.atRisk = schema.indexes().stream()
                .map(index -> new Indexed(
                        index.name(),
                        IntStream.range(0, rules.length)
                                .filter(i ->
                                        index.fields().contains(rules[i].field().name()))
                                .toArray()))
                .filter(index -> Arrays.stream(index.places())
                                .mapToLong(i ->
                                        longestStored(survey.columns().get(i).reading(), rules[i]))
                                .sum()
                        > Index.MAX_LENGTH)
                .toList();
        this.vouched = allFit && atRisk.isEmpty();
        this.identitiesAsWritten = asWritten;
    }

    private static int longestStored(ColumnReading reading, Rule rule) {
        return rule.verbatim()
                ? reading.profile().longest()
                : Math.max(reading.profile().longest(), Values.MAX_DIGITS);
    }

    /** Whether the survey alone shows that every row fits, and is identified by its cells as they are written. */
    boolean needsNoCheck() {
        return vouched && identitiesAsWritten;
    }

    Outcome convert(RawRow row) {
        String fault = row.fault();
        if (fault != null) {
            return new Outcome(null, fault);
        }
        @Nullable String[] cells = new String[rules.length];
        for (int i = 0; i < rules.length; i++) {
            Rule rule = rules[i];
            Field field = rule.field();
            String cell = row.cell(rule.column());
            boolean takesBlanks =
                    field.type() == FieldType.STRING && rule.allowed().isEmpty();
            if (cell == null || (rule.isKey() && cell.isEmpty()) || (!takesBlanks && row.isBlankText(rule.column()))) {
                if (rule.isKey() || (field.required() && !(keepsAbsent && row.lacks(rule.column())))) {
                    return refuse(field, "is empty, but is " + (rule.isKey() ? "the key" : "required"));
                }
                continue;
            }
            String stored = read(rule, row, cell);
            if (stored == null) {
                return refuse(
                        field,
                        "holds " + ReadMessages.quote(cell) + ", which is not of type "
                                + field.type().id());
            }
            if (!rule.allowed().isEmpty() && !rule.allowed().contains(identity(field, stored))) {
                return refuse(
                        field,
                        "holds " + ReadMessages.quote(cell) + ", which is not one of "
                                + ReadMessages.quoteSome(field.allowed()));
            }
            cells[i] = stored;
        }
        return checkLengths(cells);
    }

    FieldType typeAt(int place) {
        return rules[place].field().type();
    }

    /** One cell as it would be stored, whatever is wrong with the rest of its row, or null if it has no such value. */
    @Nullable
    String convert(RawRow row, int place) {
        String cell = row.cell(rules[place].column());
        return cell == null || cell.isEmpty() ? null : read(rules[place], row, cell);
    }

    private static @Nullable String read(Rule rule, RawRow row, String cell) {
        if (rule.verbatim() && row.fault() == null) {
            return cell;
        }
        CellKind kind = row.kind(rule.column());
        FieldType former = rule.former();
        return former == null
                ? rule.notation().read(cell, kind, rule.field().type())
                : rule.notation().respell(cell, kind, former, rule.readsMoney());
    }

    private Outcome checkLengths(@Nullable String[] cells) {
        for (Indexed index : atRisk) {
            int length = Arrays.stream(index.places())
                    .map(place -> Objects.requireNonNullElse(cells[place], "").length())
                    .sum();
            if (length > Index.MAX_LENGTH) {
                return new Outcome(
                        null,
                        ReadMessages.quote(index.name()) + " holds " + length
                                + " characters, and the limit for an indexed value is " + Index.MAX_LENGTH);
            }
        }
        return new Outcome(cells, "");
    }

    private static Outcome refuse(Field field, String problem) {
        return new Outcome(null, ReadMessages.quote(field.name()) + " " + problem);
    }

    private static String identity(Field field, String text) {
        Object value = Values.parse(field.type(), text);
        return value == null ? text : Values.identity(value);
    }
}
