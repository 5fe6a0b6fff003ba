package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.CheckReport;
import dev.chestnut.api.GraphQlNames;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.api.QueryResult;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.core.schema.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How references are declared, and what becomes of them. {@link SqliteComparisonTest} checks the answers of queries. */
public class RelationsTest extends EngineTest {
    private static final String PORTS = "code,name\nAAA,Alder Field\nBBB,Birch Harbour\nCCC,Cedar Point\nDDD,Dock\n";
    private static final String TRIPS = "origin,seats\nAAA,1\nBBB,2\nAAA,3\nZZZ,4\n,5\nCCC,6\nDDD,7\n";
    private static final String ORIGINS = "{ trips(limit: 4) { origin_row { name } } }";
    private static final String NAMES =
            "[{'origin_row':{'name':'Alder Field'}},{'origin_row':{'name':'Birch Harbour'}},"
                    + "{'origin_row':{'name':'Alder Field'}},{'origin_row':null}]";

    @BeforeEach
    protected void loadPorts() {
        load("ports.csv", PORTS, LoadOptions.builder().key(List.of("code")));
    }

    @Test
    protected void loadSuggestsAReferenceAndAddsItWithoutChangingRows() {
        assertThat(load("trips.csv", TRIPS).warnings())
                .containsExactly(
                        "\"origin\" seems to hold the key of \"ports\". `references: origin=ports` lets queries follow it.");
        assertThat(Replies.error(query(ORIGINS))).contains("no field \"origin_row\"");

        assertThat(loadTrips().rowsAfter()).isEqualTo(7);
        restart();
        assertThat(json(ORIGINS)).isEqualTo(NAMES);

        load("trips.csv", TRIPS, LoadOptions.builder().replace(true));
        assertThat(json(ORIGINS)).isEqualTo(NAMES);
    }

    @Test
    protected void numbersAreSuggestedOnlyUnderAFittingName() {
        load("customers.csv", "id\n1\n2\n3\n", LoadOptions.builder().key(List.of("id")));

        assertThat(load("orders.csv", "customer_id,quantity\n1,3\n2,2\n3,1\n").warnings())
                .singleElement()
                .asString()
                .contains("customer_id=customers");
    }

    @Test
    protected void loadRefusesAReferenceThatLeadsNowhere() {
        assertThatThrownBy(() -> load("trips.csv", TRIPS, referencing("origin", "port")))
                .hasMessageContaining("Did you mean \"ports\"");
        assertThatThrownBy(() -> load("trips.csv", TRIPS, referencing("orign", "ports")))
                .hasMessageContaining("\"origin\"");
        assertThatThrownBy(() -> load("trips.csv", TRIPS, referencing("origin", "trips")))
                .hasMessageContaining("key is one field");
    }

    @Test
    protected void aPutIsFollowedBeforeItsIndexIsFilled() {
        load(
                "trips.csv",
                "origin,seats\nAAA,1\nAAA,3\n",
                LoadOptions.builder().indexes(List.of(new IndexDefinition(List.of("seats"), true))));
        putSchema(
                "trips",
                "{'fields': [{'name': 'origin', 'references': 'ports'}, {'name': 'seats', 'type': 'integer'}]}");

        assertThat(json("{ ports(limit: 2) { trips_by_origin { seats } } }"))
                .isEqualTo("[{'trips_by_origin':[{'seats':1},{'seats':3}]},{'trips_by_origin':[]}]");
    }

    @Test
    protected void aPutWarnsOfAReferenceThatLeadsNowhereYet() {
        String json = "{\"fields\": [{\"name\": \"origin\", \"references\": \"port\"}]}";

        assertThat(chestnut.schemas()
                        .put(TENANT, SchemaRequest.of("trips", json))
                        .warnings())
                .containsExactly(
                        "Queries can't follow \"origin\" until there is a schema \"port\". Did you mean \"ports\"?");
    }

