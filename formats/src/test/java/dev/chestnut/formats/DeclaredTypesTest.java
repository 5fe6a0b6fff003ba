package dev.chestnut.formats;

import static dev.chestnut.formats.Loaded.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.LoadOptions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class DeclaredTypesTest {
    private static final String ROWS = """
            {"@columns": [{"name": "Id", "type": "integer"}, {"name": "zip", "type": "string"}, \
            {"name": "phone", "type": "integer"}, {"name": "price", "type": "float"}, {"name": "day", "type": "date"}, \
            {"name": "gone", "type": "timestamp"}, {"name": "loose"}], "@key": ["Id"]}
            [1, "10001", 4155550142, 5, "0001-01-01", null, "2031-06-23"]
            [2, "10002", 4155550143, 6, null, null, null]
            """;

    @Test
    void declaredTypesAndKey_areTaken() {
        Loaded loaded = Loaded.of("t.jsonl", ROWS);

        assertThat(loaded.types()).containsExactly("integer", "string", "long", "float", "date", "timestamp", "date");
        assertThat(loaded.report().schema().key()).containsExactly("id");
        assertThat(loaded.rows().getFirst())
                .isEqualTo(row("1", "10001", "4155550142", "5", "0001-01-01", null, "2031-06-23"));
        assertThat(loaded.warnings()).isEmpty();
    }

    @Test
    void options_comeBeforeThem() {
        Loaded loaded =
                Loaded.of("t", ROWS, LoadOptions.builder().key(List.of("zip")).types(Map.of("zip", FieldType.INTEGER)));

        assertThat(loaded.types().get(1)).isEqualTo("integer");
        assertThat(loaded.report().schema().key()).containsExactly("zip");
    }

    @Test
    void aValueThatItsTypeCannotHold_isKeptAsText() {
        Loaded loaded = Loaded.of("t.jsonl", ROWS + "[3, null, null, \"Infinity\", null, null, null]");

        assertThat(loaded.column(3)).containsExactly("5", "6", "Infinity");
        assertThat(loaded.warnings()).contains("\"price\" is text", "Infinity");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[3]", "{}", "[3, null", "[3, [], 1, 1, 1, 1, 1]"})
    void aBrokenLine_refusesTheFile(String line) {
        assertThat(Loaded.refusal("t.jsonl", ROWS + line)).hasMessageStartingWith("t.jsonl: line 4 ");
    }
}
