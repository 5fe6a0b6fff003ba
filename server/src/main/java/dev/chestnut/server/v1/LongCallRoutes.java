package dev.chestnut.server.v1;

import static dev.chestnut.server.v1.V1Api.COLLECTION;
import static io.javalin.http.HandlerType.POST;

import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.DecisionsFileRequest;
import dev.chestnut.api.DuplicatesFileRequest;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.Scope;
import dev.chestnut.api.UnmatchedFile;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Call;
import dev.chestnut.server.http.Failures;
import dev.chestnut.server.http.Json;
import dev.chestnut.server.http.Routes;
import dev.chestnut.server.http.ServerLimits;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.jetty.io.EndPoint;

/** Calls that move files or take long. Each answers plainly, or as an {@link EventStream} if the client asks. */
final class LongCallRoutes {
    /** Someone may be reading an export in a pager. */
    private static final Duration STALLED_DOWNLOAD = Duration.ofMinutes(10);

    private final Chestnut chestnut;
    private final Failures failures;
    private final ServerLimits limits;

    /** Does a call's work, writes any file that it makes, and returns its result. */
    @FunctionalInterface
    interface Work {
        Object run(OutputStream file, Progress progress) throws IOException;
    }

    LongCallRoutes(Chestnut chestnut, Failures failures, ServerLimits limits) {
        this.chestnut = chestnut;
        this.failures = failures;
        this.limits = limits;
    }

    void addTo(Routes routes) {
        routes.forWriters(POST, COLLECTION + "/load", this::load);
        routes.forWriters(POST, COLLECTION + "/example", this::loadExample);
        routes.forWriters(POST, COLLECTION + "/catch-up", this::catchUp);
        routes.forWriters(POST, DecisionRoutes.DECISIONS + "/file", this::putDecisions);
        routes.forWriters(POST, "/v1/check", this::check);
        routes.forReaders(POST, "/v1/columns", this::columns);
        routes.forReaders(POST, COLLECTION + "/match-file", this::matchFile);
        routes.forReaders(POST, COLLECTION + "/duplicates", this::duplicates);
        routes.forReaders(POST, COLLECTION + "/duplicates-file", this::duplicatesFile);
        routes.forReaders(POST, COLLECTION + "/export", this::export);
    }

    private void load(Call call) throws IOException {
        Scope scope = call.scope();
        try (Upload upload = Upload.receive(call, limits.uploadBytes())) {
            Arguments arguments = upload.options();
            // To a caller it is a flag, since no request names a path on the server.
            boolean rejects = arguments.optional("rejects", Boolean.class).orElse(false);
            List<Input> inputs = upload.inputs();
            LoadOptions options = arguments.with("rejects", null).as(LoadOptions.class);
            if (rejects && !EventStream.isWantedBy(call)) {
                throw arguments.invalid("rejects", "needs the header \"Accept: " + EventStream.MEDIA_TYPE + "\"");
            }
            answerWithResult(
                    call,
                    (file, progress) -> rejects
                            ? loadWithRejects(scope, inputs, arguments, file, progress)
                            : chestnut.load(scope, inputs, options, progress));
        }
    }

    private LoadReport loadWithRejects(
            Scope scope, List<Input> inputs, Arguments options, OutputStream file, Progress progress)
            throws IOException {
        Path folder = Files.createTempDirectory("chestnut-load");
        Path rejects = folder.resolve("rejects.csv");
        try {
            LoadReport report = chestnut.load(
                    scope, inputs, options.with("rejects", rejects).as(LoadOptions.class), progress);
            if (Files.exists(rejects)) {
                Files.copy(rejects, file);
            }
            return report;
        } finally {
            Files.deleteIfExists(rejects);
            Files.delete(folder);
        }
    }

    private void loadExample(Call call) throws IOException {
        Scope scope = call.scope();
        call.arguments().refuseOthers();
        answerWithResult(call, (file, progress) -> ExampleTable.load(chestnut, scope, progress));
    }

    /** A dry run under a name that no schema has, so that the answer depends on the file alone. */
    private void columns(Call call) throws IOException {
        Scope scope = new Scope(call.tenant(), "columns");
        try (Upload upload = Upload.receive(call, limits.uploadBytes())) {
            Arguments arguments = upload.options();
            LoadOptions options = LoadOptions.builder()
                    .schema(UUID.randomUUID().toString())
                    .reading(arguments.group("reading").as(ReadOptions.class))
                    .dryRun(true)
                    .skipBadRows(true)
                    .build();
            List<Input> inputs = upload.inputs();
            arguments.refuseOthers();
            answerWithResult(call, (file, progress) -> {
                LoadReport report = chestnut.load(scope, inputs, options, progress);
                return Map.of("columns", report.schema().fields(), "rows", report.read(), "preview", report.preview());
            });
        }
    }

    private void catchUp(Call call) throws IOException {
        Scope scope = call.scope();
        CatchUpRequest request = call.arguments().as(CatchUpRequest.class);
        answerWithResult(call, (file, progress) -> chestnut.catchUp(scope, request, progress));
    }

