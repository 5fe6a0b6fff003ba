package dev.chestnut.formats.load;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Schema;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.write.TableWriter;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.read.RowReader;
import dev.chestnut.formats.read.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
    private String digest = "";
    private long sound;

    FileLoad(Survey survey, Schema schema) {
        this.survey = survey;
        this.schema = schema;
        this.fields = survey.fields();
        this.key = schema.fields().stream()
                .filter(field -> schema.key().contains(field.name()))
                .toList();
        this.converter = new RowConverter(survey, schema);
    }

    /** Refuses a file that lacks a column that every row needs, and points out other differences from the schema. */
    void compareColumns(Remarks remarks, boolean replace) {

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
        String headings = " Its headings are " + Wording.quoteSome(survey.headings()) + ".";
        if (fields.isEmpty() && !survey.strays().isEmpty()) {
            throw invalid("no column is a field of the schema " + Wording.quote(schema.name()) + "." + headings);
        }
        for (Field field : missing) {
            if (field.required() || key.contains(field)) {
                throw invalid("it has no column for " + Wording.quote(field.name()) + ", which is "
                        + (key.contains(field) ? "the key." : "required.") + headings);
            }
        }
        reportLooseMatches(remarks);
        if (!survey.strays().isEmpty()) {
            remarks.warn(survey.says("the declared schema has no field for " + Wording.quoteSome(survey.strays())
                    + ", whose values are left out. \"schema put\" can add fields."));
        }
        if (!missing.isEmpty()) {
            remarks.warn(survey.says("it has no column for "
                    + Wording.quoteSome(missing.stream().map(Field::name).toList()) + ", which is null in its rows"
                    + (key.isEmpty() || replace ? "." : ", also where they replace stored ones.")));
        }
    }

    /** "Price ($)" is taken for the field "Price" by its letters alone, which may not be what was meant. */
    private void reportLooseMatches(Remarks remarks) {
        for (Fields.Match match : survey.matches()) {
            if (match.isLoose()) {
                remarks.change("The heading " + Wording.quote(match.heading()) + " is read as the field "
                        + Wording.quote(match.field()) + ".");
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
                    RowReader reader = survey.file().rows()) {
                for (RawRow row; (row = reader.next()) != null; tick.run()) {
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
                            + Wording.quote(String.join(",", parts)) + " is on lines " + earlier + " and " + line
                            + ". The last row with a key is kept, which drops " + Wording.count(repeats.count(), "row")
                            + ". To keep all, choose another --key, or none."));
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

    void store(TableWriter writer, String source, Runnable tick) {
        writer.begin(fields, digest, source);
        long stored = 0;
        try (RowReader reader = survey.file().rows()) {
            for (RawRow row; stored <= sound && (row = reader.next()) != null; ) {
                @Nullable String[] cells = converter.convert(row).cells();
                if (cells == null && row.fault() == null) {
                    writer.skip();
                } else if (cells != null && ++stored <= sound) {
                    writer.add(cells);
                    tick.run();
                }
            }
        }
        if (stored != sound || survey.file().hasChanged()) {
            throw changed("Once it is complete, load it with --replace, since some rows may have been stored.");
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
        try (RowReader reader = survey.file().rows()) {
            for (RawRow row; (row = reader.next()) != null; ) {
                RowConverter.Outcome outcome = converter.convert(row);
                if (outcome.cells() != null && !visitor.visit(row.line(), outcome.cells())) {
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
