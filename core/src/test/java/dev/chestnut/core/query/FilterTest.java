package dev.chestnut.core.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilterTest {
    private static final Table PARTS = Tables.of(
            "parts",
            Field.of("name", FieldType.STRING),
            Field.of("count", FieldType.INTEGER),
            Field.of("serial", FieldType.LONG),
            Field.of("cost", FieldType.FLOAT),
            Field.of("sold", FieldType.BOOLEAN),
            Field.of("due", FieldType.DATE),
            Field.of("seen", FieldType.TIMESTAMP),
            Field.of("ref", FieldType.UUID),
            Field.of("or", FieldType.STRING),
            Field.of("unit price", FieldType.FLOAT));

    private static final List<Row> ROWS = List.of(
            new Row(
                    "a",
                    Map.of(
                            "name", "Caf\u00e9",
                            "count", "9",
                            "serial", "9007199254740993",
                            "cost", "1.50",
                            "sold", "true",
                            "due", "2024-03-01",
                            "seen", "2024-03-01T10:00:00+02:00",
                            "ref", "abcdefab-0000-0000-0000-000000000000"),
                    "file:a.csv"),
            new Row(
                    "b",
                    Map.of(
                            "name", "",
                            "count", "10",
                            "serial", "9007199254740992",
                            "sold", "false",
                            "seen", "2024-03-01T09:00:00",
                            "or", "x",
                            "unit price", "2"),
                    ""),
            new Row("c", Map.of("count", "77-B"), ""));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                                      | abc
            {'name': {'eq': 'Cafe\\u0301'}}                         | a
            {'name': {'eq': 'caf\\u00e9'}}                          | ``
            {'name': {'eq': ''}}                                    | b
            {'name': {'not': ''}}                                   | a
            {'name': {'not_in': []}}                                | ab
            {'name': {'in': []}}                                    | ``
            {'name': {'in': ''}}                                    | b
            {'name': {'is_null': true}}                             | c
            {'name': {'is_null': false}}                            | ab
            {'name': {'contains': 'af', 'startsWith': 'C'}}         | a
            {'name': {'endsWith': 'e'}}                             | ``
            {'name': {'lt': 'A'}}                                   | b
            {'not': {'name': {'eq': ''}}}                           | ac
            {'count': {'gt': 9}}                                    | b
            {'count': {'gte': 9, 'lt': '10'}}                       | a
            {'count': {'is_null': true}}                            | c
            {'serial': {'eq': 9007199254740993}}                    | a
            {'serial': {'lte': '9007199254740992'}}                 | b
            {'cost': {'eq': 1.5}}                                   | a
            {'cost': {'gt': 1.4999999999999999999999}}              | a
            {'sold': {'not': true}}                                 | b
            {'due': {'gte': '2024-03-01'}}                          | a
            {'seen': {'eq': '2024-03-01T08:00:00Z'}}                | a
            {'seen': {'gt': '2024-03-01 08:30:00'}}                 | b
            {'ref': {'startsWith': 'ABC'}}                          | a
            {'or': [{'count': {'eq': 9}}, {'name': {'eq': ''}}]}    | ab
            {'and': [{'count': {'gt': 1}}, {'name': {'eq': ''}}]}   | b
            {'or_': {'eq': 'x'}}                                    | b
            {'unit price': {'eq': 2}, 'unit_price': {'lt': 3}}      | b
            {'_source': {'endsWith': 'a.csv'}}                      | a
            {'_id': {'in': ['b', 'c']}}                             | bc
            """)
    void selectsByTypedValue(String where, String ids) {
        assertThat(passing(Filter.parse(PARTS, json(where)))).isEqualTo(ids);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'nmae': {'eq': 'x'}}                     | "parts" has no field "nmae". Did you mean "name"?
            {'name': {'startswith': 'x'}}             | Did you mean "startsWith"?
            {'count': {'contains': '1'}}              | The integer field "count" has no operator "contains"
            {'name': {'neq': 'x'}}                    | Did you mean "not"?
            {'name': {'$nin': ['x']}}                 | Did you mean "not_in"?
            {'name': {'not_contains': 'x'}}           | Choose from: eq, not, in
            {'count': {'like': '1%'}}                 | Choose from: eq, not, in
            {'_id': {'gt': '9'}}                      | page with "after"
            {'name': 'x'}                             | as in {"name": {"eq": "x"}}
            {'name': {'eq': 417}}                     | can't be compared with 417. Give text in quotes.
            {'name': {'eq': ['x']}}                   | can't be compared with a list
            {'name': {'eq': '\\ud800'}}               | half of a surrogate pair
            {'count': {'eq': 1.5}}                    | a whole number
            {'count': {'eq': 3000000000}}             | to 2147483647
            {'cost': {'eq': 1e999999999}}             | a number such as
            {'due': {'eq': '2023-02-29'}}             | a date such as
            {'name': {'is_null': 'yes'}}              | true or false
            {'name': {'in': ['x', null]}}             | holds a null
            {'not': [{'name': {'eq': 'x'}}]}          | "not" takes one filter
            {'or': ['x']}                             | takes a list of filters
            {'name': {'matches': 'x'}}                | only exact conditions
            """)
    void namesTheMistake(String where, String message) {
        assertThatThrownBy(() -> Filter.parse(PARTS, json(where)))
                .isInstanceOf(ChestnutException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'name': null}",
                "{'name': {}}",
                "{'name': {'eq': null}}",
                "{'name': {'is_null': null}}",
                "{'name': {'not_in': null}}",
                "{'and': null}",
                "{'and': []}",
                "{'and': [{}]}",
                "{'or': [null]}",
                "{'or': [{'name': {'eq': null}}]}",
                "{'not': {}}",
                "{'not': {'name': {'eq': null}}}"
            })
    void nullOrEmptyPartIsRefusedExceptInGraphQl(String where) {
        assertThatThrownBy(() -> Filter.parse(PARTS, json(where))).isInstanceOf(ChestnutException.class);
        assertThatThrownBy(() -> Filter.parseWithMatches(PARTS, json(where))).isInstanceOf(ChestnutException.class);
        assertThat(Filter.parseIgnoringNulls(new Join(PARTS, new Relations(List.of(PARTS))), json(where), warning -> {})
                        .passesAll())
                .isTrue();
    }

    @Test
    void ignoredBranchDoesNotWidenAnOr() {
        List<String> warnings = new ArrayList<>();
        Filter filter = Filter.parseIgnoringNulls(
                new Join(PARTS, new Relations(List.of(PARTS))),
                json("{'or': [{'name': {'eq': null}}, {'count': {'eq': 9}}]}"),
                warnings::add);

        assertThat(passing(filter)).isEqualTo("a");
        assertThat(warnings).singleElement().asString().contains("was ignored", "is_null");
        assertThat(passing(Filter.parseIgnoringNulls(
                        new Join(PARTS, new Relations(List.of(PARTS))), json("{'or': []}"), warnings::add)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'name': {'matches': 'x'}}",
                "{'or': [{'name': {'matches': 'x'}}, {'count': {'eq': 10}}]}",
                "{'not': {'and': [{'name': {'matches': 'x'}}]}}"
            })
    void matchesIsNoticedWhereverItStands(String where) {
        Filter filter = Filter.parseWithMatches(PARTS, json(where));

        assertThat(filter.matches()).containsExactly(new Filter.FieldText(PARTS.column("name"), "x"));
        assertThatThrownBy(() -> passing(filter)).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> Filter.parse(PARTS, json(where))).hasMessageContaining("only exact conditions");
    }

    @Test
    void roundedDoubleIsNotComparedWithALong() {
        assertThatThrownBy(() -> Filter.parse(PARTS, Map.of("serial", Map.of("eq", 9007199254740992.0))))
                .hasMessageContaining("rounded");
    }

    @Test
    void limitsAreInclusive() {
        Map<String, ?> leaf = Map.of("count", Map.of("eq", 9));
        Map<String, ?> deep = leaf;
        for (int depth = 0; depth < Filter.MAX_DEPTH; depth++) {
            deep = Map.of("not", deep);
        }
        assertThat(passing(Filter.parse(PARTS, deep))).isEqualTo("a");
        assertOverLimit(Map.of("not", deep));

        assertThat(passing(Filter.parse(PARTS, Map.of("or", Collections.nCopies(Filter.MAX_CONDITIONS, leaf)))))
                .isEqualTo("a");
        assertOverLimit(Map.of("or", Collections.nCopies(Filter.MAX_CONDITIONS + 1, leaf)));

        assertThat(passing(Filter.parse(
                        PARTS, Map.of("count", Map.of("in", Collections.nCopies(Filter.MAX_VALUES, 9))))))
                .isEqualTo("a");
        assertOverLimit(Map.of("count", Map.of("in", Collections.nCopies(Filter.MAX_VALUES + 1, 9))));
    }

    @Test
    void anyJsonIsAFilterWithConditionsOrAOneLineError() {
        Random random = new Random(4);
        int accepted = 0;
        for (int round = 0; round < 20_000; round++) {
            Map<String, Object> where = Collections.singletonMap(anyKey(random), anyJson(random, 4));
            try {
                Filter filter = Filter.parse(PARTS, where);
                assertThat(filter.passesAll()).as("%s", where).isFalse();
                assertThat(passing(filter)).matches("a?b?c?");
                accepted++;
            } catch (ChestnutException e) {
                assertThat(e.getMessage()).as("%s", where).hasLineCount(1);
            }
        }
        assertThat(accepted).isGreaterThan(50);
    }

    private static String anyKey(Random random) {
        List<String> keys = List.of("name", "count", "due", "and", "or", "not", "eq", "in", "gt", "is_null", "a\nb");
        return keys.get(random.nextInt(keys.size()));
    }

    private static Object anyJson(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 5 : 12)) {
            case 0 -> null;
            case 1 -> random.nextInt(20);
            case 2 -> random.nextBoolean();
            case 3 -> "2024-03-01";
            case 4 -> "x\ny";
            case 5 -> Collections.nCopies(random.nextInt(3), anyJson(random, depth - 1));
            default -> {
                Map<String, Object> map = new HashMap<>();
                for (int size = random.nextInt(3); size > 0; size--) {
                    map.put(anyKey(random), anyJson(random, depth - 1));
                }
                yield map;
            }
        };
    }

    private static void assertOverLimit(Map<String, ?> where) {
        assertThatExceptionOfType(ChestnutException.class)
                .isThrownBy(() -> Filter.parse(PARTS, where))
                .extracting(ChestnutException::code)
                .isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    }

    private static String passing(Filter filter) {
        return ROWS.stream().filter(filter).map(Row::id).collect(Collectors.joining());
    }

    private static Map<String, Object> json(String text) {
        try {
            return Json.MAPPER.readValue(text.replace('\'', '"'), new TypeReference<>() {});
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
