package dev.chestnut.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.WriteRequest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgumentsTest {
    @Test
    void whatIsAbsentOrNull_getsTheDefaultOfTheApi() {
        assertThat(parse("{'text': 'a', 'limit': null, 'where': null}").as(SearchRequest.class))
                .isEqualTo(SearchRequest.of("a"));
        assertThat(parse("{'wait_for_vectors': null}").as(LoadOptions.class)).isEqualTo(LoadOptions.DEFAULTS);
    }

    @Test
    void nestedRecords_areBoundWithTheirOwnDefaults() {
        Arguments given = parse("""
                {'indexes': [{'fields': ['b', 'a']}], 'types': {'a': 'Integer'}, 'dry_run': true,
                 'reading': {'delimiter': ' ', 'decimal': ',', 'date_order': 'dmy', 'nulls': ['']}}""");

        assertThat(given.as(LoadOptions.class))
                .isEqualTo(LoadOptions.builder()
                        .indexes(List.of(new IndexDefinition(List.of("a", "b"), false)))
                        .types(Map.of("a", FieldType.INTEGER))
                        .dryRun(true)
                        .reading(ReadOptions.builder()
                                .delimiter(' ')
                                .decimal(',')
                                .dateOrder(ReadOptions.DateOrder.DMY)
                                .nulls(List.of(""))
                                .build())
                        .build());
    }

    @Test
    void rows_keepTheirValuesAndTheirOrder() {
        Arguments given = parse("""
                {'schema': 's', 'rows': [{'z': 1.50, 'y': null, 'x': NaN, 'w': 1e3, 'v': 12345678901234567890123,
                  'u': 3000000000, 'camelCase': [null, {'a': 0.10}], 't': ''}]}""");

        assertThat(given.as(WriteRequest.class).rows())
                .isEqualTo(given.required("rows"))
                .hasToString(given.required("rows").toString());
    }

    @Test
    void aComponentThatTheServerSets_cannotBeGiven() {
        assertThatThrownBy(() ->
                        parse("{'rejects': 'a.csv'}").with("rejects", null).as(LoadOptions.class))
                .hasMessageStartingWith("\"rejects\" is not known here.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SearchRequest  | {}                                     | "text" is missing.
            SearchRequest  | {'txt': 'a'}                           | "txt" is not known here. Did you mean "text"? These are: text, schema,
            SearchRequest  | {'text': true}                         | "text" must be text.
            SearchRequest  | {'text': 1.5}                          | "text" must be text.
            SearchRequest  | {'text': {}}                           | "text" must be text.
            SearchRequest  | {'text': 'a', 'limit': '1'}            | "limit" must be a whole number
            SearchRequest  | {'text': 'a', 'limit': ''}             | "limit" must be a whole number
            SearchRequest  | {'text': 'a', 'limit': 1.5}            | "limit" must be a whole number
            SearchRequest  | {'text': 'a', 'limit': 3000000000}     | "limit" must be a whole number below 2147483648.
            SearchRequest  | {'text': 'a', 'min_score': '1'}        | "min_score" must be a number.
            SearchRequest  | {'text': 'a', 'explain': 1}            | "explain" must be true or false.
            SearchRequest  | {'text': 'a', 'explain': 'true'}       | "explain" must be true or false.
            SearchRequest  | {'text': 'a', 'where': []}             | "where" must be in braces
            WriteRequest   | {'schema': 's'}                        | "rows" is missing.
            WriteRequest   | {'schema': 's', 'rows': [{}, null]}    | "rows[1]" must be in braces
            WriteRequest   | {'schema': 's', 'rows': [], 'idempotency_key': ' '} | An idempotency key has
            NearestRequest | {'schema': 's', 'vectors': ['AAAAAA==']} | "vectors[0]" must be a list of numbers.
            NearestRequest | {'schema': 's', 'vectors': [[1, null]]} | "vectors[0]" must be a list of numbers.
            NearestRequest | {'schema': 's', 'vectors': [[1, '2']]} | "vectors[0]" must be a list of numbers.
            ExportRequest  | {'schema': 's', 'format': 0}           | "format" must be one of csv,
            ExportRequest  | {'schema': 's', 'format': ''}          | "format" must be one of csv,
            MatchRequest   | {'schema': 's', 'on': [{'column': 'a'}]} | "on[0].field" is missing.
            LoadOptions    | {'key': 'id'}                          | "key" must be a list.
            LoadOptions    | {'key': [null]}                        | "key[0]" must be text.
            LoadOptions    | {'types': {'a': null}}                 | "types.a" must be one of
            LoadOptions    | {'reading': {'skiprows': 1}}           | "reading.skiprows" is not known here. Did you mean "skip_rows"?
            LoadOptions    | {'reading': {'skip_rows': ''}}         | "reading.skip_rows" must be a whole number
            LoadOptions    | {'reading': {'delimiter': ';;'}}       | "reading.delimiter" must be one character.
            LoadOptions    | {'reading': {'delimiter': ''}}         | "reading.delimiter" must be one character.
            LoadOptions    | {'reading': {'delimiter': 9}}          | "reading.delimiter" must be one character.
            """)
    void aMistake_isNamedAsTheCallerWroteIt(String record, String json, String message) throws ClassNotFoundException {
        Class<? extends Record> type =
                Class.forName("dev.chestnut.api." + record).asSubclass(Record.class);

        assertThatThrownBy(() -> parse(json).as(type))
                .isInstanceOf(ChestnutException.class)
                .hasMessageStartingWith(message);
    }

    private static Arguments parse(String json) {
        return Arguments.parse(json.replace('\'', '"'));
    }
}
