package dev.chestnut.formats.load;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.RowChanges;
import dev.chestnut.api.Schema;
import dev.chestnut.core.catalog.LoadChoices;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.write.LoadTarget;
import dev.chestnut.core.write.StoredRows;
import dev.chestnut.core.write.TableWriter;
import dev.chestnut.formats.read.DataFile;
import dev.chestnut.formats.read.Wording;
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
                given != null ? given : FieldNames.forFile(inputs.getFirst().name());
        if (Stream.of(options.replace(), options.append(), options.update())
                        .filter(mode -> mode)
                        .count()
                > 1) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, "Give only one of --replace, --append and --update.");
        }
        LoadTarget.Existing existing = target.existing(name).orElse(null);
        LoadChoices earlier = earlierChoices(existing);
        Function<Remarks, SchemaPlanner> planners = told -> new SchemaPlanner(name, existing, options, earlier, told);
        SchemaPlanner planner = planners.apply(new Remarks());
        Surveyor surveyor = new Surveyor(options, earlier, remarks);
        inputs.forEach(input -> files.add(surveyor.open(input, planner.knownFields())));
        protectInputs();
        if (options.update() && planner.wantedKey().isEmpty()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "--update finds rows by their key, and " + Wording.quote(name) + " has none. Name one with --key.");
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
        asText.forEach(field -> remarks.change("The key " + Wording.quote(field)
                + " is text, since some of its values would be the same as numbers."));
        SchemaPlanner.Plan plan = planners.apply(remarks).plan(fields, surveys, asText);
        List<FileLoad> loads = surveys.stream()
                .map(survey -> new FileLoad(survey, plan, options.update()))
                .toList();
        loads.forEach(load -> load.compareColumns(remarks));
        Rejects rejects = check(loads, plan.schema(), read, earlier);
        LoadChoices choices = new LoadChoices(
                plan.chosenTypes(), plan.formerKeyTypes(), surveyor.lasting(files.getFirst()), surveyor.keepsTotals());
        return conclude(plan, loads, existing, rejects, choices);
    }

    /** The spelling of stored keys is a fact about the rows, so it is forgotten only along with them. */
    private LoadChoices earlierChoices(LoadTarget.@Nullable Existing existing) {
        if (existing == null || (options.forget() && options.replace())) {
            return LoadChoices.NONE;
        }
        return options.forget()
                ? new LoadChoices(Map.of(), existing.choices().formerKeyTypes(), ReadOptions.DEFAULTS, false)
                : existing.choices();
    }

    /** Weighs the checked files against the stored rows, and then stores them or says what that would do. */
    private LoadReport conclude(
            SchemaPlanner.Plan plan,
            List<FileLoad> loads,
            LoadTarget.@Nullable Existing existing,
            Rejects rejects,
            LoadChoices choices) {
        Schema schema = plan.schema();
        long before = existing == null ? 0 : existing.rows();
        StoredRows stored = existing == null || before == 0 ? null : existing.stored();
        List<Origins.Origin> origins =
                Origins.decide(loads, inputs, schema, options.replace() ? null : stored, options, remarks);
        Stops stops = new Stops(options.yes(), remarks);
        // An update of an empty table still has to show that its rows have the required fields.
        Effect effect = existing == null
                        || (before == 0
                                && !(options.update() && !existing.schema().inferred()))
                ? null
                : new Effect(plan, origins, existing, options, stops);
        RowChanges changes = effect == null ? null : effect.assess(rejects.count());
        Set<String> kept = effect == null ? Set.of() : effect.kept();
        if (!kept.isEmpty()) {
            remarks.warn("Kept " + Wording.count(kept.size(), "stored row") + " whose new line is bad (keys "
                    + Wording.quoteSome(kept.stream().map(RowIds::display).toList()) + ").");
        }
        if (options.dryRun()) {
            RowChanges counted = changes != null ? changes : new RowChanges(Effect.countRows(schema, origins), 0, 0, 0);
            long after = before + counted.added() - counted.removed();
            return report(
                    schema, loads, rejects, new TableWriter.Outcome(before, after, 0, 0, List.of()), counted, stops);
        }
        stops.requireNone();
        if (!options.replace() && remarks.suggestsRereading()) {
            remarks.warn(
                    "To read a file another way, load it again with that option and --replace, which swaps all the table's rows.");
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
                            "The rejected rows would overwrite " + input.name()
                                    + ". Name another file with --rejects.");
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
        boolean keepsRejects = options.skipBadRows() && !options.dryRun();
        Rejects rejects = new Rejects(keepsRejects ? options.rejects() : null, files.size() > 1);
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
                        + Wording.quoteSome(earlier.typed().keySet())
                        + ". --type chooses another, and --forget infers it again.");
            }
            throw rejects.refusal(read, "Mend them, or store the rest with --skip-bad-rows.", hints);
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
        target.check(schema, options.replace());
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
            TableWriter.Outcome outcome = writer.finish(options.waitForVectors(), progress);
            if (options.replace()) {
                target.remember(schema.name(), choices);
            }
            return outcome;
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
