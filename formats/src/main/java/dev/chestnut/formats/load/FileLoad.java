package dev.chestnut.formats.load;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Option;
import dev.chestnut.api.Schema;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.write.TableWriter;
import dev.chestnut.formats.read.FileRows;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.read.ReadMessages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The passes over one file that follow its survey. */
final class FileLoad {
    private final Survey survey;
    private final Schema schema;
    private final List<String> fields;
    private final List<Field> key;
    private final RowConverter converter;
    private final boolean update;
    private String digest = "";
    private long sound;

    /**
     * A row that is neither a total nor set aside.
     *
     * @param position its place among the rows that have ids, from 1
     * @param cells by the file's fields, or null if the row is bad
     */
    record Line(RawRow row, long position, @Nullable String @Nullable [] cells) {}

    FileLoad(Survey survey, SchemaPlanner.Plan plan, boolean update) {
        this.survey = survey;
        this.schema = plan.schema();
        this.update = update;
        this.fields = survey.fields();
        this.key = schema.fields().stream()
                .filter(field -> schema.key().contains(field.name()))
                .toList();
        this.converter = new RowConverter(survey, plan, update && survey.file().hasKeysForHeadings());
    }

    /** Refuses a file that lacks a column that every row needs, and points out other differences from the schema. */
    void compareColumns(Remarks remarks) {
        if (survey.rows() == 0) {
            remarks.warn(survey.says("it has no rows."));
        }
        if (survey.rows() == survey.malformed()) {
            return;
        }
        Set<String> present = Set.copyOf(fields);
        List<Field> missing = schema.fields().stream()
                .filter(field -> !present.contains(field.name()))
                .toList();
        String headings = " Its headings are " + ReadMessages.quoteSome(survey.headings()) + ".";
        if (fields.isEmpty() && !survey.strays().isEmpty()) {
            throw invalid("no column is a field of the schema " + ReadMessages.quote(schema.name()) + "." + headings);
        }
        for (Field field : missing) {
            if ((field.required() && !update) || key.contains(field)) {
                throw invalid("it has no column for " + ReadMessages.quote(field.name()) + ", which is "
                        + (key.contains(field) ? "the key." : "required.") + headings);
            }
        }
        reportLooseMatches(remarks);
        if (!survey.strays().isEmpty()) {
            remarks.warn(survey.says("the declared schema has no field for " + ReadMessages.quoteSome(survey.strays())
                    + ", whose values are left out. \"schema put\" can add fields."));
        }
        if (!missing.isEmpty() && !update) {
            remarks.warn(survey.says("it has no column for "
                    + ReadMessages.quoteSome(missing.stream().map(Field::name).toList())
                    + ", which is null in its rows."));
        }
    }

    /** "Price ($)" is taken for the field "Price" by its letters alone, which may not be what was meant. */
    private void reportLooseMatches(Remarks remarks) {
        for (Fields.Match match : survey.matches()) {
            if (match.isLoose()) {
                remarks.change("The heading " + ReadMessages.quote(match.heading()) + " is read as the field "
                        + ReadMessages.quote(match.field()) + ".");
            }
        }
    }

    Stream<String> layoutWarnings() {
        return survey.warnings().stream().map(survey::says);
    }

    /** Finds the bad rows, the digest and the keys that repeat. */
    void check(Rejects rejects, Remarks remarks, Runnable tick) {
        Identities.Result result = survey.identities();
        if (result != null && converter.needsNoCheck()) {
            sound = survey.rows();
        } else {
            try (Identities identities = new Identities(survey.headings(), fields, key);
                    FileRows reader = survey.file().allRows(Set.of())) {
                for (RawRow row; (row = reader.next()) != null; tick.run()) {
                    if (isLeftOut(row)) {
                        if (row.fault() == null) {
                            identities.add(row, null);
                        }
                        continue;
                    }
                    RowConverter.Outcome outcome = converter.convert(row);
                    if (outcome.cells() == null) {
                        rejects.add(survey, row, outcome.reason());
                    } else {
                        sound++;
                    }
                    if (row.fault() == null) {
                        identities.add(row, outcome.cells());
                    }
                }
                result = identities.finish();
            }
        }
        digest = result.digest();
        if (result.repeats().count() > 0) {
            reportRepeats(result.repeats(), remarks);
        }
    }

    private void reportRepeats(RepeatedKeys.Repeats repeats, Remarks remarks) {
        String keyName = key.stream().map(Field::name).collect(Collectors.joining(","));
        Map<List<String>, Long> firstLines = new HashMap<>();
        try (Identities identities = new Identities(survey.headings(), fields, key)) {
            forEachSound((line, cells) -> {
                List<String> parts = identities.keyOf(cells);
                Long earlier = repeats.hashes().contains(RepeatedKeys.hash(parts))
                        ? firstLines.putIfAbsent(parts, line)
                        : null;
                if (earlier != null) {
                    remarks.warn(survey.says("the key " + keyName + " repeats: "
                            + ReadMessages.quote(String.join(",", parts)) + " is on lines " + earlier + " and " + line
                            + (update
                                    ? ". The last row with a key is laid over the earlier "
                                    : ". The last row with a key is kept, which drops ")
                            + ReadMessages.count(repeats.count(), "row")
                            + ". To keep all, choose another " + Option.KEY + ", or none."));
                }
                return earlier == null;
            });
        }
    }

    /** How many rows fit. */
    long sound() {
        return sound;
    }

    String digest() {
        return digest;
    }

