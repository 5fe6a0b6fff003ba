package dev.chestnut.runtime.internal;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Review;
import dev.chestnut.api.ReviewAnswer;
import dev.chestnut.api.ReviewPage;
import dev.chestnut.api.Reviews;
import dev.chestnut.api.Scope;
import dev.chestnut.core.decision.DecisionStore;
import dev.chestnut.core.engine.Engine;
import dev.chestnut.core.link.Duplicates;
import dev.chestnut.core.link.Linker;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.review.ReviewWriter;
import dev.chestnut.core.review.Reviewer;
import dev.chestnut.core.review.StoredReview;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.table.Table;
import dev.chestnut.formats.match.ReviewFiles;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Gives each call on a review its admission, its memory and its snapshot. */
record EngineReviews(Engine engine, Linker linker, DecisionStore decisions, MemoryBudget memory) implements Reviews {
    @Override
    public Review startMatch(Scope scope, MatchFileRequest request, Input input, String by, Progress progress) {
        return memory.runLong(() -> write(scope, snapshot -> {
            snapshot.pin(request.match().schema());
            Table table = EngineChestnut.toLink(snapshot, request.match().schema());
            try (ReviewWriter writer = new ReviewWriter(
                    catalog(), table, Review.Kind.MATCH, request.match().oneToOne(), input.name(), by)) {
                return ReviewFiles.match(
                        linker, snapshot, table, request, input, writer, EngineChestnut.interruptible(progress));
            }
        }));
    }

    @Override
    public Review startDuplicates(Scope scope, DuplicatesRequest request, String by, Progress progress) {
        return memory.runLong(() -> write(scope, snapshot -> {
            Table table = EngineChestnut.toLink(snapshot, request.schema());
            try (ReviewWriter writer =
                    new ReviewWriter(catalog(), table, Review.Kind.DUPLICATES, false, table.name(), by)) {
                Duplicates found = linker.duplicates(
                        snapshot, table, request.withExplain(true), EngineChestnut.interruptible(progress));
                found.groups().forEach(writer::add);
                return writer.finish(List.of(), List.of(), found.summary().warnings());
            }
        }));
    }

    @Override
    public List<Review> list(Scope scope) {
        return read(scope, snapshot -> StoredReview.list(catalog(), snapshot));
    }

    @Override
    public ReviewPage read(Scope scope, String id, ReviewPage.Request request) {
        return read(scope, snapshot -> whole(snapshot, id).page(request));
    }

    @Override
    public long answer(Scope scope, String id, ReviewAnswer answer, String by) {
        return write(scope, snapshot -> reviewer(snapshot, id, by).answer(answer));
    }

    @Override
    public long accept(Scope scope, String id, double minScore, String by) {
        return write(scope, snapshot -> reviewer(snapshot, id, by).accept(minScore));
    }

    @Override
    public void undo(Scope scope, String id, long step) {
        change(scope, snapshot -> reviewer(snapshot, id, "").undo(step));
    }

    @Override
    public void export(Scope scope, String id, FileFormat format, OutputStream out) {
        var unused = memory.runLong(() -> read(scope, snapshot -> {
            ReviewFiles.write(whole(snapshot, id), format, out);
            return true;
        }));
    }

    @Override
    public void delete(Scope scope, String id) {
        change(scope, snapshot -> find(snapshot, id).delete());
    }

    private Reviewer reviewer(Snapshot snapshot, String id, String by) {
        return new Reviewer(find(snapshot, id), snapshot, decisions, by);
    }

    /** The review, with no step half made, if this process may write. */
    private StoredReview whole(Snapshot snapshot, String id) {
        StoredReview review = find(snapshot, id);
        try {
            if (engine.ports().writable()) {
                new Reviewer(review, snapshot, decisions, "").finishPending();
            }
        } catch (ChestnutException e) {
            // On a full disk the review must still be readable. The step's items show as they were before it.
            if (e.code() != ErrorCode.UNAVAILABLE) {
                throw e;
            }
        }
        return review;
    }

    private StoredReview find(Snapshot snapshot, String id) {
        return StoredReview.find(catalog(), snapshot, id);
    }

    private Catalog catalog() {
        return engine.ports().catalog();
    }

    private <T> T read(Scope scope, Function<Snapshot, T> call) {
        return memory.run(() -> engine.calls().read(() -> inSnapshot(scope, call)));
    }

    private <T> T write(Scope scope, Function<Snapshot, T> call) {
        return memory.run(() -> engine.calls().write(scope.tenant(), () -> inSnapshot(scope, call)));
    }

    private void change(Scope scope, Consumer<Snapshot> call) {
        var unused = write(scope, snapshot -> {
            call.accept(snapshot);
            return true;
        });
    }

    private <T> T inSnapshot(Scope scope, Function<Snapshot, T> call) {
        try (Snapshot snapshot = engine.snapshots().open(scope)) {
            return call.apply(snapshot);
        }
    }
}
