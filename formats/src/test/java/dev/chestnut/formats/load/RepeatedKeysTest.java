package dev.chestnut.formats.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RepeatedKeysTest {

    @Test
    void countsRepeatsThatHaveSpilledToDisk() {
        Random random = new Random(1);
        Set<Long> distinct = new HashSet<>();
        int added = 100_000;
        try (RepeatedKeys keys = new RepeatedKeys()) {
            for (int i = 0; i < added; i++) {
                // Small numbers share one bucket.
                long hash = random.nextInt(150_000);
                distinct.add(hash);
                keys.add(hash);
            }
            assertThat(keys.finish().count()).isEqualTo(added - distinct.size());
        }
    }
}
