package dev.chestnut.core.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Match;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.core.decision.DecisionStore;
import dev.chestnut.core.engine.MemoryEngineTest;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.read.Snapshot;
import java.util.List;
import org.junit.jupiter.api.Test;

class SearcherTest extends MemoryEngineTest {
    @Test
    void search_findsAMisspeltValue_withItsRows() {
        write("Canterbury", "Winchester", "Canterbury");
        try (Snapshot snapshot = engine.snapshots().open(SCOPE)) {
            assertThat(search(snapshot, "Canterbry").getFirst())
                    .returns("Canterbury", Match::text)
                    .returns(2L, Match::rowCount);
        }
    }

    @Test
    void search_answersFromItsSnapshot_afterTheValueHasBeenSwept() {
        write("Canterbury");
        try (Snapshot before = engine.snapshots().open(SCOPE)) {
            write("Winchester");
            engine.maintenance().sweep(places().id(), List.of(city("Canterbury")));
            assertThat(search(before, "Canterbry")).extracting(Match::text).containsExactly("Canterbury");
        }
        try (Snapshot after = engine.snapshots().open(SCOPE)) {
            assertThat(search(after, "Canterbry")).extracting(Match::text).doesNotContain("Canterbury");
        }
    }

    @Test
    void theModelRuns_unlessSpellingIsSureOfAName() {
        write("Canterbury Cathedral", "Coffee Shop", "Winchester");
        try (Snapshot snapshot = engine.snapshots().open(SCOPE)) {
            embedded.clear();

            assertThat(search(snapshot, "Canterbry Cathedral").getFirst().text())
                    .isEqualTo("Canterbury Cathedral");
            search(snapshot, "coffee shop");
            search(snapshot, "Llandudno");

            assertThat(embedded).contains("coffee shop", "Llandudno").doesNotContain("Canterbry Cathedral");
        }
    }

    private List<Match> search(Snapshot snapshot, String text) {
        return new Searcher(
                        engine.models(),
                        Ranker.bundled(),
                        new DecisionStore(engine.ports().catalog()))
                .search(snapshot, SearchRequest.of(text))
                .matches();
    }
}
