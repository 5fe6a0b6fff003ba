package dev.chestnut.core.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.Progress;
import dev.chestnut.core.catalog.ModelEdits;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.port.VectorIndex;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;

/** Works off the vectors that a table owes, and sees a change of model through. */
final class VectorFiller {
    private final Tenants tenants;
    private final ModelEdits edits;
    private final Models models;
    private final Pipeline pipeline;
    private final VectorIndex vectors;
    private final OwedWork owedWork;
    private final Backfiller backfiller;

    VectorFiller(
            Tenants tenants,
            Models models,
            Pipeline pipeline,
            VectorIndex vectors,
            OwedWork owedWork,
            Backfiller backfiller) {
        this.tenants = tenants;
        this.edits = new ModelEdits(tenants);
        this.models = models;
        this.pipeline = pipeline;
        this.vectors = vectors;
        this.owedWork = owedWork;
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
    long fill(TableId id, Progress progress) {
        backfiller.run(id, progress);
        TenantView view = tenants.view(id.tenant());
        Table table = view.current(id).orElse(null);
        VectorSpace space = table == null ? null : table.spaceToFill();
        if (table == null || space == null) {
            return 0;
        }
        long before = vectors.count(space);
        long owed = owedWork.vectors(view, table, space);
        long backlog = pipeline.backlog(id, Pipeline.Stage.VECTORS);
        Runnable report = () -> {
            // The backlog also holds values that have a vector, so its share that is done stands for the count.
            double left = Math.min(1, pipeline.backlog(id, Pipeline.Stage.VECTORS) / (double) Math.max(1, backlog));
            progress.update(Progress.Step.EMBEDDING, Math.round(owed * (1 - left)), owed);
        };
        if (owed > 0) {
            // Opening the model comes first, and may take a download.
            report.run();
            if (noticeSwappedModel(table)) {
                return fill(id, progress);
            }
        }
        pipeline.await(id, Pipeline.Stage.VECTORS, owed > 0 ? report : () -> {});
        if (table.nextVectors() != null && view.backfill(table).isEmpty()) {
            edits.promote(space);
        }
        return Math.max(0, vectors.count(space) - before);
    }
}
