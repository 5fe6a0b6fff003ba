package dev.chestnut.formats.load;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Schema;
import dev.chestnut.core.write.LoadTarget;
import dev.chestnut.core.write.TableWriter;
import dev.chestnut.formats.read.DataFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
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
        inputs.forEach(input -> files.add(DataFile.open(input, options.reading())));
        protectInputs();
        LoadTarget.Existing existing = target.existing(name).orElse(null);
        SchemaPlanner planner = new SchemaPlanner(name, existing, options, remarks);

        Fields fields = planner.knownFields();
        List<Survey> surveys = new ArrayList<>();
        for (DataFile file : files) {
            Consumer<Fields> failEarly = files.size() == 1 ? planner::checkOptions : known -> {};
            surveys.add(Survey.of(
                    file,
                    options.reading(),
                    fields,
                    planner.wantedKey(),
                    planner.textFields(),
                    failEarly,
                    checking(file)));
            Survey survey = surveys.getLast();
            fields = fields.with(survey.matches());
            survey.warnings().forEach(warning -> remarks.warn(survey.says(warning)));
        }
        long read = surveys.stream().mapToLong(Survey::rows).sum();
        refuseEmpty(read, fields, existing);
        Schema schema = planner.plan(fields, surveys);
        List<FileLoad> loads =
                surveys.stream().map(survey -> new FileLoad(survey, schema)).toList();
        loads.forEach(load -> load.compareColumns(remarks, options.replace()));
        Rejects rejects = check(loads, schema, read);
        long sound = read - rejects.count();
        if (options.dryRun()) {
            long before = existing == null ? 0 : existing.rows();
            List<Map<String, @Nullable Object>> preview = loads.stream()
                    .flatMap(load -> load.preview(PREVIEW_ROWS).stream())
                    .limit(PREVIEW_ROWS)
                    .toList();
            return report(schema, read, 0, rejects, new TableWriter.Outcome(before, before, 0, 0, List.of()), preview);
        }
        if (!options.replace() && remarks.suggestsRereading()) {
            remarks.warn(
                    "To read a file another way, load it again with that option and --replace, which swaps all the table's rows.");
        }
        TableWriter.Outcome outcome = store(loads, schema, sound);
        long added = outcome.rowsAfter() - (options.replace() ? 0 : outcome.rowsBefore());
        return report(schema, read, Math.clamp(sound - added, 0, sound), rejects, outcome, List.of());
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

    private Rejects check(List<FileLoad> loads, Schema schema, long read) {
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
            List<String> hints = loads.stream()
                    .flatMap(FileLoad::layoutWarnings)
                    .limit(MOST_HINTS)
                    .toList();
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
        if (schema.key().isEmpty()) {
            reportTwins(loads);
        }
        long size = sizeBefore(files.size());
        progress.update(Progress.Step.CHECKING, size, size);
        return rejects;
    }

    private void reportTwins(List<FileLoad> loads) {
        Map<String, String> byDigest = new HashMap<>();
        for (FileLoad load : loads) {
            String twin = load.sound() == 0 ? null : byDigest.putIfAbsent(load.digest(), load.name());
            if (twin != null) {
                remarks.warn(load.name() + " has the same rows as " + twin + ", so they are stored once.");
            }
        }
    }

    private TableWriter.Outcome store(List<FileLoad> loads, Schema schema, long total) {
        ticks = 0;
        try (TableWriter writer = target.open(schema, options.replace())) {
            writer.expect(total);
            for (int i = 0; i < loads.size(); i++) {
                if (loads.get(i).sound() > 0) {
                    loads.get(i).store(writer, sourceOf(inputs.get(i)), () -> {
                        if (++ticks % ROWS_PER_UPDATE == 0) {
                            progress.update(Progress.Step.STORING, ticks, total);
                        }
                    });
                }
            }
            progress.update(Progress.Step.STORING, total, total);
            return writer.finish(options.waitForVectors(), progress);
        }
    }

    private String sourceOf(Input input) {
        String given = options.source();
        return given != null ? given : input.source();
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

    private LoadReport report(
            Schema schema,
            long read,
            long replaced,
            Rejects rejects,
            TableWriter.Outcome outcome,
            List<Map<String, @Nullable Object>> preview) {
        outcome.warnings().forEach(remarks::warn);
        return new LoadReport(
                schema,
                read,
                read - rejects.count(),
                replaced,
                rejects.count(),
                outcome.rowsBefore(),
                outcome.rowsAfter(),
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
