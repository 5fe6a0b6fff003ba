package dev.chestnut.formats.load;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Option;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.Schema;
import dev.chestnut.core.catalog.LoadChoices;
import dev.chestnut.core.write.LoadTarget;
import dev.chestnut.formats.load.Baseline.Freedom;
import dev.chestnut.formats.read.DataFile;
import dev.chestnut.formats.read.DeclaredSchema;
import dev.chestnut.formats.read.ReadMessages;
import dev.chestnut.formats.types.ColumnReading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides the schema that a load's rows are stored under, from the stored one, the options and the files. */
final class SchemaPlanner {
    private final Baseline baseline;
    private final Schema before;
    private final IndexPlanner indexPlanner;
    private final LoadOptions options;
    private final LoadChoices earlier;
    private final Remarks remarks;
    private final Map<String, FieldType> chosenTypes = new HashMap<>();
    private final Map<String, FieldType> formerTypes = new HashMap<>();
    private List<String> declaredKey = List.of();

    /** One file's column for a field. */
    private record Sighting(Survey survey, ColumnReading reading) {}

    SchemaPlanner(
            String name,
            LoadTarget.@Nullable Existing existing,
            LoadOptions options,
            LoadChoices earlier,
            Remarks remarks) {
        this.earlier = earlier;
        this.baseline = Baseline.of(name, existing, options);
        this.before = baseline.schema();
        this.indexPlanner = new IndexPlanner(baseline, options, remarks);
        this.options = options;
        this.remarks = remarks;
    }

    /** The fields that headings are matched with at first. */
    Fields knownFields() {
        return new Fields(before.fields(), baseline.freedom() != Freedom.DECLARED);
    }

    /** The key, by names or headings. */
    List<String> wantedKey() {
        return !options.key().isEmpty() ? options.key() : baseline.isNew() ? declaredKey : before.key();
    }

    /** Takes the key that a source declares, for a new table that is given none. */
    SchemaPlanner withDeclaredKey(DataFile file) {
        declaredKey = file.declared().map(DeclaredSchema::key).orElse(List.of());
        return this;
    }

    /** The stored fields that stay text whatever the files hold. */
    Set<String> textFields() {
        Fields known = knownFields();
        Set<String> retyped = options.types().keySet().stream()
                .flatMap(given -> known.find(given).stream())
                .collect(Collectors.toSet());
        return before.fields().stream()
                .filter(field ->
                        !baseline.unused() && field.type() == FieldType.STRING && !retyped.contains(field.name()))
                .map(Field::name)
                .collect(Collectors.toSet());
    }

    /** Refuses options that name no field. */
    void checkOptions(Fields fields) {
        options.key().forEach(part -> fields.require(part, Option.KEY));
        options.types().keySet().forEach(field -> fields.require(field, Option.TYPES));
        options.indexes().forEach(index -> IndexPlanner.resolve(index, fields));
        options.references().keySet().forEach(field -> fields.require(field, Option.REFERENCES));
    }

    /**
     * A schema, and what goes with it.
     *
     * @param chosenTypes the types that this load or an earlier one gave, by field
     * @param formerTypes the text fields whose stored values are spelled as another type's
     */
    record Plan(Schema schema, Map<String, FieldType> chosenTypes, Map<String, FieldType> formerTypes) {}