    private void check(Call call) throws IOException {
        String tenant = call.tenant();
        Arguments body = call.arguments();
        boolean repair = body.optional("repair", Boolean.class).orElse(false);
        body.refuseOthers();
        answerWithResult(
                call,
                (file, progress) -> repair ? chestnut.repair(tenant, progress) : chestnut.check(tenant, progress));
    }

    private void matchFile(Call call) throws IOException {
        Scope scope = call.scope();
        try (Upload upload = Upload.receive(call, limits.uploadBytes())) {
            Arguments options = upload.options();
            List<Input> inputs = upload.inputs();
            Optional<FileFormat> unmatched = options.optional("unmatched", FileFormat.class);
            MatchFileRequest request = options.with(
                            "match", RowRoutes.asAllowed(call, options.part(MatchRequest.class)))
                    .as(MatchFileRequest.class);
            if (inputs.size() > 1) {
                throw options.invalid("file", "must be sent once: files are matched one at a time");
            }
            if (unmatched.isPresent() && !EventStream.isWantedBy(call)) {
                throw options.invalid("unmatched", "needs the header \"Accept: " + EventStream.MEDIA_TYPE + "\"");
            }
            answerWithFile(call, request.output(), (file, progress) -> {
                UnmatchedFile second = unmatched.isPresent() && progress instanceof EventStream events
                        ? new UnmatchedFile(unmatched.get(), events.unmatched())
                        : null;
                return chestnut.matchFile(
                        scope, request, inputs.getFirst(), file, second, ClientWatch.over(call, progress));
            });
        }
    }

    private void putDecisions(Call call) throws IOException {
        Scope scope = call.scope();
        String schema = call.path("schema");
        try (Upload upload = Upload.receive(call, limits.uploadBytes())) {
            Arguments options = upload.options();
            List<Input> inputs = upload.inputs();
            String by = options.optionalText("by").orElse(DecisionRoutes.author(call));
            DecisionsFileRequest request = options.with("by", by).as(DecisionsFileRequest.class);
            if (inputs.size() > 1) {
                throw options.invalid("file", "must be sent once");
            }
            answerWithResult(
                    call, (file, progress) -> chestnut.decisions().putFile(scope, schema, request, inputs.getFirst()));
        }
    }

    private void duplicates(Call call) throws IOException {
        Scope scope = call.scope();
        DuplicatesRequest request = call.arguments().as(DuplicatesRequest.class);
        answerWithResult(
                call, (file, progress) -> chestnut.duplicates(scope, request, ClientWatch.over(call, progress)));
    }

    private void duplicatesFile(Call call) throws IOException {
        Scope scope = call.scope();
        Arguments body = call.arguments();
        DuplicatesFileRequest request =
                body.with("duplicates", body.part(DuplicatesRequest.class)).as(DuplicatesFileRequest.class);
        answerWithFile(
                call,
                request.output(),
                (file, progress) -> chestnut.duplicatesFile(scope, request, file, ClientWatch.over(call, progress)));
    }

    private void export(Call call) throws IOException {
        Scope scope = call.scope();
        ExportRequest request = call.arguments().as(ExportRequest.class);
        answerWithFile(
                call, request.format(), (file, progress) -> Map.of("rows", chestnut.export(scope, request, file)));
    }

    void answerWithResult(Call call, Work work) throws IOException {
        if (EventStream.isWantedBy(call)) {
            answerWithEvents(call, work);
        } else {
            call.reply(work.run(OutputStream.nullOutputStream(), Progress.NONE));
        }
    }

    void answerWithFile(Call call, FileFormat format, Work work) throws IOException {
        EndPoint connection = ClientWatch.connectionOf(call);
        connection.setIdleTimeout(STALLED_DOWNLOAD.toMillis());
        try {
            if (EventStream.isWantedBy(call)) {
                answerWithEvents(call, work);
            } else {
                // Without it, a reply that ends by closing the connection would look whole when it is cut off.
                call.context().header("Transfer-Encoding", "chunked");
                work.run(call.output(mediaType(format)), Progress.NONE);
            }
        } finally {
            connection.setIdleTimeout(limits.idle().toMillis());
        }
    }

    private void answerWithEvents(Call call, Work work) throws IOException {
        EventStream events = new EventStream(call);
        try (events) {
            events.succeed(work.run(events.file(), events));
        } catch (IOException | RuntimeException e) {
            if (!call.context().res().isCommitted()) {
                throw e;
            }
            events.send(Failures.body(failures.explain(e)));
        }
    }

    private static String mediaType(FileFormat format) {
        return switch (format) {
            case CSV -> "text/csv; charset=utf-8";
            case TSV -> "text/tab-separated-values; charset=utf-8";
            case JSON -> Json.MEDIA_TYPE;
            case JSONL -> "application/jsonl";
            case PARQUET -> "application/vnd.apache.parquet";
            case XML, XLS, ODS, HTML -> "application/octet-stream";
            case XLSX -> "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
        };
    }
}
