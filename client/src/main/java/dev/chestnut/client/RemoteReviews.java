package dev.chestnut.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Review;
import dev.chestnut.api.ReviewAnswer;
import dev.chestnut.api.ReviewPage;
import dev.chestnut.api.Reviews;
import dev.chestnut.api.Scope;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** The server names the person by the key, so {@code by} is not sent. */
record RemoteReviews(Transport server) implements Reviews {
    @Override
    public Review startMatch(Scope scope, MatchFileRequest request, Input input, String by, Progress progress) {
        ObjectNode options = ChestnutClient.flattened(request, "match");
        try (Upload upload = new Upload()) {
            return start(Route.of(scope).then("review-match"), upload.body(List.of(input), options), progress);
        }
    }

    @Override
    public Review startDuplicates(Scope scope, DuplicatesRequest request, String by, Progress progress) {
        return start(Route.of(scope).then("review-duplicates"), Transport.Body.of(request), progress);
    }

    @Override
    public List<Review> list(Scope scope) {
        return Json.readList(server.get(Route.of(scope).then("reviews")).path("reviews"), Review.class);
    }

    @Override
    public ReviewPage read(Scope scope, String id, ReviewPage.Request request) {
        return Json.read(server.read(route(scope, id).then("page"), request), ReviewPage.class);
    }

    @Override
    public long answer(Scope scope, String id, ReviewAnswer answer, String by) {
        return server.post(route(scope, id).then("answer"), answer).path("step").asLong();
    }

    @Override
    public long accept(Scope scope, String id, double minScore, String by) {
        return server.post(route(scope, id).then("accept"), Map.of("min_score", minScore))
                .path("step")
                .asLong();
    }

    @Override
    public void undo(Scope scope, String id, long step) {
        server.post(route(scope, id).then("undo"), Map.of("step", step));
    }

    @Override
    public void export(Scope scope, String id, FileFormat format, OutputStream out) {
        server.download(route(scope, id).then("export"), Map.of("format", format), out);
    }

    @Override
    public void delete(Scope scope, String id) {
        server.delete(route(scope, id));
    }

    private Review start(Route route, Transport.Body body, Progress progress) {
        return Json.read(server.stream(route, body, Map.of(), progress), Review.class);
    }

    private static Route route(Scope scope, String id) {
        return Route.of(scope).then("reviews").named("review", id);
    }
}