    @Test
    protected void renamesOfEitherEndKeepTheRelation() {
        loadTrips();
        putSchema(
                "ports", "{'fields': [{'name': 'id', 'renamed_from': 'code', 'primary_key': true}, {'name': 'name'}]}");
        putSchema(
                "trips",
                "{'fields': [{'name': 'start', 'renamed_from': 'origin', 'references': 'ports'}, {'name': 'seats'}]}");

        assertThat(json("{ ports(limit: 1) { trips_by_start(limit: 1) { start_row { id } } } }"))
                .isEqualTo("[{'trips_by_start':[{'start_row':{'id':'AAA'}}]}]");
    }

    @Test
    protected void checkCountsDanglingReferencesThroughDeletions() {
        loadTrips();
        assertThat(dangling()).isEqualTo(Map.of("origin", 1L));

        chestnut.schemas().deleteRows(SCOPE, "ports");
        assertThat(json("{ trips(limit: 1) { origin_row { name } } }")).isEqualTo("[{'origin_row':null}]");
        assertThat(dangling()).isEqualTo(Map.of("origin", 6L));

        chestnut.schemas().delete(TENANT, "ports");
        assertThat(Replies.error(query(ORIGINS))).contains("no field \"origin_row\"");
        assertThat(dangling()).isEqualTo(Map.of("origin", 6L));

        loadPorts();
        assertThat(json(ORIGINS)).isEqualTo(NAMES);

        chestnut.schemas().deleteRows(SCOPE, "trips");
        assertThat(json("{ ports(limit: 1) { trips_by_origin { seats } } }")).isEqualTo("[{'trips_by_origin':[]}]");
        chestnut.schemas().delete(TENANT, "trips");
        assertThat(Replies.error(query("{ ports { trips_by_origin { seats } } }")))
                .contains("no field");
    }

    @Test
    protected void aValueAndAKeyOfDifferentTypesMeetByTheirText() {
        load("rooms.csv", "no\n7\n8\n", LoadOptions.builder().key(List.of("no")));
        load("stays.csv", "room\n7\n007\nlobby\n", referencing("room", "rooms"));

        assertThat(json("{ stays { room_row { no } } }"))
                .isEqualTo("[{'room_row':{'no':7}},{'room_row':null},{'room_row':null}]");
        assertThat(json("{ rooms(limit: 1) { stays_by_room { room } } }"))
                .isEqualTo("[{'stays_by_room':[{'room':'7'}]}]");
    }

    @Test
    protected void aFieldKeepsTheNameThatARelationWouldHave() {
        load("trips.csv", "origin,origin_row\nAAA,5\n", referencing("origin", "ports"));

        assertThat(json("{ trips { origin_row origin_row_2 { code } } }"))
                .isEqualTo("[{'origin_row':5,'origin_row_2':{'code':'AAA'}}]");
        assertThat(chestnut.graphQlNames(TENANT).getLast().references())
                .containsExactly(new GraphQlNames.Reference("origin", "ports", "origin_row_2", "trips_by_origin"));
    }

    @Test
    protected void eachReferencedRowIsReadOnceForAPage() {
        loadTrips();

        assertThat(Replies.report(query("{ trips { origin_row { name } } }"))).containsEntry("rows_read", 7L + 4);
    }

    @Test
    protected void referencingRowsAreReadOnceForAPage_withOrWithoutAnIndex() {
        String lists =
                "{ ports { trips_by_origin(order_by: \"seats\", direction: DESC) { seats origin_row { code } } } }";
        load("trips.csv", TRIPS, LoadOptions.builder().indexes(List.of(new IndexDefinition(List.of("seats"), true))));
        putSchema(
                "trips",
                "{'fields': [{'name': 'origin', 'references': 'ports'}, {'name': 'seats', 'type': 'integer'}]}");
        String unindexed = json(lists);
        assertThat(unindexed).startsWith("[{'trips_by_origin':[{'seats':3,'origin_row':{'code':'AAA'}},{'seats':1,");
        assertThat(Replies.report(query(lists))).containsEntry("rows_read", 4L + 7 + 4);

        chestnut.catchUp(SCOPE, CatchUpRequest.ALL, Progress.NONE);

        assertThat(json(lists)).isEqualTo(unindexed);
        assertThat(Replies.report(query(lists))).containsEntry("rows_read", 4L + 5 + 4);
    }

