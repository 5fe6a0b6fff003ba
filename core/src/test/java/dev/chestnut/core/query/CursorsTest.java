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
    void anyPositionComesBackAndAMiscopiedCursorNeverGivesAnother() {
        Cursors cursors = cursors("t", FieldType.STRING, false);
        Random random = new Random(15);
        int refused = 0;
        for (int round = 0; round < 5_000; round++) {
            Position position = new Position(random.nextInt(5) == 0 ? null : anyText(random), anyText(random));
            String sound = cursors.write(position);
            assertThat(cursors.read(sound)).isEqualTo(position);

            StringBuilder damaged = new StringBuilder(sound);
            int at = random.nextInt(sound.length());
            switch (random.nextInt(3)) {
                case 0 -> damaged.setCharAt(at, (char) random.nextInt(32, 128));
                case 1 -> damaged.delete(at, at + random.nextInt(1, 5));
                default -> damaged.setLength(at);
            }
            try {
                assertThat(cursors.read(damaged.toString())).isEqualTo(position);
            } catch (ChestnutException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.INVALID_REQUEST);
                assertThat(e.getMessage()).contains("is not a cursor");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(4_900);
    }

    private static String anyText(Random random) {
        int[] letters = "\0\1\n\"\\/ aZ9\u00e9\u8272\uD83C\uDF30".codePoints().toArray();
        int[] text = random.ints(random.nextInt(12), 0, letters.length)
                .map(i -> letters[i])
                .toArray();
        return new String(text, 0, text.length);
    }

    private static Cursors cursors(String schema, FieldType type, boolean descending) {
        Table table = Tables.of(schema, Field.of("f", type));
        return Cursors.of(table, new Order(new Attribute.Stored(table.column("f")), descending));
    }
}
