package dev.chestnut.core.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.query.Order.Position;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Table;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CursorsTest {

    @ParameterizedTest
    @CsvSource({
        "STRING, ''",
        "STRING,",
        "STRING, \"色\" \\ \uD83C\uDF30",
        "LONG, -9007199254740993",
        "FLOAT, 0.10",
        "BOOLEAN, false",
        "DATE, 2024-02-29",
        "TIME, 09:00",
        "TIMESTAMP, 2024-03-01T10:00:00.000000001+05:45"
    })
    void positionComesBackAsItWent(FieldType type, String text) {
        Cursors cursors = cursors("t", type, false);
        Position position = new Position(text == null ? null : Values.parse(type, text), "\2" + "17\1a/b");

        String cursor = cursors.write(position);

        assertThat(cursor).matches("[\\w-]+");
        assertThat(cursors.read(cursor)).isEqualTo(position);
    }

    @Test
    void cursorOfAnotherOrderIsRefused() {
        String cursor = cursors("t", FieldType.STRING, false).write(new Position("7", "a"));

        assertThatThrownBy(() -> cursors("t", FieldType.STRING, true).read(cursor))
                .hasMessageContaining("another");
        assertThatThrownBy(() -> cursors("t", FieldType.LONG, false).read(cursor))
                .hasMessageContaining("another");
        assertThatThrownBy(() -> cursors("u", FieldType.STRING, false).read(cursor))
                .hasMessageContaining("another");
    }

    @Test
    void damagedCursorIsAPositionOrAnInvalidRequest() {
        Cursors cursors = cursors("t", FieldType.DATE, false);
        String sound = cursors.write(new Position(Values.parse(FieldType.DATE, "2024-02-29"), "abc"));
        Random random = new Random(15);
        for (int round = 0; round < 5_000; round++) {
            StringBuilder damaged = new StringBuilder(sound);
            damaged.setCharAt(random.nextInt(sound.length()), (char) random.nextInt(32, 128));
            damaged.setLength(random.nextBoolean() ? sound.length() : random.nextInt(sound.length()));
            try {
                assertThat(cursors.read(damaged.toString()).id()).isNotNull();
            } catch (ChestnutException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.INVALID_REQUEST);
            }
        }
    }

    private static Cursors cursors(String schema, FieldType type, boolean descending) {
        Table table = Tables.of(schema, Field.of("f", type));
        return Cursors.of(table, new Order(new Attribute.Stored(table.column("f")), descending));
    }
}
