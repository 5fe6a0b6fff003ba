package dev.chestnut.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Verdict;
import dev.chestnut.bench.tasks.Task;
import dev.chestnut.bench.tasks.Trial;
import dev.chestnut.bench.tasks.Trust;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TrustTest {
    @Test
    void sharesAreOfAllTrialsTogether() {
        Trust trust = new Trust(List.of(
                new Trial("a", true, true, "A", 1, Verdict.MATCHED),
                new Trial("b", false, false, "A", 0.96, Verdict.MATCHED),
                new Trial("c", true, true, "C", 0.5, Verdict.AMBIGUOUS),
                new Trial("d", false, false, "", 0, Verdict.NONE)));

        assertThat(trust.matchedThatIsRight()).isEqualTo(50);
        assertThat(trust.storedThatIsMatched()).isEqualTo(50);
        assertThat(trust.storedThatIsOffered()).isEqualTo(100);
        assertThat(trust.absentThatIsNone()).isEqualTo(50);
        assertThat(trust.recallAt(95)).isEqualTo(50);
        assertThat(trust.recallAt(60)).isEqualTo(100);
        assertThat(trust.bands()).hasSize(3).last().isEqualTo(new Trust.Band(0.95, 1, 2, 98, 50));
    }

    @Test
    void halvesKeepAQuestionsAnswersTogether() {
        Task task = new Task(
                "family",
                "task",
                List.of("A", "B", "C", "D"),
                List.of(
                        new Task.Question("a", Set.of("A", "B")),
                        new Task.Question("c", Set.of("C")),
                        new Task.Question("b", Set.of("B", "D"))));

        assertThat(task.halvesOfAnswers()).containsExactly(Set.of("A", "B", "D"), Set.of("C"));
    }
}
