package dev.chestnut.core.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextColumnTest {
    @Test
    void concat_keepsEveryRow_whetherItsPartsRepeatTheirTextsOrNot() {
        Random random = new Random(1);
        for (int round = 0; round < 50; round++) {
            List<String> cells = new ArrayList<>();
            List<TextColumn> parts = new ArrayList<>();
            for (int part = random.nextInt(4); part >= 0; part--) {
                TextColumn.Builder builder = new TextColumn.Builder(10);
                int distinct = random.nextBoolean() ? 5 : 5_000;
                for (int row = random.nextInt(60); row > 0; row--) {
                    cells.add(random.nextInt(9) == 0 ? null : "色".repeat(random.nextInt(2)) + random.nextInt(distinct));
                    builder.add(cells.getLast());
                }
                parts.add(builder.build());
            }

            TextColumn joined = TextColumn.concat(parts);

            assertThat(IntStream.range(0, joined.rows()).mapToObj(joined::text)).isEqualTo(cells);
        }
    }
}
