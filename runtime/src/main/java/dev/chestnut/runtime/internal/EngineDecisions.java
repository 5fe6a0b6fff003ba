package dev.chestnut.runtime.internal;

import dev.chestnut.api.Decision;
import dev.chestnut.api.Decisions;
import dev.chestnut.api.DecisionsFileRequest;
import dev.chestnut.api.DecisionsReport;
import dev.chestnut.api.Input;
import dev.chestnut.api.Scope;
import dev.chestnut.core.decision.DecisionEdits;
import dev.chestnut.core.decision.DecisionStore;
import dev.chestnut.core.engine.Engine;
import dev.chestnut.core.link.Linker;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.search.Searcher;
import dev.chestnut.formats.match.DecisionFiles;
import java.util.List;
import java.util.function.Function;

/** Admits each call, and holds a snapshot meanwhile, so that the table is not dropped under it. */
record EngineDecisions(Engine engine, DecisionStore store, Linker linker) implements Decisions {

    @Override
    public List<Decision> put(Scope scope, String schema, List<Decision> decisions) {
        return write(scope, schema, edits -> edits.put(decisions));
    }

    @Override
    public DecisionsReport putFile(Scope scope, String schema, DecisionsFileRequest request, Input input) {
        return MemoryBudget.HEAP.runLong(() -> write(scope, schema, edits -> {
            DecisionFiles.Contents file = DecisionFiles.read(linker, edits.snapshot(), edits.table(), request, input);
            edits.put(file.decisions().stream()
                    .map(decision -> decision.orBy(request.by()))
                    .toList());
            return file.report();
        }));
    }

    @Override
    public List<Decision> list(Scope scope, String schema) {
        return MemoryBudget.HEAP.run(() -> engine.calls().read(() -> on(scope, schema, DecisionEdits::list)));
    }

    @Override
    public long delete(Scope scope, String schema, List<String> ids) {
        return write(scope, schema, edits -> edits.delete(ids));
    }

    private <T> T write(Scope scope, String schema, Function<DecisionEdits, T> call) {
        return MemoryBudget.HEAP.run(() -> engine.calls().write(scope.tenant(), () -> on(scope, schema, call)));
    }

    private <T> T on(Scope scope, String schema, Function<DecisionEdits, T> call) {
        try (Snapshot snapshot = engine.snapshots().open(scope)) {
            Searcher.requireCollection(snapshot);
            return call.apply(new DecisionEdits(store, snapshot, snapshot.table(schema)));
        }
    }
}
