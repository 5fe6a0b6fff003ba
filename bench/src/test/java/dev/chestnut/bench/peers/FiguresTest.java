package dev.chestnut.bench.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.bench.peers.Shops.Query;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FiguresTest {
    private static final List<Query> QUERIES =
            List.of(new Query("em", "elm"), new Query("ok", "oak"), new Query("as", "ash"));

    @Test
    void comparison_givesChestnutsFigureOnce_andARatioForEachPeer() {
        Comparison load = new Comparison("load", new Loaded(12.345, 1_234_000_000, 56_700_000).time())
                .beside("quick", new Loaded(5, 0, 1_000_000).time(), Target.atMost(2))
                .beside("slow", Figure.seconds(20), Target.under(1))
                .beside("other", Figure.seconds(1234.5), Target.NONE);

        assertThat(load.lines())
                .containsExactly(
                        "| load | 12.3 s (memory 1,230 MB, disk 56.7 MB) | quick | 5 s (disk 1 MB) | 2.47 | ≤ 2 | no |",
                        "|  |  | slow | 20 s | 0.617 | < 1 | yes |",
                        "|  |  | other | 1,230 s | 0.01 |  |  |");
    }

    @Test
    void targets_areJudgedAtTheirBounds() {
        assertThat(Target.under(1).verdict(1)).isEqualTo("no");
        assertThat(Target.atMost(2).verdict(2)).isEqualTo("yes");
        assertThat(Target.atLeast(3).verdict(3)).isEqualTo("yes");
        assertThat(Target.atLeast(3).verdict(2.999)).isEqualTo("no");
    }

    @Test
    void quickSearch_missesItsTargetIfItIsWrongTooOften() {
        assertThat(Target.atMost(0.2).andAccurate(0.99).verdict(0.1)).isEqualTo("yes");
        assertThat(Target.atMost(0.2).andAccurate(0.989).verdict(0.1)).isEqualTo("no");
        assertThat(Target.atMost(0.2).andAccurate(1).verdict(0.3)).isEqualTo("no");
    }

    @Test
    void searches_giveTheirPercentiles() {
        double[] millis = IntStream.rangeClosed(0, 100).asDoubleStream().toArray();

        assertThat(new Searches(millis, 0.9899).figure().text()).isEqualTo("50 ms (p99 99 ms, hit@1 98.9%)");
    }

    @Test
    void warmUp_leavesTheTimedQueriesUnasked() throws Exception {
        List<String> asked = new ArrayList<>();

        Searches searches = Searches.time(
                text -> {
                    asked.add(text);
                    return "elm";
                },
                QUERIES,
                2,
                Duration.ofMillis(2));

        assertThat(asked).endsWith("em", "ok").containsOnlyOnce("em", "ok");
        assertThat(searches.hits()).isEqualTo(0.5);
    }

    @Test
    void matches_areCountedRowByRow() {
        assertThat(new Matches(QUERIES, List.of("elm", "", "oak"), 0.5).figure().text())
                .isEqualTo("6/s (3 rows, hit@1 33.3%)");
    }
}
