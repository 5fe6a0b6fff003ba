package dev.chestnut.runtime;

import static dev.chestnut.runtime.Replies.error;
import static dev.chestnut.runtime.Replies.report;
import static dev.chestnut.runtime.Replies.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.api.Scope;
import dev.chestnut.core.schema.Json;
import graphql.introspection.IntrospectionQuery;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What a reply holds: values, names, warnings and errors. */
public class GraphQlTest extends EngineTest {

    @Test
    void largeWholeNumberKeepsItsDigitsAndFindsItsRow() {
        load("t.csv", "id\n9007199254740995\n9007199254740996\n");

        assertThat(column("{ t { id } }")).containsExactly("9007199254740995", "9007199254740996");
        assertThat(column("{ t(where: {id: {eq: \"9007199254740995\"}}) { id } }"))
                .containsExactly("9007199254740995");
        assertThat(column("{ t(where: {id: {eq: 9007199254740995}}) { id } }")).containsExactly("9007199254740995");
        assertThat(Replies.column(
                        ask(
                                "query($id: BigInt) { t(where: {id: {eq: $id}}) { id } }",
                                Map.of("id", "9007199254740995")),
                        "id"))
                .containsExactly("9007199254740995");
        assertThat(data("{ t_aggregate { sum { id } avg { id } } }"))
                .isEqualTo("{'t_aggregate':[{'sum':{'id':'18014398509481991'},'avg':{'id':9007199254740995.5}}]}");
    }

    @Test
    void decimalCommasSumExactly() {
        load("parts.csv", "part;cost\nhinge;1.234,50\npin;0,75\n");

        assertThat(rows("{ parts_aggregate { sum { cost } } }"))
                .containsExactly(Map.of("sum", Map.of("cost", new BigDecimal("1235.25"))));
    }

    @Test
    void equalityIsOfTheWholeValueInDeletesToo() {
        load("bills.csv", "state\nPaid\nNot Paid\nPaid late\n");

        assertThat(column("{ bills(where: {state: {eq: \"Paid\"}}) { state } }"))
                .containsExactly("Paid");
        assertThat(chestnut.delete(SCOPE, "bills", Map.of("state", Map.of("eq", "Paid"))))
                .isOne();
        assertThat(column("{ bills { state } }")).containsExactly("Not Paid", "Paid late");
    }

    @Test
    void nullOperandIsIgnoredByAQueryAndRefusedByADelete() {
        load("bills.csv", "state\nPaid\nNot Paid\n");

        QueryResult result = query("{ bills(where: {state: {eq: null}}) { state } }");
        assertThat(Replies.rows(result)).hasSize(2);
        assertThat(warnings(result)).singleElement().asString().contains("is_null");
        assertThat(rows("query($s: String) { bills(where: {state: {eq: $s}}) { state } }"))
                .hasSize(2);

        assertThatThrownBy(() -> chestnut.delete(SCOPE, "bills", Map.of("state", Collections.singletonMap("eq", null))))
                .hasMessageContaining("is_null");
        assertThatThrownBy(() -> chestnut.delete(SCOPE, "bills", Map.of("state", Map.of("matches", "paid"))))
                .hasMessageContaining("only exact conditions");
        assertThat(rows("{ bills { state } }")).hasSize(2);
    }

    @Test
    void conditionThatIsLeftOutByMistakeIsWarnedOf() {
        load("bills.csv", "state\nPaid\nNot Paid\n");
        String byState = "query($s: String) { bills(where: {state: {eq: $s}}) { state } }";

        assertThat(warnings(ask(byState, Map.of("s", "Paid")))).isEmpty();
        assertThat(warnings(ask(byState, Map.of("state", "Paid"))))
                .singleElement()
                .asString()
                .contains("\"state\" was ignored");
        assertThat(warnings(query("{ bills(where: {state: null}) { state } }")))
                .singleElement()
                .asString()
                .contains("is_null");
    }

    @Test
    void sortExpressionIsShownHowToSort() {
        load("bills.csv", "state,item_desc\nPaid,b\nDue,a\n");

        assertThat(List.of("state desc", "-state", "state,item_desc", "state_DESC"))
                .allSatisfy(by -> assertThat(error(query("{ bills(order_by: \"%s\") { state } }".formatted(by))))
                        .contains("direction: DESC"));
        assertThat(column("{ bills(order_by: \"item_desc\") { state } }")).containsExactly("Due", "Paid");
    }

