package dev.chestnut.server.v1;

import static dev.chestnut.server.v1.V1Api.COLLECTION;
import static io.javalin.http.HandlerType.DELETE;
import static io.javalin.http.HandlerType.GET;
import static io.javalin.http.HandlerType.POST;

import dev.chestnut.api.ApiKey;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.ReviewAnswer;
import dev.chestnut.api.ReviewPage;
import dev.chestnut.api.Reviews;
import dev.chestnut.api.Scope;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Call;
import dev.chestnut.server.http.Routes;
import dev.chestnut.server.http.ServerLimits;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Reviews. A read-only key may look at them, and can't start or change one. */
record ReviewRoutes(Reviews reviews, LongCallRoutes longCalls, ServerLimits limits) {
    private static final String REVIEW = COLLECTION + "/reviews/{review}";

    record Acceptance(double minScore) {}

    record Undoing(long step) {}

    record Download(FileFormat format) {}

    void addTo(Routes routes) {
        routes.forWriters(POST, COLLECTION + "/review-match", this::startMatch);
        routes.forWriters(POST, COLLECTION + "/review-duplicates", this::startDuplicates);
        routes.forReaders(
                GET, COLLECTION + "/reviews", call -> call.reply(Map.of("reviews", reviews.list(call.scope()))));
        routes.forReaders(POST, REVIEW + "/page", this::read);
        routes.forWriters(POST, REVIEW + "/answer", this::answer);
        routes.forWriters(POST, REVIEW + "/accept", this::accept);
        routes.forWriters(POST, REVIEW + "/undo", this::undo);
        routes.forReaders(POST, REVIEW + "/export", this::export);
        routes.forWriters(DELETE, REVIEW, this::delete);
    }

    private void startMatch(Call call) throws IOException {
        Scope scope = call.scope();
        try (Upload upload = Upload.receive(call, limits.uploadBytes())) {
            Arguments options = upload.options();
            List<Input> inputs = upload.inputs();
            MatchFileRequest request =
                    options.with("match", options.part(MatchRequest.class)).as(MatchFileRequest.class);
            if (inputs.size() > 1) {
                throw options.invalid("file", "must be sent once: files are matched one at a time");
            }
            longCalls.answerWithResult(
                    call,
                    (file, progress) -> reviews.startMatch(
                            scope, request, inputs.getFirst(), by(call), ClientWatch.over(call, progress)));
        }
    }

    private void startDuplicates(Call call) throws IOException {
        Scope scope = call.scope();
        DuplicatesRequest request = call.arguments().as(DuplicatesRequest.class);
        longCalls.answerWithResult(
                call,
                (file, progress) ->
                        reviews.startDuplicates(scope, request, by(call), ClientWatch.over(call, progress)));
    }

    private void read(Call call) throws IOException {
        call.reply(
                reviews.read(call.scope(), call.path("review"), call.arguments().as(ReviewPage.Request.class)));
    }

    private void answer(Call call) throws IOException {
        ReviewAnswer answer = call.arguments().as(ReviewAnswer.class);
        call.reply(Map.of("step", reviews.answer(call.scope(), call.path("review"), answer, by(call))));
    }

    private void accept(Call call) throws IOException {
        double minScore = call.arguments().as(Acceptance.class).minScore();
        call.reply(Map.of("step", reviews.accept(call.scope(), call.path("review"), minScore, by(call))));
    }

    private void undo(Call call) throws IOException {
        reviews.undo(
                call.scope(),
                call.path("review"),
                call.arguments().as(Undoing.class).step());
        call.replyWithNothing();
    }

    private void export(Call call) throws IOException {
        Scope scope = call.scope();
        FileFormat format = call.arguments().as(Download.class).format();
        longCalls.answerWithFile(call, format, (file, progress) -> {
            reviews.export(scope, call.path("review"), format, file);
            return Map.of();
        });
    }

    private void delete(Call call) {
        reviews.delete(call.scope(), call.path("review"));
        call.replyWithNothing();
    }

    private static String by(Call call) {
        ApiKey key = call.caller().key();
        return key == null ? "" : key.name().isEmpty() ? key.id() : key.name();
    }
}
