package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Match;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.Schema;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tenants and collections keep their rows apart, whatever they are called. */
public class CollectionsTest extends EngineTest {
    private static final String NAMES = "{ streets { name } }";

    @Override
    protected String model() {
        return TestModels.LETTERS;
    }

    @Test
    void listsAreSortedByName_whateverCameFirst() {
        for (String name : List.of("b", "c", "a")) {
            load(Scope.of(name), name + ".csv", "n\n1\n", LoadOptions.builder());
            chestnut.config().put(TENANT, name, "key", "value");
        }
        load(Scope.of("c"), "a.csv", "n\n1\n", LoadOptions.builder());

        assertThat(chestnut.schemas().list(TENANT)).extracting(Schema::name).containsExactly("a", "b", "c");
        assertThat(chestnut.collections().list(TENANT))
                .extracting(CollectionInfo::id)
                .containsExactly("a", "b", "c");
        assertThat(chestnut.config().types(TENANT)).containsExactly("a", "b", "c");
        assertThat(chestnut.status(TENANT).tables())
                .extracting(table -> table.collection() + "/" + table.schema())
                .containsExactly("a/a", "b/b", "c/a", "c/c");
    }

    @Test
    void deletedCollection_leavesNothing_andOneWithALongerNameStaysWhole() {
        Scope geo = Scope.of("geo");
        Scope old = Scope.of("geo_old");
        store(geo, "LARCH ST");
        store(old, "LARCH ST");
        Table deleted = new Tenants(ports.catalog()).view(TENANT).table("geo", "streets");

        assertThat(chestnut.collections().delete(geo)).isEqualTo(1);
        restart();

        assertThat(chestnut.collections().list(TENANT))
                .extracting(CollectionInfo::id)
                .containsExactly("geo_old");
        assertThat(ports.rows().count(deleted)).isZero();
        assertThat(ports.spelling().count(deleted.id())).isZero();
        assertThat(ports.vectors().count(deleted.vectors())).isZero();
        assertThat(chestnut.search(old, SearchRequest.of("larch street"))
                        .matches()
                        .getFirst()
                        .rows())
                .containsExactly(Map.of("name", "LARCH ST"));
        assertThat(chestnut.nearest(old, new NearestRequest(chestnut.embed(List.of("larch")), "streets", null, 5)))
                .hasSize(1);

        store(geo, "BIRCH ST");
        assertThat(rows(geo, NAMES)).containsExactly(Map.of("name", "BIRCH ST"));
    }

    @Test
    void namesThatLookAlike_neverCollide() {
        List<String> names = List.of("a-b", "a_b", "A_B", "a/b", "a.b", "..", "a\0b", "a'b\"", "色", "街");
        List<Scope> scopes = names.stream()
                .flatMap(name -> Stream.of(new Scope(TENANT, name), new Scope(name, "geo")))
                .toList();
        scopes.forEach(scope -> store(scope, "Street " + scopes.indexOf(scope)));

        assertThat(scopes).allSatisfy(scope -> {
            String own = "Street " + scopes.indexOf(scope);
            assertThat(rows(scope, NAMES)).containsExactly(Map.of("name", own));
            assertThat(chestnut.search(scope, SearchRequest.of("Street")).matches())
                    .extracting(Match::text)
                    .containsExactly(own);
        });
    }

    @Test
    void schemaRows_areDeletedInOneCollection_orEverywhere() {
        store(Scope.of("one"), "LARCH ST");
        store(Scope.of("two"), "BIRCH ST");

        assertThat(chestnut.schemas().deleteRows(Scope.of("one"), "streets")).isEqualTo(1);
        assertThat(rows(Scope.of("one"), NAMES)).isEmpty();
        assertThat(rows(Scope.of("two"), NAMES)).hasSize(1);

        assertThat(chestnut.schemas().delete(TENANT, "streets")).isEqualTo(1);
        assertThat(chestnut.schemas().list(TENANT)).isEmpty();
        assertThat(chestnut.status(TENANT).tables()).isEmpty();
    }

    @Test
    void misspeltCollection_isNotTakenForAnEmptyOne() {
        store(Scope.of("harbour"), "LARCH ST");

        assertThatThrownBy(
                        () -> chestnut.delete(Scope.of("harbor"), "streets", Map.of("name", Map.of("eq", "LARCH ST"))))
                .hasMessageContaining("\"harbour\"");
        assertThatThrownBy(() -> chestnut.collections().delete(Scope.of("harbor")))
                .hasMessageContaining("\"harbour\"");
    }

    private void store(Scope scope, String name) {
        load(
                scope,
                "streets.csv",
                "name\n" + name,
                LoadOptions.builder().indexes(List.of(new IndexDefinition(List.of("name"), true))));
    }
}
