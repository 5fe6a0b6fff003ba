package dev.chestnut.core.candidate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.core.engine.MemoryEngineTest;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Selector;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FilteredRowsTest extends MemoryEngineTest {
    @Test
    void candidates_leaveOutValuesThatNoRowHolds() {
        write("Newport", "Newbury");
        write("Newark");
        assertThat(ports.spelling().count(places().id())).isEqualTo(3);
        assertThat(candidates(Map.of())).containsExactlyInAnyOrder(city("Newark"), city("Newbury"));
    }

    @Test
    void candidates_leaveOutValuesWhoseRowsFailTheFilter() {
        write("Newport", "Newbury");
        assertThat(candidates(Map.of("id", Map.of("eq", 1)))).containsExactly(city("Newbury"));
    }

    @Test
    void candidates_comeFromTheRows_whileTheIndexIsBeingFilled() {
        define("'indexes': []");
        write("Newport");
        define("'indexes': ['city']");
        assertThat(candidates(Map.of())).containsExactly(city("Newport"));
    }

    private Set<IndexValue> candidates(Map<String, ?> where) {
        Table table = places();
        ValueMatcher matcher =
                new ValueMatcher.Factory(engine.models(), Ranker.bundled()).over(ports.spelling(), ports.vectors());
        SearchContext context =
                new SearchContext(ports.rows(), new Selector(ports.rows()), ports.vectors(), matcher, engine.models());
        Warnings warnings = new Warnings();
        return FilteredRows.of(context, table, Filter.parse(table, where), Trace.untimed(), warnings)
                .values(table.fuzzyIndexes().getFirst())
                .candidates(context.questions(warnings).bySpelling(table, "Newpor"), 10)
                .values();
    }
}
