package dev.chestnut.formats.load;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.formats.read.DataFile;
import dev.chestnut.formats.read.FileRows;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.types.ColumnReading;
import dev.chestnut.formats.types.Notation;
import dev.chestnut.formats.types.Profiles;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the first pass learnt of a file.
 *
 * @param columns those that have a field, in the file's order
 * @param strays the headings of columns that have values, but no field in a declared schema
 * @param rows how many there are, the malformed ones too, but not the totals
 * @param notations that of each of the file's columns if some row has a total's label, and otherwise none
 * @param totals the labels of the rows that are left out as totals, by line
 * @param identities those of the rows as they are written, if the fields and the key were plain from the start
 */
record Survey(
        DataFile file,
        List<String> headings,
        List<Column> columns,
        List<String> strays,
        long rows,
        long malformed,
        List<Notation> notations,
        Map<Long, String> totals,
        Identities.@Nullable Result identities,
        List<String> warnings) {

    /** A column, and what it holds. */
    record Column(Fields.Match match, ColumnReading reading) {
        String field() {
            return match.field();
        }
    }

    /**
     * What is known of the table before a file is read.
     *
     * @param key by names or headings
     * @param textFields the fields that stay text whatever the file holds
     * @param check sees the fields as soon as the headings are known
     */
    record Known(Fields fields, List<String> key, Set<String> textFields, Consumer<Fields> check) {}

    static Fields.Headings headingsOf(DataFile file) {
        return file.isPositional()
                ? Fields.Headings.PLACES
                : file.hasKeysForHeadings() ? Fields.Headings.NAMES : Fields.Headings.LABELS;
    }

    /** Reads a file from start to end, passing over the totals. */
    static Survey of(DataFile file, ReadOptions options, Known known, Map<Long, String> totals, Runnable tick) {
        Fields fields = known.fields();
        List<String> key = known.key();
        Fields.Headings kind = headingsOf(file);
        Profiles profiles = new Profiles(options, file::declaredType);
        try (FileRows reader = file.allRows(totals.keySet())) {
            RawRow row = reader.next();
            List<String> earlyHeadings = List.copyOf(reader.headings());
            List<Fields.Match> early = fields.match(earlyHeadings, column -> true, kind);
            Fields earlyFields = fields.with(early);
            if (row != null && kind == Fields.Headings.LABELS) {
                known.check().accept(earlyFields);
            }
            List<String> names = early.stream().map(Fields.Match::field).toList();
            List<String> named = key.stream()
                    .flatMap(part -> earlyFields.find(part).filter(names::contains).stream())
                    .toList();
            List<Field> earlyKey = earlyFields.all().stream()
                    .filter(field -> named.contains(field.name()))
                    .map(field -> Field.of(field.name(), FieldType.STRING))
                    .toList();
            int[] places = early.stream().mapToInt(Fields.Match::column).toArray();
            long rows = 0;
            long malformed = 0;
            boolean labelled = false;
            try (Identities identities = new Identities(earlyHeadings, names, earlyKey)) {
                for (; row != null; row = reader.next()) {
                    tick.run();
                    if (row.aside() || (!totals.isEmpty() && totals.containsKey(row.line()))) {
                        if (row.fault() == null) {
                            identities.add(row, null);
                        }
                        continue;
                    }
                    rows++;
                    if (row.fault() != null) {
                        malformed++;
                        continue;
                    }
                    labelled = labelled || (!file.hasKeysForHeadings() && Totals.labelColumn(row) >= 0);
                    profiles.add(row);
                    identities.add(row, select(row, places));
                }
                List<String> headings = List.copyOf(reader.headings());
                Set<Integer> texts = early.stream()
                        .filter(match -> known.textFields().contains(match.field()))
                        .map(Fields.Match::column)
                        .collect(Collectors.toSet());
                List<ColumnReading> readings =
                        profiles.read(ColumnNames.meanings(headings), file.suggestsDecimalComma(), texts::contains);
                IntPredicate filled = column -> readings.get(column).profile().values() > 0;
                List<Fields.Match> matches =
                        fields.match(headings, filled.or(column -> !reader.isFiller(column)), kind);
                boolean foreseen = key.isEmpty()
                        ? headings.equals(earlyHeadings)
                        : named.size() == key.size() && Set.copyOf(early).containsAll(matches);
                return new Survey(
                        file,
                        headings,
                        matches.stream()
                                .map(match -> new Column(match, readings.get(match.column())))
                                .toList(),
                        strays(headings, filled, matches),
                        rows,
                        malformed,
                        labelled
                                ? readings.stream().map(ColumnReading::notation).toList()
                                : List.of(),
                        totals,
                        foreseen ? identities.finish() : null,
                        reader.warnings());
            }
        }
    }

    private static @Nullable String[] select(RawRow row, int[] places) {
        @Nullable String[] cells = new String[places.length];
        for (int i = 0; i < places.length; i++) {
            cells[i] = row.cell(places[i]);
        }
        return cells;
    }

    private static List<String> strays(List<String> headings, IntPredicate filled, List<Fields.Match> matches) {
        Set<Integer> matched = matches.stream().map(Fields.Match::column).collect(Collectors.toSet());
        return IntStream.range(0, headings.size())
                .filter(column -> filled.test(column) && !matched.contains(column))
                .mapToObj(column -> headings.get(column).isEmpty() ? "column " + (column + 1) : headings.get(column))
                .toList();
    }

    List<Fields.Match> matches() {
        return columns.stream().map(Column::match).toList();
    }

    List<String> fields() {
        return columns.stream().map(Column::field).toList();
    }

    /** A message about this file. */
    String says(String message) {
        return file.name() + ": " + message;
    }
}