    @Test
    void rowsWithNoValueCanBeSelectedAndEmptyTextIsAValue() {
        load("t.jsonl", """
                {"id":1,"bay":"N"}
                {"id":2,"bay":null}
                {"id":3}
                {"id":4,"bay":""}
                """);

        assertThat(column("{ t(where: {bay: {is_null: true}}) { id } }")).containsExactly(2, 3);
        assertThat(column("{ t(where: {bay: {is_null: false}}) { id } }")).containsExactly(1, 4);
        assertThat(column("{ t(where: {not: {bay: {is_null: true}}}) { id } }")).containsExactly(1, 4);
        assertThat(column("{ t(where: {bay: {eq: \"\"}}) { id } }")).containsExactly(4);
        assertThat(column("{ t(where: {bay: {not: \"N\"}}) { id } }")).containsExactly(4);
        assertThat(column("{ t(order_by: \"bay\") { id } }")).containsExactly(4, 1, 2, 3);
        assertThat(column("{ t(order_by: \"bay\", direction: DESC) { id } }")).containsExactly(1, 4, 3, 2);
    }

    @Test
    void guessedCaseGetsTheNearestValueAndGuessedNameTheNearestField() {
        load("t.csv", "finish\nMATTE BLACK\n");

        QueryResult missed = query("{ t(where: {finish: {eq: \"Matte black\"}}) { finish } }");
        assertThat(Replies.rows(missed)).isEmpty();
        assertThat(report(missed))
                .containsEntry(
                        "nearest",
                        List.of(Map.of("field", "finish", "given", "Matte black", "values", List.of("MATTE BLACK"))));
        assertThat(warnings(missed)).singleElement().asString().contains("\"MATTE BLACK\"");

        assertThat(error(query("{ t(where: {finnish: {eq: \"MATTE BLACK\"}}) { finish } }")))
                .isEqualTo("invalid_request: \"t\" has no field \"finnish\". Did you mean \"finish\"?");
        assertThat(error(query("{ t(order_by: \"finnish\") { finish } }"))).endsWith("Did you mean \"finish\"?");
    }

    @Test
    void exactIndexNamesTheValueInAnotherCase() {
        putSchema("t", "{'fields': [{'name': 'state', 'type': 'string'}], 'query-indexes': ['state']}");
        write("t", List.of(Map.of("state", "TX"), Map.of("state", "New York")));

        assertThat(warnings(query("{ t(where: {state: {in: [\"tx\", \"NEW YORK \", \"Ohio\"]}}) { state } }")))
                .containsExactly(
                        "No row of \"t\" has state equal to \"NEW YORK \". Nearest stored: \"New York\".",
                        "No row of \"t\" has state equal to \"tx\". Nearest stored: \"TX\".");
    }

    @Test
    void everyIdFindsItsRow() {
        String rows = "a,b\n7,x\n07,\"x\"\",y\"\n-7,[1]\n";
        load("keyless.csv", rows);
        load("single.csv", rows, LoadOptions.builder().key(List.of("b")));
        load("composite.csv", rows, LoadOptions.builder().key(List.of("a", "b")));

        for (String table : List.of("keyless", "single", "composite")) {
            String byId = "query($id: String) { %s(where: {_id: {eq: $id}}) { _id a b } }".formatted(table);
            assertThat(rows("{ %s { _id a b } }".formatted(table)))
                    .hasSize(3)
                    .allSatisfy(row -> assertThat(Replies.rows(ask(byId, Map.of("id", row.get("_id")))))
                            .containsExactly(row));
            for (String other : List.of("", "[", "null", "[null,{}]", "[\"7\"]")) {
                assertThat(Replies.rows(ask(byId, Map.of("id", other)))).isEmpty();
            }
        }
    }