    @Test
    protected void referencingRowsAreReadNoFurtherThanTheLimit() {
        load("rides.csv", "origin\n" + "AAA\nBBB\n".repeat(200), referencing("origin", "ports"));

        assertThat(Replies.report(query("{ ports { rides_by_origin(limit: 2) { origin } } }")))
                .containsEntry("rows_read", 4L + 3 + 3);
    }

    @Test
    protected void referencingRowsTooLargeToHoldTogetherAreAllListed() {
        StringBuilder trips = new StringBuilder("origin,n,note\n");
        List<String> origins = List.of("AAA", "BBB", "BBB", "BBB", "CCC", "DDD");
        for (int n = 0; n < 60; n++) {
            trips.append("%s,%s,%s\n".formatted(origins.get(n % 6), n, "x".repeat(150_000)));
        }
        load("trips.csv", trips.toString(), referencing("origin", "ports"));

        List<Map<String, Object>> ports = rows("{ ports { code trips_by_origin { n note origin_row { code } } } }");

        assertThat(ports)
                .hasSize(4)
                .allSatisfy(port -> assertThat((List<?>) port.get("trips_by_origin"))
                        .allMatch(trip -> Map.of("code", port.get("code")).equals(((Map<?, ?>) trip).get("origin_row")))
                        .<Object>map(trip -> ((Map<?, ?>) trip).get("n"))
                        .isEqualTo(IntStream.range(0, 60)
                                .filter(n -> origins.get(n % 6).equals(port.get("code")))
                                .boxed()
                                .toList()));
    }

    @Test
    protected void referencingRowsComeBestFirstUnderMatches() {
        load(
                "trips.csv",
                "origin,goal\nAAA,Old Harbour Road East\nBBB,Mill\nAAA,Harbour Road\nCCC,Harbour Road\n",
                referencing("origin", "ports"));

        assertThat(
                        json(
                                "{ ports(limit: 3) { t: trips_by_origin(where: {goal: {matches: \"harbour road\"}}) { goal } } }"))
                .isEqualTo("[{'t':[{'goal':'Harbour Road'},{'goal':'Old Harbour Road East'}]},{'t':[]},"
                        + "{'t':[{'goal':'Harbour Road'}]}]");
    }

    @Test
    protected void matchesAndNearestValuesReachThroughARelation() {
        loadTrips();

        assertThat(column("{ trips(where: {origin_row: {name: {matches: \"alder feild\"}}}) { seats } }"))
                .containsExactly(1, 3);
        QueryResult partly =
                query("{ trips(where: {origin_row: {name: {in: [\"Dock\", \"Birch Harbor\"]}}}) { seats } }");
        assertThat(Replies.column(partly, "seats")).containsExactly(7);
        assertThat(Replies.warnings(partly))
                .containsExactly(
                        "No row of \"ports\" has name equal to \"Birch Harbor\". Nearest stored: \"Birch Harbour\".");
    }

