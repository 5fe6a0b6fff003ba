package dev.chestnut.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Progress.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class ProgressBarTest {
    private final List<String> drawn = new ArrayList<>();
    private Duration now = Duration.ZERO;
    private final ProgressBar bar = new ProgressBar(79, () -> now.toNanos(), drawn::add);

    @Test
    void timeLeft_followsThePaceOfTheCurrentStep() {
        bar.update(Step.STORING, 0, 10);
        now = Duration.ofHours(1);
        bar.update(Step.EMBEDDING, 0, 100_000);
        now = now.plusSeconds(60);
        bar.update(Step.EMBEDDING, 25_000, 100_000);

        assertThat(drawn.getLast()).startsWith("Embedding █").endsWith(" 25%  25,000 of 100,000 values, 3 min left");
    }

    @Test
    void unknownTotal_showsOnlyTheCount() {
        bar.update(Step.MATCHING, 1200, -1);

        assertThat(drawn).containsExactly("Matching 1,200 rows");
    }

    @Test
    void quickUpdates_areNotAllDrawn() {
        for (int done = 0; done <= 1000; done++) {
            bar.update(Step.STORING, done, 1000);
        }

        assertThat(drawn).hasSize(2).last().asString().contains("100%");
    }
}
