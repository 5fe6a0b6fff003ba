package dev.chestnut.formats.load;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Option;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.RowChanges;
import dev.chestnut.api.Schema;
import dev.chestnut.core.catalog.LoadChoices;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.write.ExistingRows;
import dev.chestnut.core.write.LoadTarget;
import dev.chestnut.core.write.TableWriter;
import dev.chestnut.formats.read.DataFile;
import dev.chestnut.formats.read.ReadMessages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One load of some files into one table. */
public final class Load implements AutoCloseable {
    private static final int PREVIEW_ROWS = 5;
    private static final int MOST_HINTS = 2;
    private static final int ROWS_PER_UPDATE = 1024;

    private final LoadTarget target;
    private final List<Input> inputs;
    private final LoadOptions options;
    private final Progress progress;
    private final Remarks remarks = new Remarks();
    private final List<DataFile> files = new ArrayList<>();
    private long ticks;

    public Load(LoadTarget target, List<Input> inputs, LoadOptions options, Progress progress) {
        this.target = target;
        this.inputs = inputs;
        this.options = options;
        this.progress = progress;
    }

    public LoadReport run() {
        if (inputs.isEmpty()) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "Name a file to load.");
        }
        String given = options.schema();
        String name =
                given != null ? given : ColumnNames.forFile(inputs.getFirst().name());
        if (Stream.of(options.replace(), options.append(), options.update())
                        .filter(mode -> mode)
                        .count()
                > 1) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "Give only one of " + Option.REPLACE + ", " + Option.APPEND + " and " + Option.UPDATE + ".");
        }
        if (options.replace() && !options.dryRun()) {
            target.lockForReplacement(name);
        }
        LoadTarget.Existing existing = target.existing(name).orElse(null);
        LoadChoices earlier = earlierChoices(existing);
        Function<Remarks, SchemaPlanner> planners = told -> new SchemaPlanner(name, existing, options, earlier, told);
        SchemaPlanner planner = planners.apply(new Remarks());
        Surveyor surveyor = new Surveyor(options, earlier, remarks);
        inputs.forEach(input -> files.add(surveyor.open(input, planner.knownFields())));
        ExistingRows stored = existing == null || existing.rows() == 0 ? null : existing.stored();
        if (stored != null) {
            files.replaceAll(
                    file -> StoredNulls.spare(file, options.reading().nulls(), planner.knownFields(), stored, remarks));
        }
        protectInputs();
        planner.withDeclaredKey(files.getFirst());
        if (options.update() && planner.wantedKey().isEmpty()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    Option.UPDATE + " finds rows by their key, and " + ReadMessages.quote(name)
                            + " has none. Name one with " + Option.KEY + ".");
        }

        Fields fields = planner.knownFields();
        List<Survey> surveys = new ArrayList<>();
        for (DataFile file : files) {
            Consumer<Fields> failEarly = files.size() == 1 ? planner::checkOptions : headed -> {};
            Survey.Known known = new Survey.Known(fields, planner.wantedKey(), planner.textFields(), failEarly);
            surveys.add(surveyor.survey(file, known, checking(file)));
            fields = fields.with(surveys.getLast().matches());
        }
        long read = surveys.stream().mapToLong(Survey::rows).sum();
        refuseEmpty(read, fields, existing);
        // A first plan, of which the user is told nothing, shows which of the key's fields would be decimals.
        Set<String> asText = new DecimalKeys(planner.plan(fields, surveys, Set.of())).neededAsText(surveys);
        asText.forEach(field -> remarks.change("The key " + ReadMessages.quote(field)
                + " is text, since some of its values would be the same as numbers."));
        SchemaPlanner.Plan plan =
                planners.apply(remarks).withDeclaredKey(files.getFirst()).plan(fields, surveys, asText);
        List<FileLoad> loads = surveys.stream()
                .map(survey -> new FileLoad(survey, plan, options.update()))
                .toList();
        loads.forEach(load -> load.compareColumns(remarks));
        References references = new References(plan.schema(), target.tables());
        options.references().values().forEach(references::require);
        Rejects rejects = check(loads, plan.schema(), read, earlier);
        if (plan.schema().inferred() && (existing == null || existing.rows() == 0)) {
            references.suggest(loads.getFirst(), remarks);
        }
        Stops stops = new Stops(options.yes(), remarks);
        LoadChoices choices = new LoadChoices(
                plan.chosenTypes(),
                plan.formerTypes(),
                new AmountCheck(options, stored, stops).check(plan, surveys, earlier.amounts()),
                surveyor.lasting(files.getFirst()),
                surveyor.keepsTotals());
        return conclude(plan, loads, existing, rejects, choices, stops);
    }

    /** How stored values were written is a fact about the rows, so it is forgotten only along with them. */
    private LoadChoices earlierChoices(LoadTarget.@Nullable Existing existing) {
        if (existing == null || (options.forget() && options.replace())) {
            return LoadChoices.NONE;
        }
        return options.forget()
                ? new LoadChoices(
                        Map.of(),
                        existing.choices().formerTypes(),
                        existing.choices().amounts(),
                        ReadOptions.DEFAULTS,
                        false)
                : existing.choices();
    }

    /** Weighs the checked files against the stored rows, and then stores them or says what that would do. */
    private LoadReport conclude(
            SchemaPlanner.Plan plan,
            List<FileLoad> loads,
            LoadTarget.@Nullable Existing existing,
            Rejects rejects,
            LoadChoices choices,
            Stops stops) {
        Schema schema = plan.schema();
        target.check(schema, options.replace())
                .forEach(loss -> stops.addLoss(loss, "Load under another name with " + Option.SCHEMA));
        long before = existing == null ? 0 : existing.rows();
        ExistingRows stored = existing == null || before == 0 ? null : existing.stored();
        List<Origins.Origin> origins =
                Origins.decide(loads, inputs, schema, options.replace() ? null : stored, options, remarks);
        if (schema.key().isEmpty() && !options.append()) {
            SharedRows.amongFiles(origins, options.replace(), stops);
        }
        // An update of an empty table still has to show that its rows have the required fields.
        Effect effect = existing == null
                        || (before == 0
                                && !(options.update() && !existing.schema().inferred()))
                ? null
                : new Effect(plan, origins, existing, options, stops);
        RowChanges changes = effect == null ? null : effect.assess(rejects.count());
        if (effect != null && options.replace()) {
            effect.droppedValues().ifPresent(remarks::warn);
        }
        Set<String> kept = effect == null ? Set.of() : effect.kept();
        if (!kept.isEmpty()) {
            remarks.warn("Kept " + ReadMessages.count(kept.size(), "stored row") + " whose new line is bad (keys "
                    + ReadMessages.quoteSome(kept.stream().map(RowIds::display).toList()) + ").");
        }
        if (options.dryRun()) {
            RowChanges counted = changes != null ? changes : new RowChanges(Effect.countRows(schema, origins), 0, 0, 0);
            long after = before + counted.added() - counted.removed();
            return report(
                    schema, loads, rejects, new TableWriter.Outcome(before, after, 0, 0, List.of()), counted, stops);
        }
        stops.requireNone();
        if (!options.replace() && remarks.suggestsRereading()) {
            remarks.warn("To read a file another way, load it again with that option and " + Option.REPLACE
                    + ", which swaps all the table's rows.");
        }
        Consumer<TableWriter> keep = writer -> {
            if (stored != null) {
                KeptRows.copy(kept, stored, schema, writer);
            }
        };
        return report(schema, loads, rejects, store(origins, schema, choices, keep), null, stops);
    }

    private void protectInputs() {
        Path rejects = options.rejects();
        try {
            for (Input input : inputs) {
                if (rejects != null
                        && input instanceof Input.FromPath file
                        && Files.exists(rejects)
                        && Files.isSameFile(rejects, file.path())) {
                    throw new ChestnutException(
                            ErrorCode.INVALID_REQUEST,
                            "The rejected rows would overwrite " + input.name() + ". Name another file with "
                                    + Option.REJECTS + ".");
                }
            }
        } catch (IOException e) {
            throw new ChestnutException(ErrorCode.UNAVAILABLE, "Cannot check " + rejects + ": " + e.getMessage(), e);
        }
    }

    private void refuseEmpty(long read, Fields fields, LoadTarget.@Nullable Existing existing) {
        String empty = (files.size() == 1 ? files.getFirst().name() + " has" : "The files have") + " no rows";
        if (read == 0 && options.replace() && existing != null) {
            throw new ChestnutException(
                    ErrorCode.INVALID_DATA, empty + ", so the stored rows were kept. To remove them, use \"delete\".");
        }
        if (read == 0 && fields.all().isEmpty()) {
            throw new ChestnutException(ErrorCode.INVALID_DATA, empty + ", so there is nothing to load.");
        }
    }

    private Rejects check(List<FileLoad> loads, Schema schema, long read, LoadChoices earlier) {
        Rejects rejects = new Rejects(options.skipBadRows() ? options.rejects() : null, files.size() > 1);
        try (rejects) {
            for (int i = 0; i < loads.size(); i++) {
                loads.get(i).check(rejects, remarks, checking(files.get(i)));
            }
        }
        loads.forEach(FileLoad::requireUnchanged);
        if (rejects.count() > 0 && !options.skipBadRows()) {
            // A bad row is often a footer or a misplaced header, for which there are better options.
            List<String> hints = new ArrayList<>(loads.stream()
                    .flatMap(FileLoad::layoutWarnings)
                    .limit(MOST_HINTS)
                    .toList());
            if (!earlier.typed().isEmpty()) {
                hints.add("An earlier load chose the type of "
                        + ReadMessages.quoteSome(earlier.typed().keySet())
                        + ". " + Option.TYPES + " chooses another, and " + Option.FORGET + " infers it again.");
            }
            throw rejects.refusal(read, "Mend them, or store the rest with " + Option.SKIP_BAD_ROWS + ".", hints);
        }
        if (rejects.count() > 0
                && rejects.count() == read
                && (options.replace() || schema.fields().isEmpty())) {
            throw rejects.refusal(read, "No row is left to load.", List.of());
        }
        if (schema.fields().isEmpty()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_DATA, "The rows have no values, so there is nothing to load.");
        }
        long size = sizeBefore(files.size());
        progress.update(Progress.Step.CHECKING, size, size);
        return rejects;
    }

    private TableWriter.Outcome store(
            List<Origins.Origin> origins, Schema schema, LoadChoices choices, Consumer<TableWriter> keep) {
        long total = origins.stream().mapToLong(origin -> origin.load().sound()).sum();
        ticks = 0;
        try (TableWriter writer = target.open(schema, options.replace())) {
            // The choices go with the schema, which a replacement changes only at its end.
            if (!options.replace()) {
                target.remember(schema.name(), choices);
            }
            writer.expect(total);
            for (Origins.Origin origin : origins) {
                if (origin.load().sound() > 0) {
                    origin.load().store(writer, origin.digest(), origin.source(), () -> {
                        if (++ticks % ROWS_PER_UPDATE == 0) {
                            progress.update(Progress.Step.STORING, ticks, total);
                        }
                    });
                }
            }
            keep.accept(writer);
            progress.update(Progress.Step.STORING, total, total);
            return writer.finish(options.waitForVectors(), progress, () -> {
                if (options.replace()) {
                    target.remember(schema.name(), choices);
                }
                progress.stored(remarks.warnings());
            });
        }
    }

    private Runnable checking(DataFile file) {
        long before = sizeBefore(files.indexOf(file));
        long total = sizeBefore(files.size());
        return () -> {
            if (++ticks % ROWS_PER_UPDATE == 0) {
                progress.update(Progress.Step.CHECKING, before + file.position(), total);
            }
        };
    }

    private long sizeBefore(int place) {
        return files.subList(0, place).stream().mapToLong(DataFile::size).sum();
    }

    /** {@code changes} are those of a dry run. */
    private LoadReport report(
            Schema schema,
            List<FileLoad> loads,
            Rejects rejects,
            TableWriter.Outcome outcome,
            @Nullable RowChanges changes,
            Stops stops) {
        outcome.warnings().forEach(remarks::warn);
        long sound = loads.stream().mapToLong(FileLoad::sound).sum();
        long added = outcome.rowsAfter() - (options.replace() ? 0 : outcome.rowsBefore());
        List<Map<String, @Nullable Object>> preview = loads.stream()
                .filter(load -> options.dryRun())
                .flatMap(load -> load.preview(PREVIEW_ROWS).stream())
                .limit(PREVIEW_ROWS)
                .toList();
        return new LoadReport(
                schema,
                sound + rejects.count(),
                sound,
                Math.clamp(sound - added, 0, sound),
                rejects.count(),
                outcome.rowsBefore(),
                outcome.rowsAfter(),
                changes,
                stops.reasons(),
                outcome.vectorsAdded(),
                outcome.vectorsOwed(),
                rejects.first(),
                preview,
                remarks.changes(),
                remarks.warnings());
    }

    @Override
    public void close() {
        files.forEach(DataFile::close);
    }
}