    @Test
    protected void aTextThatNoRowHoldsIsNamedWhereverItStands() {
        load("trips.csv", "origin,ship\nAAA,Sea Otter\nAAA,McKay's DELIGHT\n", referencing("origin", "ports"));
        String hint = "No row of \"trips\" has ship equal to \"sea oter\". Nearest stored: \"Sea Otter\"";

        for (String field : List.of(
                "trips(where: {or: [{ship: {eq: 'Sea Otter'}}, {ship: {eq: 'sea oter'}}]}) { ship }",
                "trips(where: {ship: {not: 'sea oter'}}) { ship }",
                "trips_aggregate(where: {not: {ship: {in: ['sea oter']}}}) { count }",
                "trips(where: {ship: {in: ['SEA OTTER', 'SEA OTER'], ignore_case: true}}) { ship }",
                "ports { trips_by_origin(where: {ship: {eq: 'sea oter'}}) { ship } }")) {
            assertThat(Replies.warnings(query("{ " + field.replace('\'', '"') + " }")))
                    .as(field)
                    .singleElement()
                    .asString()
                    .startsWith(hint);
        }
        assertThat(Replies.warnings(query("{ trips(where: {ship: {not_in: [\"qqzz\"]}}) { ship } }")))
                .containsExactly("No row of \"trips\" has ship equal to \"qqzz\".");
        assertThat(Replies.warnings(
                        query("{ trips(where: {ship: {not: \"mckay's delight\", ignore_case: true}}) { ship } }")))
                .isEmpty();
    }

    @Test
    protected void nestedListsCountTowardsTheLimitOnAResult() {
        load("trips.csv", "origin\nAAA\n" + "BBB\n".repeat(120), referencing("origin", "ports"));
        String nested = "trips_by_origin { origin_row { ".repeat(8) + "code" + " } }".repeat(8);

        QueryResult cut = query("{ ports { code " + nested + " } }");

        assertThat(Replies.column(cut, "code")).containsExactly("AAA");
        assertThat(Replies.warnings(cut))
                .anyMatch(warning -> warning.contains("\"ports\" was cut after 1 rows by the limit on a result"));
        assertThat(Replies.error(query("{ ports(where: {code: {eq: \"BBB\"}}) { " + nested + " } }")))
                .startsWith("limit_exceeded");
        assertThat(Replies.warnings(query("{ ports { trips_by_origin { origin } } }")))
                .singleElement()
                .asString()
                .contains("\"trips_by_origin\" was cut at the default limit");
    }

    @Test
    protected void mistakesSayWhatToWrite() {
        loadTrips();
        String cursor = (String) column("{ trips(order_by: \"origin\", then_by: {field: \"seats\"}) { _cursor } }")
                .getFirst();

        assertThat(Replies.error(query("{ trips(order_by: \"origin.name\") { seats } }")))
                .contains("Did you mean \"origin_row.name\"?");
        assertThat(Replies.error(query("{ trips(then_by: [{field: \"seats\"}]) { seats } }")))
                .contains("as order_by");
        assertThat(Replies.error(query("{ trips(order_by: \"origin\", then_by: [\"seats\"]) { seats } }")))
                .contains("then_by: [{field:");
        assertThat(Replies.error(query("{ trips(order_by: \"origin\", after: \"" + cursor + "\") { seats } }")))
                .contains("another schema or order");
    }

    @Test
    protected void ignoreCaseFoldsBeyondAsciiAndNeverWidensADelete() {
        load("words.csv", "word,n\nStraße,1\nΟΔΟΣ,2\nÉCOLE,3\necole,4\n");

        assertThat(column(
                        "{ words(where: {word: {in: [\"STRASSE\", \"οδος\", \"école\"], ignore_case: true}}) { n } }"))
                .containsExactly(1, 2, 3);
        assertThatThrownBy(() -> chestnut.delete(SCOPE, "words", Map.of("word", Map.of("ignore_case", true))))
                .hasMessageContaining("needs an operator");
        assertThat(chestnut.delete(SCOPE, "words", Map.of("word", Map.of("eq", "ECOLE", "ignore_case", true))))
                .isEqualTo(1);
    }

    private LoadReport loadTrips() {
        return load("trips.csv", TRIPS, referencing("origin", "ports"));
    }

    private static LoadOptions.Builder referencing(String field, String schema) {
        return LoadOptions.builder().references(Map.of(field, schema));
    }

    private Map<String, Long> dangling() {
        CheckReport report = chestnut.check(TENANT, Progress.NONE);
        assertThat(report.clean()).isTrue();
        return report.tables().getLast().dangling();
    }

    private String json(String graphQl) {
        return Json.write(rows(graphQl)).replace('"', '\'');
    }
}
