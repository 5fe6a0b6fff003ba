package dev.chestnut.core.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextColumnTest {
    @Test
    void mostlyDistinctTexts_areNoLongerLookedUp_andReadBackTheSame() {
        List<String> cells = Arrays.asList("a", "", "色", "a", null, "b", "", "😀");

        TextColumn column = build(cells);

        assertThat(IntStream.range(0, column.rows()).mapToObj(column::text)).containsExactlyElementsOf(cells);
        assertThat(column.texts()).containsExactly("a", "", "色", "a", "b", "", "😀");
    }

    @Test
    void textsThatRepeat_areHeldOnce() {
        assertThat(build(List.of("a", "a", "a", "b", "b", "c", "d", "a")).texts())
                .containsExactly("a", "b", "c", "d");
    }

    private static TextColumn build(List<String> cells) {
        TextColumn.Builder builder = new TextColumn.Builder(3);
        cells.forEach(builder::add);
        return builder.build();
    }
}
