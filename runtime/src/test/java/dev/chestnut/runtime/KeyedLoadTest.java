package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.RowChanges;
import dev.chestnut.api.WriteRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A load or write into a table with a key loses no stored value unasked. */
public class KeyedLoadTest extends OneTableTest {
    private static final String PEOPLE = "id,name,age\n1,Ada,36\n2,Bo,41\n3,Cy,9";

    private void loadPeople() {
        load("t.csv", PEOPLE, keyed().types(Map.of("age", FieldType.INTEGER)));
    }

    @Test
    void aNarrowerFileStops_untilItIsAnUpdateOrAgreedTo() {
        loadPeople();
        String narrow = "id,city\n1,Reno\n4,Waco";

        assertThatThrownBy(() -> load("t.csv", narrow))
                .hasMessageContainingAll("1 stored value of \"name\"", "keys \"1\"", "`update`", "`yes`");
        assertThat(chestnut.schemas().get(TENANT, "t").field("city")).isEmpty();

        load("t.csv", narrow, options().update(true));
        assertThat(table("name city")).containsExactly("Ada,Reno", "Bo,null", "Cy,null", "null,Waco");

        assertThat(load("t.csv", narrow, options().yes(true)).warnings()).anyMatch(told -> told.contains("erases"));
        assertThat(table("name city")).startsWith("null,Reno", "Bo,null");
    }

    @Test
    void aNarrowerFileThatErasesNothingLoads() {
        loadPeople();
        assertThat(load("t.csv", "id,name\n4,Di").rowsAfter()).isEqualTo(4);
    }

    @Test
    void inAnUpdate_anEmptyCellOrANullClears_andAnAbsentKeyKeeps() {
        loadPeople();
        String sparse = "{\"id\": 1, \"age\": null}\n{\"id\": 2, \"name\": \"Bea\"}";

        assertThatThrownBy(() -> load("t.jsonl", sparse)).hasMessageContaining("`update`");
        load("t.jsonl", sparse, options().update(true));
        load("t.csv", "id,name\n3,", options().update(true));

        assertThat(table("name age")).containsExactly("Ada,null", "Bea,41", "null,9");
        assertThat(column("{ t(where: {name: {eq: \"Bo\"}}) { id } }")).isEmpty();
    }

    @Test
    void anUpdateNeedsRequiredFieldsOnlyInNewRows() {
        putSchema(
                "t",
                "{'fields': [{'name': 'id', 'primary_key': true}, {'name': 'name', 'required': true}, {'name': 'age'}]}");
        load("t.csv", PEOPLE);

        load("t.csv", "id,age\n1,37", options().update(true));
        update(List.of(Map.of("id", "2", "age", "42")));

        assertThatThrownBy(() ->
                        load("t.csv", "id,age\n4,1", options().update(true).yes(true)))
                .hasMessageContaining("required \"name\"");
        assertThatThrownBy(() -> update(List.of(Map.of("id", "4", "age", "1")))).hasMessageContaining("required");
        assertThat(table("name age")).containsExactly("Ada,37", "Bo,42", "Cy,9");
    }

    @Test
    void aWriteAsAnUpdateKeepsWhatItLeavesOut() {
        loadPeople();
        Map<String, Object> cleared = new HashMap<>(Map.of("id", 2));
        cleared.put("age", null);

        update(List.of(Map.of("id", 1, "age", 37), cleared, Map.of("id", 1, "name", "Ann"), Map.of("id", 4, "age", 1)));

        assertThat(table("name age")).containsExactly("Ann,37", "Bo,null", "Cy,9", "null,1");
    }

    @Test
    void updatesOfDifferentFieldsAtOnceAllLast() {
        List<String> fields = List.of("a", "b", "c", "d");
        load("t.csv", "id,a,b,c,d\n1,0,0,0,0", keyed());

        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            fields.forEach(field -> threads.execute(() ->
                    IntStream.rangeClosed(1, 10).forEach(n -> update(List.of(Map.of("id", 1, field, n))))));
        }