    /** Plans once. The fields in {@code asText} are text although their cells are numbers. */
    Plan plan(Fields known, List<Survey> surveys, Set<String> asText) {
        Map<String, List<Sighting>> sightings = new LinkedHashMap<>();
        for (Survey survey : surveys) {
            survey.columns()
                    .forEach(column -> sightings
                            .computeIfAbsent(column.field(), field -> new ArrayList<>())
                            .add(new Sighting(survey, column.reading())));
        }
        Fields fields = baseline.freedom() == Freedom.AFRESH ? onlySeen(known, List.copyOf(sightings.keySet())) : known;
        chosenTypes.putAll(earlier.typed());
        options.types().forEach((field, type) -> chosenTypes.put(fields.require(field, Option.TYPES), type));
        asText.forEach(field -> chosenTypes.put(field, FieldType.STRING));
        Map<String, Field> stored = before.fields().stream().collect(Collectors.toMap(Field::name, field -> field));
        Map<String, String> references = new HashMap<>();
        options.references()
                .forEach((field, schema) -> references.put(fields.require(field, Option.REFERENCES), schema));
        List<Field> planned = new ArrayList<>();
        List<IndexDefinition> defaults = new ArrayList<>();
        for (Field field : fields.all()) {
            List<Sighting> seen = sightings.getOrDefault(field.name(), List.of());
            Field typed = planField(field, stored.get(field.name()), chosenTypes.get(field.name()), seen);
            planned.add(referencing(typed, references.get(field.name())));
            boolean undecided =
                    !stored.containsKey(field.name()) || (baseline.unused() && field.type() != typed.type());
            if (undecided || indexPlanner.choosesAnew()) {
                indexPlanner
                        .defaultIndex(
                                typed, seen.stream().map(Sighting::reading).toList())
                        .ifPresent(defaults::add);
            }
        }
        List<String> key = planKey(fields);
        List<IndexDefinition> indexes = indexPlanner.plan(fields, key, defaults, planned);
        planned.stream()
                .filter(field -> field.type() == FieldType.STRING)
                .forEach(field -> keepSpelling(
                        field.name(), key.contains(field.name()), sightings.getOrDefault(field.name(), List.of())));
        Schema schema = baseline.freedom() == Freedom.DECLARED
                ? before
                : new Schema(before.name(), before.description(), planned, key, indexes, before.synonyms(), true);
        return new Plan(schema, chosenTypes, formerTypes);
    }

    /**
     * A field of dates that becomes text has "2031-06-23" stored, and "23.06.2031" must go on meaning that day, and in
     * a key that row.
     */
    private void keepSpelling(String name, boolean isKey, List<Sighting> seen) {
        FieldType old = before.field(name).map(Field::type).orElse(FieldType.STRING);
        FieldType former = old == FieldType.STRING ? earlier.formerTypes().get(name) : baseline.unused() ? null : old;
        if (former != null && (isKey || keepsSpelling(name, former))) {
            formerTypes.put(name, former);
            if (!isKey && old != FieldType.STRING) {
                remarks.warn(ReadMessages.quote(name)
                        + " becomes text, and so do its stored values. They stay spelled as type " + old.id()
                        + " spells them, and so are new cells of that type.");
            }
            seen.forEach(sighting -> requireSettled(name, sighting, former));
        }
    }

    /** Outside the key, cells stay as written once no stored value is left, or where text was asked for. */
    private boolean keepsSpelling(String name, FieldType former) {
        return !baseline.unused()
                && !options.replace()
                && baseline.freedom() != Freedom.DECLARED
                && !chosenTypes.containsKey(name)
                && former != FieldType.BOOLEAN
                && former != FieldType.UUID;
    }

    private static void requireSettled(String field, Sighting sighting, FieldType type) {
        sighting.reading().question(type).ifPresent(question -> {
            throw new ChestnutException(
                    ErrorCode.INVALID_DATA,
                    sighting.survey().says("in " + ReadMessages.quote(field) + ", " + question));
        });
    }

    private Fields onlySeen(Fields known, List<String> seen) {
        Set<String> kept = new HashSet<>(seen);
        // A missing key column is the file's fault, and is reported as such.
        kept.addAll(options.key().isEmpty() ? before.key() : List.of());
        known.names().stream()
                .filter(name -> !kept.contains(name))
                .forEach(name ->
                        remarks.change("Dropped the field " + ReadMessages.quote(name) + ", which the new rows lack."));
        return new Fields(
                known.all().stream()
                        .filter(field -> kept.contains(field.name()))
                        .toList(),
                true);
    }