    String name() {
        return survey.file().name();
    }

    /** The first rows, as the API returns rows. */
    List<Map<String, @Nullable Object>> preview(int most) {
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        Map<String, Field> byName = schema.fields().stream().collect(Collectors.toMap(Field::name, field -> field));
        forEachSound((line, cells) -> {
            Map<String, @Nullable Object> row = new LinkedHashMap<>();
            schema.fields().forEach(field -> row.put(field.name(), null));
            for (int i = 0; i < cells.length; i++) {
                FieldType type =
                        Objects.requireNonNull(byName.get(fields.get(i))).type();
                String cell = cells[i];
                Object value = cell == null ? null : Values.parse(type, cell);
                row.put(fields.get(i), value == null ? null : Values.present(type, value));
            }
            rows.add(row);
            return rows.size() < most;
        });
        return rows;
    }

    /** Some distinct short values of each field in the first rows, as their {@link Values#identity}. */
    Map<String, Set<String>> sample(int rows, int values, int longest) {
        Map<String, Set<String>> sample = new HashMap<>();
        int[] read = {0};
        forEachSound((line, cells) -> {
            for (int i = 0; i < cells.length; i++) {
                Set<String> seen = sample.computeIfAbsent(fields.get(i), unseen -> new HashSet<>());
                String cell = cells[i];
                boolean wanted = seen.size() < values;
                Object value = wanted && cell != null && !cell.isEmpty() && cell.length() <= longest
                        ? Values.parse(typeAt(i), cell)
                        : null;
                if (value != null) {
                    seen.add(Values.identity(value));
                }
            }
            return ++read[0] < rows;
        });
        return sample;
    }

    Survey survey() {
        return survey;
    }

    /** The type of a field, by its place among the file's. */
    FieldType typeAt(int place) {
        return converter.typeAt(place);
    }

    /** Whether a row says anything of a field, by its place among the file's: a value, or that there is none. */
    boolean gives(RawRow row, int place) {
        return !survey.file().hasKeysForHeadings()
                || !row.lacks(survey.columns().get(place).match().column());
    }

    /** The id that a row has under a key, or null if its key can't be read. The rest of the row may be bad. */
    @Nullable
    String idOf(RawRow row, List<String> keyNames) {
        List<String> parts = new ArrayList<>();
        for (String name : keyNames) {
            int place = fields.indexOf(name);
            // In a row with too many or too few cells, only the first ones are surely in their columns.
            boolean inPlace = place >= 0
                    && (row.fault() == null
                            || (!survey.file().hasKeysForHeadings()
                                    && row.cells().length > 1
                                    && survey.columns().get(place).match().column() < keyNames.size()));
            String text = inPlace ? converter.convert(row, place) : null;
            Object value = text == null
                    ? null
                    : Values.parse(schema.field(name).orElseThrow().type(), text);
            if (value == null) {
                return null;
            }
            parts.add(Values.identity(value));
        }
        return RowIds.ofKey(parts);
    }

    /** Makes a pass over the rows, the bad ones too. */
    void forEach(Consumer<Line> action) {
        visit(line -> {
            action.accept(line);
            return true;
        });
    }

    private boolean isLeftOut(RawRow row) {
        return row.aside() || (!survey.totals().isEmpty() && survey.totals().containsKey(row.line()));
    }

    /** Stores the rows that fit. Without a key, {@code origin} is the digest that their ids are made of. */
    void store(TableWriter writer, String origin, String source, Runnable tick) {
        writer.begin(fields, origin, source);
        long stored = 0;
        try (FileRows reader = survey.file().allRows(Set.of())) {
            for (RawRow row; stored <= sound && (row = reader.next()) != null; ) {
                @Nullable
                String[] cells = isLeftOut(row) ? null : converter.convert(row).cells();
                if (cells == null && row.fault() == null) {
                    writer.skip();
                } else if (cells != null && ++stored <= sound) {
                    write(writer, row, cells);
                    tick.run();
                }
            }
        }
        if (stored != sound || survey.file().hasChanged()) {
            throw changed(
                    "Once it is complete, load it with " + Option.REPLACE + ", since some rows may have been stored.");
        }
    }

    private void write(TableWriter writer, RawRow row, @Nullable String[] cells) {
        if (update) {
            writer.update(cells, place -> gives(row, place));
        } else {
            writer.add(cells);
        }
    }

    void requireUnchanged() {
        if (survey.file().hasChanged()) {
            throw changed("Nothing was stored. Load it again once it is complete.");
        }
    }

    private interface Visitor {
        /** Returns whether to go on. */
        boolean visit(long line, @Nullable String[] cells);
    }

    private void forEachSound(Visitor visitor) {
        visit(line -> line.cells() == null || visitor.visit(line.row().line(), line.cells()));
    }

    private void visit(Predicate<Line> goOn) {
        long position = 0;
        try (FileRows reader = survey.file().allRows(Set.of())) {
            for (RawRow row; (row = reader.next()) != null; ) {
                position += row.fault() == null ? 1 : 0;
                if (!isLeftOut(row)
                        && !goOn.test(
                                new Line(row, position, converter.convert(row).cells()))) {
                    return;
                }
            }
        }
    }

    private ChestnutException changed(String advice) {
        return new ChestnutException(ErrorCode.CONFLICT, survey.says("it changed while it was being read. " + advice));
    }

    private ChestnutException invalid(String message) {
        return new ChestnutException(ErrorCode.INVALID_DATA, survey.says(message));
    }
}
