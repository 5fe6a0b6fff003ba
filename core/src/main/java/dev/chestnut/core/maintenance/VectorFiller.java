package dev.chestnut.core.maintenance;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.Progress;
import dev.chestnut.core.catalog.ModelEdits;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.model.Models;
import dev.chestnut.core.read.PendingWork;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;

/** Makes a table's pending vectors, and completes a change of model. */
final class VectorFiller {
    private final Tenants tenants;
    private final ModelEdits edits;
    private final Models models;
    private final Pipeline pipeline;
    private final VectorIndex vectors;
    private final PendingWork pendingWork;
    private final Backfiller backfiller;

    VectorFiller(
            Tenants tenants,
            Models models,
            Pipeline pipeline,
            VectorIndex vectors,
            PendingWork pendingWork,
            Backfiller backfiller) {
        this.tenants = tenants;
        this.edits = new ModelEdits(tenants);
        this.models = models;
        this.pipeline = pipeline;
        this.vectors = vectors;
        this.pendingWork = pendingWork;
        this.backfiller = backfiller;
    }

    /** Makes this the table's model from now on. A table that has vectors only gives them up for a model that opens. */
    void adopt(Table table, String model) {
        VectorSpace space = table.spaceToFill();
        if (space != null && space.model().equals(model)) {
            return;
        }
        VectorSpace searched = table.vectors();
        boolean hasVectors = searched != null && searched.fingerprint() != null;
        edits.change(table.id(), model, hasVectors ? models.named(model).fingerprint() : null);
    }

    /**
     * Starts embedding afresh if the model's name now stands for another model, as when a folder's files were swapped,
     * and says whether it did. This opens the model.
     */
    @CanIgnoreReturnValue
    boolean noticeSwappedModel(Table table) {
        VectorSpace space = table.spaceToFill();
        if (space != null && space.fingerprint() != null) {
            String fingerprint = models.named(space.model()).fingerprint();
            if (!fingerprint.equals(space.fingerprint())) {
                edits.change(table.id(), space.model(), fingerprint);
                return true;
            }
        }
        return false;
    }

    /** Returns how many vectors were added. */
    long fill(TableId id, Job job) {
        backfiller.run(id, job);
        TenantView view = tenants.view(id.tenant());
        Table table = view.current(id).orElse(null);
        VectorSpace space = table == null ? null : table.spaceToFill();
        if (table == null || space == null) {
            return 0;
        }
        long before = vectors.count(space);
        long pending = pendingWork.vectors(view, table, space);
        long backlog = pipeline.backlog(id, Pipeline.Stage.VECTORS);
        Runnable report = () -> {
            // The backlog also holds values that have a vector, so its share that is done stands for the count.
            double left = Math.min(1, pipeline.backlog(id, Pipeline.Stage.VECTORS) / (double) Math.max(1, backlog));
            job.report(Progress.Step.EMBEDDING, Math.round(pending * (1 - left)), pending);
        };
        if (pending > 0) {
            // Opening the model comes first, and may take a download.
            report.run();
            if (noticeSwappedModel(table)) {
                return fill(id, job);
            }
        }
        pipeline.await(id, Pipeline.Stage.VECTORS, pending > 0 ? report : job::checkpoint);
        if (table.nextVectors() != null && view.backfill(table).isEmpty()) {
            edits.promote(space);
        }
        return Math.max(0, vectors.count(space) - before);
    }
}
