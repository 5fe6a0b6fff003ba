package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StallReasonTest extends EngineTest {
    @Test
    void statusSaysWhyBackgroundWorkFails() {
        models.available = false;
        restartWith(TestModels.LETTERS, true);
        putSchema("trees", "{'fields': [{'name': 'kind', 'indexed': true}]}");
        write("trees", List.of(Map.of("kind", "oak")));

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() ->
                        assertThat(status("trees").problems()).containsExactly("The model letters-16 can't be had."));
    }
}
