package dev.chestnut.runtime;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Phones and codes in tables that are large, or were made when they were typed, indexed and embedded otherwise. */
class IdentifiersTest extends EngineTest {
    private static final LoadOptions.Builder NO_WAIT = LoadOptions.builder().waitForVectors(false);

    @Override
    protected String model() {
        return TestModels.LETTERS;
    }

    @Test
    void aLongBacklog_countsEachWordedValueOnce() {
        String rows = IntStream.range(0, 11_000)
                .mapToObj(n -> "Depot " + n % 700 + ",212-555-" + (10_000 + n))
                .collect(joining("\n", "depot,phone\n", ""));

        assertThat(load("calls.csv", rows, NO_WAIT).vectorsOwed()).isEqualTo(700);
        assertThat(load("calls.csv", "depot,phone\nDepot 1,555-0177\nElm Yard,555-0178", NO_WAIT)
                        .vectorsOwed())
                .isEqualTo(701);
        assertThat(catchUp().vectorsAdded()).isEqualTo(701);
        assertThat(load("calls.csv", "depot,phone\nDepot 1,555-0179", NO_WAIT).vectorsOwed())
                .isZero();
        assertThat(search("elm yard").warnings()).isEmpty();
    }

    @Test
    void aStoredVectorOfACode_isNoFault_hidesNoPendingOne_andGoesWithItsRow() {
        load("parts.csv", "sku,name\nKX-4410,Brass Elbow", LoadOptions.builder().key(List.of("sku")));
        Table table = new Tenants(ports.catalog()).view(TENANT).table(SCOPE.collection(), "parts");
        IndexValue code = new IndexValue(table.fuzzyIndexes().getFirst().storage(), List.of("KX-4410"));
        ports.vectors().add(table.vectors(), List.of(new VectorIndex.Entry(code, TestModels.letters("KX-4410", 16))));
        ports.vectors().flush(table.vectors());

        assertThat(chestnut.check(TENANT, Progress.NONE).clean()).isTrue();
        assertThat(load("parts.csv", "sku,name\nKX-4411,Copper Pipe", NO_WAIT).vectorsOwed())
                .isEqualTo(1);
        catchUp();
        assertThat(ports.vectors().count(table.vectors())).isEqualTo(3);

        chestnut.delete(SCOPE, "parts", Map.of("sku", Map.of("eq", "KX-4410")));
        assertThat(ports.vectors().count(table.vectors())).isEqualTo(1);
    }

    @Test
    void phonesStoredAsNumbers_stayNumbers_untilOneWouldLoseItsPlus() {
        IndexDefinition onName = new IndexDefinition(List.of("name"), true);
        load(
                "people.csv",
                "name,phone\nAda,2125550177",
                LoadOptions.builder().types(Map.of("phone", FieldType.LONG)).indexes(List.of(onName)));

        LoadReport more = load(
                "people.csv", "name,phone\nBo,2125550178", LoadOptions.builder().forget(true));
        assertThat(more.changes()).isEmpty();
        assertThat(more.schema().indexes()).containsExactly(onName);

        load("people.csv", "name,phone\nCy,+12125550179");
        assertThat(column("{ people { phone } }")).containsExactly("2125550177", "2125550178", "+12125550179");
    }
}
