package dev.chestnut.core.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.core.query.Order.Position;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FirstItemsTest {

    @Test
    void keepsOnlyTheFirstFew() {
        FirstItems<String> leaders = offer(new FirstItems<>(Order.BY_ID, 2, id -> 1), "d", "a", "c", "b");

        assertThat(leaders.overflowed()).isTrue();
        assertThat(drain(leaders)).containsExactly("a", "b");
    }

    @Test
    void rowDroppedForItsSizeLeavesNoGap() {
        FirstItems<String> leaders = new FirstItems<>(Order.BY_ID, 10, id -> id.equals("b") ? Integer.MAX_VALUE : 1);

        assertThat(drain(offer(leaders, "a", "b", "c"))).containsExactly("a");
        assertThat(leaders.overflowed()).isTrue();
    }

    @Test
    void firstRowIsKeptWhateverItsSize() {
        FirstItems<String> leaders = new FirstItems<>(Order.BY_ID, 10, id -> Integer.MAX_VALUE);

        assertThat(drain(offer(leaders, "b", "a"))).containsExactly("a");
    }

    private static FirstItems<String> offer(FirstItems<String> leaders, String... ids) {
        for (String id : ids) {
            leaders.offer(new Position(null, id), () -> id);
        }
        return leaders;
    }

    private static Stream<String> drain(FirstItems<String> leaders) {
        return Stream.generate(leaders::poll).takeWhile(Objects::nonNull).map(entry -> entry.getValue());
    }
}
