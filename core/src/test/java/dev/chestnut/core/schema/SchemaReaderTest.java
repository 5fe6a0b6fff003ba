package dev.chestnut.core.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Schema;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaReaderTest {

    @Test
    void indexes_followTrustGraph_withCompositesAdded() {
        Schema schema = read("""
                {'fields': [{'name': 'id', 'type': 'integer', 'primary_key': true}, {'name': 'name', 'type': 'string', 'indexed': true},
                            {'name': 'city', 'type': 'geo'}, {'name': 'zip', 'type': 'string', 'size': 5}],
                 'query-indexes': ['zip', 'name', ['zip', 'city']], 'vector-indexes': ['city'], 'indexes': ['name,city']}""");

        assertThat(schema.key()).containsExactly("id");
        assertThat(schema.field("city").orElseThrow().type()).isEqualTo(FieldType.STRING);
        assertThat(schema.indexes().stream().map(index -> index.name() + (index.fuzzy() ? "~" : "")))
                .containsExactly("id", "name~", "city~", "zip", "city,name~", "city,zip");
    }

    @Test
    void written_readsBackTheSame() {
        Schema schema = read("""
                {'description': 'Parts', 'synonyms': {'bolt': ['screw', 'fastener']}, 'indexes': [['a', 'b']], 'query-indexes': ['c'],
                 'fields': [{'name': 'b', 'primary_key': true}, {'name': 'a', 'type': 'long', 'primary_key': true, 'label': 'A [kg]'},
                            {'name': 'c', 'required': true, 'enum': ['x', 'y'], 'description': 'Grade'}]}""");

        assertThat(schema.synonyms()).containsExactly(List.of("bolt", "screw", "fastener"));
        assertThat(SchemaReader.read("parts", SchemaWriter.write(schema), false).schema())
                .isEqualTo(schema);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'fields': [                                                  | broken at line 1
            []                                                            | must be JSON of the form
            {}                                                            | needs "fields"
            {'fields': [{'type': 'string'}]}                              | field 1 needs a "name"
            {'fields': [{'name': 'a'}, {'name': 'a'}]}                    | two fields are named "a"
            {'fields': [{'name': 'a\\r\\nb'}, {'name': 'a\\r\\nb'}]}      | two fields are named "a\\r\\nb"
            {'fields': [{'name': 'a', 'enum': [1e9999999999]}]}           | exponent is too large
            {'fields': [{'name': 'a', 'indexed': 'yes'}]}                 | "indexed" must be true or false
            {'fields': [{'name': 'city'}], 'indexes': ['ctiy']}           | Did you mean "city"?
            {'fields': [{'name': 'a', 'type': 'integer', 'enum': ['x']}]} | not of type integer
            {'fields': [{'name': 'a'}], 'synonyms': ['st']}               | two or more words
            """)
    void mistake_namesItsCause(String json, String cause) {
        assertThatThrownBy(() -> read(json))
                .isInstanceOf(ChestnutException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("\n");
    }

    private static Schema read(String json) {
        return SchemaReader.read("parts", json.replace('\'', '"'), false).schema();
    }
}
