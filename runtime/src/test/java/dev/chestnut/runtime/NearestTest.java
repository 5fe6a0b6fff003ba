package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.Match;
import dev.chestnut.api.NearestRequest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Searches by the caller's vectors, over one table or all of a collection's. */
class NearestTest extends EngineTest {
    @Override
    protected String model() {
        return TestModels.LETTERS;
    }

    @BeforeEach
    void twoTables() {
        putSchema("desks", "{'fields': [{'name': 'name', 'indexed': true}]}");
        putSchema("trees", "{'fields': [{'name': 'kind', 'indexed': true}]}");
        write("desks", List.of(Map.of("name", "oak desk"), Map.of("name", "pine bin")));
        write("trees", List.of(Map.of("kind", "oak"), Map.of("kind", "pine")));
    }

    @Test
    void everySchema_givesEachVectorItsBestOfAllTables() {
        assertThat(nearest(NearestRequest.EVERY_SCHEMA, null, "oak", "pine"))
                .containsExactly("oak", "oak desk", "pine", "pine bin");
        assertThat(nearest(NearestRequest.EVERY_SCHEMA, "kind", "oak")).containsExactly("oak", "pine");
    }

    @Test
    void everySchema_refusesTablesOfDifferentModels() {
        restartWith(TestModels.OTHER_LETTERS);
        putSchema("lamps", "{'fields': [{'name': 'name', 'indexed': true}]}");
        write("lamps", List.of(Map.of("name", "oak lamp")));

        assertThatThrownBy(() -> nearest(NearestRequest.EVERY_SCHEMA, null, "oak"))
                .hasMessageContaining("different models");
    }

    @Test
    void aModelThatHasChanged_isNotComparedWithItsOldVectors() {
        models.revision = "2";
        restart();

        assertThatThrownBy(() -> nearest("trees", null, "oak")).hasMessageContaining("chestnut embed");
        catchUp();
        assertThat(nearest("trees", null, "oak")).startsWith("oak");
    }

    private List<String> nearest(String schema, String index, String... texts) {
        return chestnut.nearest(SCOPE, new NearestRequest(chestnut.embed(List.of(texts)), schema, index, 2)).stream()
                .map(Match::text)
                .toList();
    }
}
