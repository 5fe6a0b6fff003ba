package dev.chestnut.core.link;

import dev.chestnut.core.decision.NamedRows;
import dev.chestnut.core.decision.StoredDecision;
import dev.chestnut.core.decision.TableDecisions;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.util.List;

/** The decisions that a match on some fields learns from: the newest of those whose inputs have all of the fields. */
record Lessons(TableDecisions decisions, RowReader reader, Table table, LinkTable linked) {

    /** Weights as some version of the decisions corrected them. */
    record Corrected(Object version, LinkWeights before, LinkWeights after) {}

    boolean areNone() {
        return !decisions.hasInputs();
    }

    /** For a call with no rivals. A program that asks about one row at a time gets the last call's correction again. */
    LinkWeights correct(LinkWeights weights) {
        Corrected last = linked.corrected;
        if (last == null
                || !last.version().equals(decisions.version())
                || !last.before().equals(weights)) {
            last = new Corrected(decisions.version(), weights, correct(weights, new Odds[0], false));
            linked.corrected = last;
        }
        return last.after();
    }

    LinkWeights correct(LinkWeights weights, Odds[] rivals, boolean oneToOne) {
        List<String> fields = linked.shape.on().stream().map(Column::storage).toList();
        List<StoredDecision> newest = decisions.ofInputs().reversed().stream()
                .filter(decision ->
                        decision.input() != null && decision.input().keySet().containsAll(fields))
                .limit(DecisionLearner.MOST_DECISIONS)
                .toList();
        return DecisionLearner.ofLinks(linked, weights, newest, NamedRows.of(reader, table, newest), rivals, oneToOne);
    }
}