    @Test
    void trustGraphsQueriesKeepTheirMeaning() {
        putSchema("road_Links", """
                {'fields': [{'name': 'ID', 'type': 'string', 'primary_key': true}, {'name': 'name', 'type': 'string'},
                            {'name': 'lanes', 'type': 'integer'}, {'name': 'km', 'type': 'float'}]}""");
        write(
                "road_Links",
                List.of(
                        Map.of("ID", "a", "name", "ELM CT", "lanes", "10", "km", "1.50"),
                        Map.of("ID", "b", "name", "Elm Row", "lanes", "9", "km", "0.25"),
                        Map.of("ID", "c")));
        String typed = """
                query Links($where: Road_linksFilter, $direction: SortDirection, $limit: Int = 100) {
                  road_Links(where: $where, order_by: "lanes", direction: $direction, limit: $limit) { ...Link }
                }
                fragment Link on Road_linksType { ID }""";
        Function<Map<String, ?>, List<Object>> ids = variables -> Replies.column(ask(typed, variables), "ID");

        assertThat(ids.apply(Map.of())).containsExactly("b", "a", "c");
        assertThat(ids.apply(Map.of("direction", "DESC", "limit", 1))).containsExactly("a");
        assertThat(ids.apply(Map.of("where", Map.of("km", Map.of("eq", 1.5))))).containsExactly("a");
        assertThat(ids.apply(Map.of("where", Map.of("lanes", Map.of("not_in", List.of(10))))))
                .containsExactly("b");
        assertThat(ids.apply(Map.of("where", Map.of("lanes", Map.of("gt", 2), "km", Map.of("lte", 1)))))
                .containsExactly("b");
        assertThat(ids.apply(Map.of("where", Map.of("name", Map.of("contains", "ELM")))))
                .containsExactly("a");
        assertThat(ids.apply(Map.of("where", Map.of("name", Map.of("not", "ELM CT")))))
                .containsExactly("b");
        assertThat(Replies.column(
                        ask(
                                "query($s: StringFilter, $i: IntFilter, $f: FloatFilter) { road_Links(where: {name: $s, lanes: $i, km: $f}) { ID } }",
                                Map.of("s", Map.of("endsWith", "Row"))),
                        "ID"))
                .containsExactly("b");
    }

    @Test
    void valueThatExistsIsNotBlamedForAnEmptyResult() {
        load("t.csv", "finish,size\nMATTE BLACK,1\nMATTE BLANK,2\n");

        assertThat(report(query("{ t(where: {finish: {eq: \"MATTE BLACK\"}, size: {eq: 2}}) { size } }")))
                .containsEntry("returned", 0)
                .doesNotContainKey("nearest");
    }

    @Test
    void aliasesFragmentsDirectivesAndIntrospectionMix() {
        load(
                SCOPE,
                "t.csv",
                "code,n\nK1,5\n",
                LoadOptions.builder().key(List.of("code")).source("urn:a"));

        assertThat(data("""
                        query($more: Boolean = false) {
                          __typename
                          first: t { ...Row n @include(if: $more) }
                          __type(name: "TType") { kind }
                          skipped: t @skip(if: true) { n }
                          first: t { ... on TType { __typename _source _score } }
                        }
                        fragment Row on TType { key: _id code }"""))
                .isEqualTo("{'__typename':'Query','first':[{'key':'K1','code':'K1','__typename':'TType',"
                        + "'_source':'urn:a','_score':null}],'__type':{'kind':'OBJECT'}}");
        assertThat(data(IntrospectionQuery.INTROSPECTION_QUERY)).contains("'name':'TFilter'", "'name':'BigInt'");
    }

    @Test
    void awkwardNamesAreQueryableAndBreakNothing() {
        putSchema("road-links", """
                {'fields': [{'name': 'or', 'type': 'string'}, {'name': '_id', 'type': 'string'},
                            {'name': '__x', 'type': 'integer'}, {'name': 'max speed', 'type': 'integer'}]}""");
        putSchema("string", "{'fields': [{'name': 'a', 'type': 'string'}]}");
        write("road-links", List.of(Map.of("or", "x", "_id", "mine", "__x", 1, "max speed", 50)));
        write("string", List.of(Map.of("a", "b")));

        assertThat(data("""
                        { road_links(where: {or_: {eq: "x"}, or: [{_id: {eq: "mine"}}]}, order_by: "max speed") { or _id _x max_speed }
                          road_links_aggregate(group_by: ["or"]) { key max { max_speed } }
                          string(where: {a: {eq: "b"}}) { a } }"""))
                .isEqualTo("{'road_links':[{'or':'x','_id':'mine','_x':1,'max_speed':50}],"
                        + "'road_links_aggregate':[{'key':['x'],'max':{'max_speed':50}}],'string':[{'a':'b'}]}");
        assertThat(chestnut.delete(SCOPE, "road-links", Map.of("max speed", Map.of("eq", 50))))
                .isOne();
    }

