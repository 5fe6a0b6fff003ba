package dev.chestnut.core.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowIdsTest {

    @Test
    void keys_sortNumbersBySize_thenText() {
        List<String> keys = List.of("0", "2", "10", "9007199254740995", "-1", "007", "A", "a");
        assertThat(keys.stream().map(key -> RowIds.ofKey(List.of(key))).toList())
                .isSortedAccordingTo(Values::compareText);
    }

    @Test
    void differentKeys_neverShareAnId_andDisplayAsTheyWere() {
        Random random = new Random(1);
        Map<String, List<String>> seen = new HashMap<>();
        for (int i = 0; i < 20_000; i++) {
            List<String> key = Stream.generate(() -> random.ints(random.nextInt(1, 4), 0, 8)
                            .mapToObj(c -> "\0\1\2\3\4".concat("01a").substring(c, c + 1))
                            .collect(Collectors.joining()))
                    .limit(random.nextInt(1, 3))
                    .toList();
            String id = RowIds.ofKey(key);
            assertThat(seen.computeIfAbsent(id, absent -> key)).isEqualTo(key);
            assertThat(RowIds.display(id)).isEqualTo(key.size() == 1 ? key.getFirst() : Json.write(key));
        }
    }

    @Test
    void positions_sortInLoadOrder_andDisplayWithoutIt() {
        assertThat(List.of(
                        RowIds.ofPosition(9, "ff", 9), RowIds.ofPosition(9, "ff", 16), RowIds.ofPosition(16, "00", 1)))
                .isSorted();
        assertThat(RowIds.display(RowIds.ofPosition(9, "ff", 16))).isEqualTo("ff-16");
    }
}