    private Field planField(Field field, @Nullable Field stored, @Nullable FieldType given, List<Sighting> seen) {
        FieldType old = stored == null ? null : stored.type();
        FieldType type =
                given != null ? given : baseline.freedom() == Freedom.DECLARED ? field.type() : infer(old, seen);
        String name = ReadMessages.quote(field.name());
        boolean inferredAsText =
                type == FieldType.STRING && given == null && (baseline.unused() || old != FieldType.STRING);
        for (Sighting sighting : seen) {
            ColumnReading reading = sighting.reading();
            Survey survey = sighting.survey();
            // Text is no safe answer for a column that has been of numbers or dates until now.
            FieldType expected = inferredAsText && old != null ? old : type;
            requireSettled(field.name(), sighting, expected);
            reading.money(expected)
                    .filter(example -> inferredAsText && !baseline.unused())
                    .ifPresent(example -> {
                        throw new ChestnutException(
                                ErrorCode.INVALID_DATA,
                                survey.says("in " + name + ", " + example + " would turn the stored numbers into text. "
                                        + Option.TYPES.with(field.name() + "=float") + " reads it as a number, and "
                                        + Option.TYPES.with(field.name() + "=string") + " keeps it as it is written."));
                    });
            reading.respelling(type).ifPresent(example -> remarks.change("In " + name + ", " + example));
            if (inferredAsText) {
                reading.whyText(field.name()).ifPresent(why -> remarks.warn(survey.says(name + " is text: " + why)));
            } else if (type == FieldType.STRING
                    && given == null
                    && baseline.freedom() != Freedom.DECLARED
                    && namesNotation()) {
                reading.inferred()
                        .filter(other -> other != type)
                        .ifPresent(other -> remarks.warn(name + " stays text, as it is stored. " + Option.REPLACE
                                + ", or " + Option.TYPES.with(field.name() + "=" + other.id()) + ", retypes it."));
            }
        }
        if (stored == null) {
            reportNew(field, type);
        } else if (type != stored.type()) {
            String change = name + " from " + stored.type().id() + " to " + type.id();
            baseline.requireFreedom("change " + change);
            boolean wider = ColumnReading.widen(stored.type(), type) == type;
            remarks.change((wider ? "Widened " : "Retyped ") + change + ".");
        }
        return new Field(
                field.name(),
                type,
                field.label(),
                field.description(),
                field.required(),
                field.allowed(),
                field.references());
    }

    private Field referencing(Field field, @Nullable String schema) {
        if (schema == null || schema.equals(field.references())) {
            return field;
        }
        String name = ReadMessages.quote(field.name());
        baseline.requireFreedom("make " + name + " reference " + ReadMessages.quote(schema));
        remarks.change("The field " + name + " references " + ReadMessages.quote(schema) + ".");
        return new Field(
                field.name(),
                field.type(),
                field.label(),
                field.description(),
                field.required(),
                field.allowed(),
                schema);
    }

    /** Options that are given to make a column something other than text. */
    private boolean namesNotation() {
        ReadOptions reading = options.reading();
        return reading.dateOrder() != null
                || reading.decimal() != null
                || !reading.nulls().isEmpty();
    }

    private FieldType infer(@Nullable FieldType old, List<Sighting> seen) {
        FieldType start = baseline.unused() ? null : old;
        return Stream.concat(
                        Stream.ofNullable(start),
                        seen.stream()
                                .map(Sighting::reading)
                                .filter(reading -> start == null || !reading.holds(start))
                                .flatMap(reading -> needed(start, reading).stream()))
                .reduce(ColumnReading::widen)
                .orElse(Objects.requireNonNullElse(old, FieldType.STRING));
    }

    /** Cells that alone might be text, such as "+1.5" in quotes, are numbers in a field that has held numbers. */
    private static Optional<FieldType> needed(@Nullable FieldType start, ColumnReading reading) {
        return Stream.of(FieldType.LONG, FieldType.FLOAT, FieldType.TIMESTAMP)
                .filter(wider -> start != null && ColumnReading.widen(start, wider) == wider && reading.holds(wider))
                .findFirst()
                .or(reading::inferred);
    }

    private void reportNew(Field field, FieldType type) {
        if (!ColumnNames.isPlainly(field.label(), field.name())) {
            String heading = field.label().isEmpty()
                    ? "A column with no heading"
                    : "The heading " + ReadMessages.quote(field.label());
            remarks.change(heading + " became the field " + ReadMessages.quote(field.name()) + ".");
        }
        if (!baseline.isNew()) {
            remarks.change("Added the field " + ReadMessages.quote(field.name()) + " (" + type.id() + ").");
        }
    }

    private List<String> planKey(Fields fields) {
        Set<String> parts = wantedKey().stream()
                .map(part -> fields.require(part, Option.KEY))
                .collect(Collectors.toSet());
        List<String> key = fields.names().stream().filter(parts::contains).toList();
        if (!baseline.isNew() && !parts.equals(Set.copyOf(before.key()))) {
            baseline.requireFreedom("change the key to " + String.join(",", key));
            remarks.change("The key is now " + String.join(",", key) + ".");
        }
        return key;
    }
}