    @Test
    void valueThatNoLongerFitsReadsAsNullEvenInARequiredField() {
        String schema =
                "{'fields': [{'name': 'id', 'type': 'integer', 'primary_key': true}, {'name': 'lot', 'type': '%s', 'required': true}%s]}";
        String query = "{ t { lot } }";
        putSchema("t", schema.formatted("string", ""));
        write("t", List.of(Map.of("id", 1, "lot", "12"), Map.of("id", 2, "lot", "77-B")));
        assertThat(column(query)).containsExactly("12", "77-B");

        putSchema("t", schema.formatted("integer", ", {'name': 'owner', 'type': 'string', 'required': true}"));
        assertThat(column(query)).containsExactly(12, null);
        assertThat(warnings(query(query))).singleElement().asString().contains("\"lot\"", "\"77-B\"");
        assertThat(warnings(query("{ t_aggregate { sum { lot } } }")))
                .singleElement()
                .asString()
                .contains("\"77-B\"");
        assertThat(column("{ t { owner } }")).containsExactly(null, null);
        assertThat(warnings(query("{ t { owner } }")))
                .singleElement()
                .asString()
                .contains("is required");

        putSchema("t", schema.formatted("string", ""));
        assertThat(column(query)).containsExactly("12", "77-B");
        assertThat(warnings(query(query))).isEmpty();
        assertThat(error(query("{ t { owner } }"))).contains("has no field \"owner\"");
    }

    @Test
    void tenantWithNoSchemasIsToldWhatToDo() {
        assertThat(error(query("{ streets { name } }"))).startsWith("not_found").contains("Load a file");
        assertThat(data(IntrospectionQuery.INTROSPECTION_QUERY)).contains("'queryType':{'name':'Query'}");
    }

    @Test
    void missingCollectionReadsAsEmptyWithAWarning() {
        load(Scope.of("geography"), "t.csv", "n\n1\n", LoadOptions.builder());

        QueryResult result = chestnut.query(Scope.of("geografy"), QueryRequest.of("{ t { n } }"));

        assertThat(Replies.rows(result)).isEmpty();
        assertThat(warnings(result)).singleElement().asString().contains("no collection \"geografy\"", "\"geography\"");
    }

    @Test
    void aggregatesGroupSortAndLeaveOutNulls() {
        load(
                "t.csv",
                "city,length,opened\nOslo,2147483647,2020-01-01\nOslo,2147483646,2019-05-01\nOslo,,\nBergen,,\n,1,\n");

        assertThat(
                        data(
                                "{ t_aggregate(group_by: [\"city\"]) { key count sum { length } avg { length } min { opened } max { length } } }"))
                .isEqualTo(
                        "{'t_aggregate':["
                                + "{'key':['Bergen'],'count':1,'sum':{'length':null},'avg':{'length':null},'min':{'opened':null},'max':{'length':null}},"
                                + "{'key':['Oslo'],'count':3,'sum':{'length':4294967293},'avg':{'length':2147483646.5},'min':{'opened':'2019-05-01'},'max':{'length':2147483647}},"
                                + "{'key':[null],'count':1,'sum':{'length':1},'avg':{'length':1},'min':{'opened':null},'max':{'length':1}}]}");
        assertThat(column(
                        "{ t_aggregate(group_by: \"city\", order_by: \"count\", direction: DESC, limit: 1) { key } }"))
                .containsExactly(List.of("Oslo"));
        assertThat(column("{ t_aggregate(group_by: \"city\", order_by: \"sum.length\") { count } }"))
                .containsExactly(1, 3, 1);
        assertThat(data("{ t_aggregate(where: {length: {lt: 0}}) { key count } }"))
                .isEqualTo("{'t_aggregate':[{'key':[],'count':0}]}");
        assertThat(error(query("{ t_aggregate(order_by: \"sum_length\") { count } }")))
                .endsWith("Did you mean \"sum.length\"?");
    }

    private QueryResult ask(String query, Map<String, ?> variables) {
        return chestnut.query(SCOPE, new QueryRequest(query, variables, null));
    }

    /** A reply's data as JSON, with single quotes. */
    private String data(String query) {
        QueryResult result = query(query);
        assertThat(result.errors()).isEmpty();
        return Json.write(result.data()).replace('"', '\'');
    }
}
