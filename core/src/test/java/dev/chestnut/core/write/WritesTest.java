package dev.chestnut.core.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.engine.MemoryEngineTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WritesTest extends MemoryEngineTest {
    @Test
    void write_returnsOnceItsValuesAreSearchable_andEmbedsEachTextOnce() {
        write("York", "Ely", "York");
        assertThat(ports.rows().count(places())).isEqualTo(3);
        assertThat(ports.spelling().count(places().id())).isEqualTo(2);
        assertThat(embedded).containsExactlyInAnyOrder("York", "Ely");
    }

    @Test
    void write_replacesTheRowWithTheSameKey() {
        write("York", "Ely");
        write("Bath");
        assertThat(ports.rows().held(places(), List.of(city("York"), city("Ely"), city("Bath"))))
                .containsExactlyInAnyOrder(city("Ely"), city("Bath"));
    }

    @Test
    void write_withOneBadRow_storesNothing() {
        List<Map<String, String>> rows = List.of(Map.of("id", "1", "city", "York"), Map.of("id", "two"));
        assertFails(ErrorCode.INVALID_DATA, () -> engine.writes(SCOPE).write(WriteRequest.of("places", rows)));
        assertThat(ports.rows().count(places())).isZero();
    }
}
