package dev.chestnut.core.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BoundsTest {
    private static final Table TABLE = Tables.of("t", Field.of("text", FieldType.STRING));

    @Test
    void readThatFindsNothingStillStopsWhenTimeIsUp() {
        AtomicBoolean closed = new AtomicBoolean();
        Stream<Row> endless = Stream.generate(() -> row("a")).onClose(() -> closed.set(true));

        try (RowIterator rows = RowIterator.reading(
                        endless, Trace.within(Duration.ZERO).sibling()::read)
                .where(row -> false)) {
            assertThatThrownBy(rows::next).hasMessageContaining("limit of 0 seconds");
        }
        assertThat(closed).isTrue();
    }

    @Test
    void groupsAreLimitedInNumber() {
        Grouping grouping = byText();
        for (int n = 0; n < Grouping.MAX_GROUPS; n++) {
            grouping.add(row("v" + n));
        }
        grouping.add(row("v0"));

        assertThatThrownBy(() -> grouping.add(row("one more"))).hasMessageContaining("100,000 groups");
    }

    @Test
    void groupsAreLimitedInSize() {
        Grouping grouping = byText();

        assertThatThrownBy(() -> {
                    for (int n = 0; n < 200; n++) {
                        grouping.add(row(n + "x".repeat(1 << 20)));
                    }
                })
                .hasMessageContaining("100 MB");
    }

    private static Grouping byText() {
        return new Grouping(TABLE, List.of(new Attribute.Stored(TABLE.column("text"))), List.of(), Trace.untimed());
    }

    private static Row row(String text) {
        return new Row("id", Map.of("text", text), "");
    }
}
