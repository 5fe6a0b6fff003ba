package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No kind of deletion takes more rows than its caller agreed to. */
public class DeletionLimitTest extends EngineTest {

    @ParameterizedTest
    @ValueSource(strings = {"filter", "table", "schema", "collection"})
    void aRowWrittenSinceTheCount_stopsTheDeletion(String kind) {
        LongUnaryOperator delete = maxRows -> switch (kind) {
            case "filter" -> chestnut.delete(SCOPE, "shops", Map.of("city", Map.of("eq", "Oslo")), maxRows);
            case "table" -> chestnut.schemas().deleteRows(SCOPE, "shops", maxRows);
            case "schema" -> chestnut.schemas().delete(TENANT, "shops", maxRows);
            default -> chestnut.collections().delete(SCOPE, maxRows);
        };
        load("shops.csv", "name,city\nElm,Oslo\nOak,Oslo");
        write("shops", List.of(Map.of("name", "Ash", "city", "Oslo")));

        assertThatExceptionOfType(ChestnutException.class)
                .isThrownBy(() -> delete.applyAsLong(2))
                .withMessageContainingAll("Nothing was deleted", "3", "2")
                .returns(ErrorCode.CONFLICT, ChestnutException::code);
        assertThatExceptionOfType(ChestnutException.class)
                .isThrownBy(() -> delete.applyAsLong(-1))
                .returns(ErrorCode.INVALID_REQUEST, ChestnutException::code);
        write("shops", List.of(Map.of("name", "Yew", "city", "Oslo")));
        assertThat(column("{ shops { name } }")).containsExactly("Elm", "Oak", "Ash", "Yew");

        assertThat(delete.applyAsLong(4)).isEqualTo(4);
        assertThat(chestnut.status(TENANT).tables()).allMatch(table -> table.rows() == 0);
    }
}