        assertThat(table("a b c d")).containsExactly("10,10,10,10");
    }

    @Test
    void anUpdateNeedsAKey_andAnAppendChangesNoRow() {
        load("plain.csv", PEOPLE);
        loadPeople();

        assertThatThrownBy(() -> load("plain.csv", PEOPLE, options().update(true)))
                .hasMessageContaining("`key`");
        assertThatThrownBy(() -> chestnut.write(
                        SCOPE,
                        WriteRequest.of("plain", List.of(Map.of("id", 1))).asUpdate()))
                .hasMessageContaining("has none");
        assertThatThrownBy(() ->
                        load("t.csv", PEOPLE.replace("Bo", "Bea"), options().append(true)))
                .hasMessageContaining("changes 1 stored row (keys \"2\")");
        assertThatThrownBy(() -> load("t.csv", PEOPLE, options().append(true).replace(true)))
                .hasMessageContaining("only one");
    }

    @Test
    void aReplacementKeepsAStoredRowWhoseNewLineIsBad() {
        loadPeople();
        load("t.csv", "id,name,age\n4,Di,5");

        LoadReport report = load("t.csv", "id,name,age\n1,Ann,37\n2,Bea,old\n3,Cy,Jr,9\n5,Ed,young", skipping());

        assertThat(table("id name age")).containsExactly("1,Ann,37", "2,Bo,41", "3,Cy,9");
        assertThat(report.warnings()).anyMatch(told -> told.contains("Kept 2 stored rows"));
    }

    @ParameterizedTest
    @ValueSource(strings = {",Bo,41", "2x,y,Bo,41"})
    void aReplacementStopsIfABadLineMayBeThatOfARowItRemoves(String bad) {
        loadPeople();
        String next = PEOPLE.replace("2,Bo,41", bad);

        assertThatThrownBy(() -> load("t.csv", next, skipping()))
                .hasMessageContainingAll("removes 1 stored row (\"2\")", "`yes`");
        assertThat(table("id")).hasSize(3);

        load("t.csv", next, skipping().yes(true));
        assertThat(table("id")).containsExactly("1", "3");
    }

    @Test
    void aTypeThatStoredValuesDoNotFitNeedsAYes() {
        load("t.csv", "id,lot\n1,77-B\n2,8\n3,x", keyed());
        LoadOptions.Builder retype = options().types(Map.of("lot", FieldType.INTEGER));

        assertThatThrownBy(() -> load("t.csv", "id,lot\n3,9", retype))
                .hasMessageContainingAll("1 stored value of \"lot\" (\"77-B\")", "`yes`");

        load("t.csv", "id,lot\n3,9", retype.yes(true));
        assertThat(table("lot")).containsExactly("null", "8", "9");
    }

    @Test
    void aDryRunCountsWhatALoadWouldDo() {
        loadPeople();
        String next = "id,name,age\n1,Al,1\n1,Ada,36.0\n2,Bea,41\n4,Di,5\n4,Di,6";

        assertThat(load("t.csv", next, options().dryRun(true)).rowChanges()).isEqualTo(new RowChanges(1, 1, 1, 0));
        assertThat(load("t.csv", next, options().dryRun(true).replace(true)).rowChanges())
                .isEqualTo(new RowChanges(1, 1, 1, 1));
        assertThat(load("u.csv", next, keyed().dryRun(true)).rowChanges()).isEqualTo(new RowChanges(3, 0, 0, 0));
        LoadReport narrow = load("t.csv", "id,age\n1,36", options().dryRun(true));
        assertThat(narrow.rowChanges()).isEqualTo(new RowChanges(0, 1, 0, 0));
        assertThat(narrow.stops()).singleElement().asString().contains("`update`");
        assertThat(load("t.csv", "id,age\n1,36", options().dryRun(true).update(true))
                        .rowChanges())
                .isEqualTo(new RowChanges(0, 0, 1, 0));
        assertThat(table("name")).containsExactly("Ada", "Bo", "Cy");
    }

    @Test
    void keysThatAreOneNumberStayApart() {
        load("t.csv", "id,v\n1.1,a\n1.2,b\n1.10,c", keyed());
        load("t.csv", "id,v\n1.20,d");

        assertThat(table("id v")).containsExactly("1.1,a", "1.10,c", "1.2,b", "1.20,d");
    }

    @Test
    void aKeyThatIsTheSameNumberAsAStoredOneStopsTheLoad() {
        load("t.csv", "id,v\n1.1,a\n1.2,b", keyed());

        assertThatThrownBy(() -> load("t.csv", "id,v\n1.10,c"))
                .hasMessageContainingAll("1.10 on line 2", "`types: id=string`");

        load("t.csv", "id,v\n1.10,c", options().types(Map.of("id", FieldType.STRING)));
        assertThat(table("id v")).containsExactly("1.1,a", "1.10,c", "1.2,b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"23.06.2031", "23 Jun 2031", "\"1,234,567\"", "9:05 PM"})
    void aKeyThatBecomesTextStillFindsItsRow(String key) {
        load("t.csv", "id,v\n" + key + ",a", keyed());

        load("t.csv", "id,v\n" + key + ",b\nunknown,c");
        assertThat(table("v")).containsExactly("b", "c");

        restart();
        load("t.csv", "id,v\n" + key + ",d");
        assertThat(table("v")).containsExactly("d", "c");
    }

    @Test
    void aCodeIsNotTakenForAStoredNumber() {
        load("t.csv", "id,v\n7,a", keyed());
        load("t.csv", "id,v\n007,b");

        assertThat(table("id v")).containsExactly("7,a", "007,b");
    }

    private void update(List<? extends Map<String, ?>> rows) {
        chestnut.write(SCOPE, WriteRequest.of("t", rows).asUpdate());
    }

    private static LoadOptions.Builder keyed() {
        return options().key(List.of("id"));
    }

    private static LoadOptions.Builder skipping() {
        return options().replace(true).skipBadRows(true);
    }
}
