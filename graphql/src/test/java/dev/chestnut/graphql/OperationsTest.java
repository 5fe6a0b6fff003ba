package dev.chestnut.graphql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.core.query.Tables;
import java.lang.ref.WeakReference;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperationsTest {
    private static final Api API = ApiBuilder.build(List.of(Tables.of(
            "parts",
            Field.of("finish", FieldType.STRING),
            Field.of("count", FieldType.INTEGER),
            Field.of("serial", FieldType.LONG),
            Field.of("cost", FieldType.FLOAT))));

    private final Operations operations = new Operations();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            { prts { finish } }                                  | not_found       | There is no schema "prts". Did you mean "parts"?
            { part_aggregate { count } }                         | not_found       | Did you mean "parts_aggregate"?
            { parts { finnish } }                                | invalid_request | "parts" has no field "finnish". Did you mean "finish"?
            { parts(where: {finnish: {eq: "x"}}) { cost } }      | invalid_request | "parts" has no field "finnish". Did you mean "finish"?
            { parts(where: {finish: {_eq: "x"}}) { cost } }      | invalid_request | has no operator "_eq". Did you mean "eq"?
            { parts_aggregate { sum { finish } } }               | invalid_request | The sum of "parts" has no field "finish". Choose from: count, serial, cost.
            { parts(orderBy: "cost") { cost } }                  | invalid_request | "parts" has no argument "orderBy". Did you mean "order_by"?
            { parts(where: {finish: "x"}) { cost } }             | invalid_request | "where.finish" takes conditions in braces
            { parts(where: {finish: {eq: 417}}) { cost } }       | invalid_request | "where.finish.eq" takes text in double quotes.
            { parts(where: {count: {eq: 3000000000}}) { cost } } | invalid_request | to 2147483647
            { parts(where: {serial: {eq: 1.5}}) { cost } }       | invalid_request | takes a whole number
            { parts(where: {cost: {eq: 1e999999999}}) { cost } } | invalid_request | under 1000 digits
            { parts(where: {cost: {eq: 1e99999999999}}) { cost } } | invalid_request | Invalid floating point value
            { parts(where: {finish: {in: [null]}}) { cost } }    | invalid_request | can't be null
            { parts(direction: "DESC") { cost } }                | invalid_request | ASC or DESC, without quotes
            { parts }                                            | invalid_request | as in parts { finish count }.
            { parts { cost }                                     | invalid_request | ends too soon
            { parts_aggregate { sum } }                          | invalid_request | as in sum { count serial }.
            { parts { * } }                                      | invalid_request | column 11. Name each field
            { parts(where: {finish: {eq: 'x'}}) { cost } }       | invalid_request | plain double quotes
            { parts(where: {finish: {eq: "x}}) { cost } }        | invalid_request | Close the quotes
            { parts(where: {"finish": {"eq": "x"}}) { cost } }   | invalid_request | Only values take quotes
            parts { cost }                                       | invalid_request | lacks its outer braces
            SELECT * FROM parts                                  | invalid_request | is not GraphQL
            { parts(where: {finish: {_neq: "x"}}) { cost } }     | invalid_request | Did you mean "not"?
            { parts(where: {finish: {like: "x%"}}) { cost } }    | invalid_request | Did you mean "contains"? There are no wildcards
            { a: parts(offset: 5) { cost } }                     | invalid_request | _cursor as "after"
            { parts(finish: "x") { cost } }                      | invalid_request | as in where: {finish: {eq: ...}}
            { parts(group_by: "finish") { cost } }               | invalid_request | Use parts_aggregate(group_by
            { parts(order_by: {cost: desc}) { cost } }           | invalid_request | order_by: "name", direction: DESC
            { parts { totalCount } }                             | invalid_request | { parts_aggregate { count } }
            { parts_aggregate { finish count } }                 | invalid_request | are in "key"
            ` `                                                  | invalid_request | The query is empty
            mutation { parts { cost } }                          | invalid_request | no mutations
            query A { parts { cost } } query B { parts { cost } } | invalid_request | operation name
            query($n: Int!) { parts(limit: $n) { cost } }        | invalid_request | $n is missing
            { parts(limit: $n) { cost } }                        | invalid_request | $n is not declared
            query($n: Int) { parts { cost } }                    | invalid_request | $n is declared but not used
            query($n: String) { parts(limit: $n) { cost } }      | invalid_request | Declare it as $n: Int.
            query($w: PartFilter) { parts(where: $w) { cost } }  | invalid_request | Did you mean "PartsFilter"?
            { parts { cost { x } } }                             | invalid_request | "cost" is a plain value
            { parts(limit: 1) { cost } parts { cost } }          | invalid_request | its own alias
            { parts(where: {finish: {eq: ["x"]}}) { cost } }     | invalid_request | For a list, use "in"
            { parts { ial } }                                    | invalid_request | Choose from: serial, finish
            { parts { ...A } } fragment A on PartsType { ...A }  | invalid_request | cycle
            fragment A on PartsType { cost }                     | invalid_request | Unused fragment
            """)
    void faultIsNamedInOneLine(String query, String code, String message) {
        assertFails(QueryRequest.of(query), code, message);
    }

    @Test
    void misspeltFieldInAVariableSuggestsTheNearest() {
        assertFails(filteredBy(Map.of("finnish", Map.of("eq", "x"))), "invalid_request", "Did you mean \"finish\"?");
    }

    @Test
    void variableOfTheWrongShapeIsShownTheRightOne() {
        assertFails(filteredBy(Map.of("finish", "x")), "invalid_request", "as in {\"city\": {\"eq\"");
        assertFails(
                new QueryRequest(
                        "query($d: SortDirection) { parts(direction: $d) { cost } }", Map.of("d", "desc"), null),
                "invalid_request",
                "$d takes \"ASC\" or \"DESC\".");
    }

    @Test
    void unknownOperationIsNamed() {
        assertFails(new QueryRequest("query A { parts { cost } }", Map.of(), "B"), "invalid_request", "'B'");
    }

    @Test
    void numbersKeepTheirDigitsInLiteralsAndVariables() {
        BigDecimal cost = new BigDecimal("0.12345678901234567890120");
        BigDecimal serial = new BigDecimal("9007199254740995");
        Map<String, ?> exact = Map.of("cost", Map.of("eq", cost), "serial", Map.of("in", List.of(serial, serial)));

        assertThat(where(QueryRequest.of("""
                        { parts(where: {cost: {eq: 0.12345678901234567890120},
                                        serial: {in: [9007199254740995, "9007199254740995"]}}) { cost } }"""))).isEqualTo(exact);
        assertThat(where(filteredBy(Map.of(
                        "cost", Map.of("eq", cost),
                        "serial", Map.of("in", List.of(9007199254740995L, "9007199254740995"))))))
                .isEqualTo(exact);
        assertFails(filteredBy(Map.of("serial", Map.of("eq", 9007199254740996.0))), "invalid_request", "rounded");
    }

    @Test
    void cachedQueryTakesEachRequestsVariables() {
        String query = "query($n: Int = 3) { parts(limit: $n) { cost } }";
        List<Map<String, ?>> requests = List.of(Map.of(), Map.of("n", 5), Map.of(), Map.of("n", 7));

        assertThat(requests)
                .extracting(variables ->
                        root(new QueryRequest(query, variables, "")).arguments().get("limit"))
                .containsExactly(3, 5, 3, 7);
    }

    @Test
    void cachedQueryLeavesOutWhatAnAbsentVariableStandsFor() {
        String query = "query($a: Float, $b: Float = 9) { parts(where: {cost: {gt: $a, not_in: [1, $b]}}) { cost } }";
        List<Map<String, ?>> requests =
                List.of(Map.of("a", 2, "b", 3), Map.of("b", 4), Collections.singletonMap("a", null), Map.of("a", 5));

        assertThat(requests)
                .extracting(variables -> String.valueOf(root(new QueryRequest(query, variables, null))
                        .arguments()
                        .get("where")))
                .containsExactly(
                        "{cost={not_in=[1, 3], gt=2}}",
                        "{cost={not_in=[1, 4]}}",
                        "{cost={not_in=[1, 9], gt=null}}",
                        "{cost={not_in=[1, 9], gt=5}}");
    }

    @Test
    void cachedQueryDoesNotKeepItsSchemaAlive() {
        WeakReference<Object> schema = schemaOfOneQuery();

        for (int i = 0; i < 10 && !schema.refersTo(null); i++) {
            System.gc();
        }

        assertThat(schema.refersTo(null)).isTrue();
    }

    @Test
    void cachedQueryFollowsEachRequestsDirectives() {
        String query = "query($all: Boolean!) { parts { cost again: cost @include(if: $all) } }";

        assertThat(List.of(true, false, true))
                .extracting(all -> root(new QueryRequest(query, Map.of("all", all), null))
                        .children()
                        .size())
                .containsExactly(2, 1, 2);
    }

    @Test
    void cachedQueryStillRefusesVariablesThatDoNotFit() {
        String query = "query($n: Int!) { parts(limit: $n) { cost } }";
        assertThat(root(new QueryRequest(query, Map.of("n", 5), null)).limitGiven())
                .isTrue();

        assertFails(new QueryRequest(query, Map.of("n", "five"), null), "invalid_request", "Int");
        assertFails(new QueryRequest(query, Map.of(), null), "invalid_request", "Int");
    }

    @Test
    void oversizedQueriesAreRefused() {
        assertTooLarge("{ parts { cost } }" + " ".repeat(Operations.MAX_CHARACTERS), "characters");
        assertTooLarge("{ parts { " + "cost ".repeat(Operations.MAX_TOKENS) + "} }", "tokens");
        assertTooLarge(
                "{" + repeat(Operations.MAX_ROOT_FIELDS + 1, i -> "a" + i + ": parts { cost }") + "}", "aliases");
        assertTooLarge("{ parts { " + repeat(Operations.MAX_FIELDS, i -> "a" + i + ": cost") + "} }", "fields");
        assertTooLarge("{ parts(where: " + "{not: ".repeat(5_000) + "{}" + "}".repeat(5_000) + ") { cost } }", "deep");
        assertTooLarge("{ parts(where: {serial: {eq: " + "9".repeat(5_000) + "}}) { cost } }", "digits");
        assertTooLarge(
                "{ __type(name: \"Int\") { " + "ofType { ".repeat(30) + "name" + " }".repeat(32), "introspection");
    }

    @Test
    void fragmentsCannotMultiplyPastTheLimit() {
        String doubling = repeat(40, i -> "fragment F%s on PartsType { ...F%s ...F%2$s }".formatted(i, i + 1));
        assertTooLarge("{ parts { ...F0 } } " + doubling + " fragment F40 on PartsType { cost }", "fields");
    }

    @Test
    void longChainOfFragmentsIsRefused() {
        String chain = repeat(10_000, i -> "fragment F%s on PartsType { ...F%s }".formatted(i, i + 1));
        assertTooLarge("{ parts { ...F0 } } " + chain + " fragment F10000 on PartsType { cost }", "fragments");
    }

    @Test
    void deeplyNestedVariablesAreRefused() {
        Map<String, ?> where = Map.of();
        for (int depth = 0; depth < 100_000; depth++) {
            where = Map.of("not", where);
        }
        assertFails(filteredBy(where), "limit_exceeded", "nest");
    }

    private static QueryRequest filteredBy(Map<String, ?> where) {
        return new QueryRequest("query($w: PartsFilter) { parts(where: $w) { cost } }", Map.of("w", where), null);
    }

    private WeakReference<Object> schemaOfOneQuery() {
        Api passing = ApiBuilder.build(List.of(Tables.of("parts", Field.of("cost", FieldType.FLOAT))));
        operations.prepare(passing, new QueryRequest("{ parts(limit: 1) { cost } }", Map.of(), null));
        return new WeakReference<>(passing.schema());
    }

    private Selected root(QueryRequest request) {
        return operations.prepare(API, request).roots().getFirst();
    }

    private Object where(QueryRequest request) {
        return root(request).arguments().get("where");
    }

    private static String repeat(int times, IntFunction<String> part) {
        return IntStream.range(0, times).mapToObj(part).collect(Collectors.joining(" "));
    }

    private void assertTooLarge(String query, String message) {
        assertFails(QueryRequest.of(query), "limit_exceeded", message);
    }

    private void assertFails(QueryRequest request, String code, String message) {
        QueryFailure failure = catchThrowableOfType(QueryFailure.class, () -> operations.prepare(API, request));
        Map<String, Object> error = failure.errors().getFirst();
        assertThat(error.get("message"))
                .asString()
                .contains(message)
                .hasLineCount(1)
                .doesNotContain("Value{");
        assertThat(error).containsEntry("extensions", Map.of("code", code));
    }
}
