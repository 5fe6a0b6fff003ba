package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Option;
import dev.chestnut.api.Schema;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.SchemaResult;
import dev.chestnut.api.Scope;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A change of schema loses nothing unasked, in any collection. */
public class SchemaPutTest extends EngineTest {
    private static final Scope OTHER = new Scope(TENANT, "other");
    private static final String ID = "{'name': 'id', 'type': 'integer', 'primary_key': true}";
    private static final String EMAIL = "{'name': 'email'}";
    private static final String LOT = "{'name': 'lot'}";

    @BeforeEach
    void storePeople() {
        load(
                "t.csv",
                "id,email,lot\n1,ann@example.org,77-B\n2,,12\n",
                LoadOptions.builder().key(List.of("id")));
        load(OTHER, "t.csv", "id,email,lot\n3,bo@example.org,9-C\n", LoadOptions.builder());
    }

    @Test
    void fieldRenamedByHand_namesItsValues_andNeedsAYes() {
        SchemaRequest renamed = request("", "{'name': 'e_mail'}", LOT);

        ChestnutException stop = refusal(renamed, ErrorCode.CONFLICT);
        assertThat(stop)
                .hasMessageContainingAll(
                        "2 stored values of \"email\"",
                        "\"default\", \"other\"",
                        "ann@example.org",
                        "bo@example.org",
                        "\"renamed_from\": \"email\"");
        assertThat(stop.options()).extracting(Option.Mention::option).containsExactly(Option.YES);
        assertThat(put(renamed.withYes(true).withDryRun(true)).warnings())
                .anyMatch(told -> told.contains("2 stored values"));
        assertThat(column("{ t { email } }")).containsExactly("ann@example.org", null);

        assertThat(put(renamed.withYes(true)).warnings()).anyMatch(told -> told.contains("discards 2 stored values"));
        assertThat(put(request("", LOT)).warnings())
                .as("an empty field goes unasked")
                .isEmpty();
    }

    @Test
    void rename_isUndoneByEitherName_butNotByLeavingItOut() {
        for (String from : List.of("e_mail", "email")) {
            put(request("", "{'name': 'e_mail', 'renamed_from': 'email'}", LOT));
            assertThat(refusal(request("", EMAIL, LOT), ErrorCode.CONFLICT))
                    .hasMessageContaining("\"renamed_from\": \"e_mail\"");

            put(request("", "{'name': 'email', 'renamed_from': '" + from + "'}", LOT));
            assertThat(column("{ t { email } }")).containsExactly("ann@example.org", null);
        }
    }

    @Test
    void staleCopy_isRefused_evenWithAYes() {
        String etag = stored().etag();
        load("t.csv", "id,email,lot,town\n4,,1,Leeds\n");

        for (SchemaRequest stale :
                List.of(request("", EMAIL, LOT).withEtag(etag), request("'etag': '" + etag + "',", EMAIL, LOT))) {
            assertThat(refusal(stale.withYes(true), ErrorCode.CONFLICT)).hasMessageContaining("has changed since");
        }
        assertThat(column("{ t { town } }")).contains("Leeds");
    }

    @Test
    void fileThatWasPutLast_canBeEditedAgain_butAsksBeforeItTakesAway() {
        String copy = "'etag': '" + stored().etag() + "', 'indexes': ['email', 'lot'],";
        put(request(copy + "'synonyms': [['a', 'b']],", EMAIL, LOT));
        SchemaRequest wider = request(copy + "'synonyms': [['a', 'b', 'c']],", EMAIL, LOT, "{'name': 'town'}");
        put(wider);
        put(wider);

        assertThat(refusal(request(copy, EMAIL, LOT), ErrorCode.CONFLICT))
                .hasMessageContainingAll("the field \"town\"", "the synonyms", "`yes`");
        assertThat(put(request(copy, EMAIL, LOT).withYes(true)).schema().synonyms())
                .isEmpty();
    }

    @Test
    void keyAndIndexes_thatNameARenamedFieldAsBefore_followIt() {
        load("u.csv", "id,email\n1,a@example.org", LoadOptions.builder().key(List.of("id")));
        String copy = """
                {"inferred": true, "key": ["id"],
                 "fields": [{"name": "no", "type": "integer", "renamed_from": "id"}, {"name": "mail", "renamed_from": "email"}],
                 "indexes": [{"fields": ["id"], "fuzzy": false}, {"fields": ["email"], "fuzzy": true}, "id,email"]}""";

        Schema renamed =
                chestnut.schemas().put(TENANT, SchemaRequest.of("u", copy)).schema();

        assertThat(renamed.key()).containsExactly("no");
        assertThat(renamed.indexes()).extracting(IndexDefinition::name).containsExactly("no", "mail", "mail,no");
        assertThat(column("{ u(where: {mail: {eq: \"a@example.org\"}}) { no } }"))
                .containsExactly(1);
    }

    @Test
    void slips_areRefusedWithTheNearestName_unlessTheyAreStoredAlready() {
        SchemaRequest slip = request("", EMAIL, LOT, "{'name': 'mass', 'type': 'flaot', 'size': 8}");
        assertThat(refusal(slip, ErrorCode.INVALID_SCHEMA))
                .hasMessageContainingAll("\"flaot\"", "Did you mean \"float\"?");
        assertThat(refusal(request("", EMAIL, "{'name': 'lot', 'tpye': 'long'}"), ErrorCode.INVALID_SCHEMA))
                .hasMessageContaining("\"type\"");
        assertThat(refusal(request("'query_indexes': ['lot'],", EMAIL, LOT), ErrorCode.INVALID_SCHEMA))
                .hasMessageContaining("\"query-indexes\"");

        put(slip.withLenient(true));
        assertThat(put(slip).schema().field("mass")).map(Field::type).contains(FieldType.STRING);
    }

    @Test
    void synonymsAndIndexes_leaveItGrowing_andOtherChangesSayThatTheyDont() {
        assertThat(put(request("'synonyms': [['a', 'b']], 'query-indexes': ['lot'],", EMAIL, LOT))
                        .warnings())
                .isEmpty();
        load("t.csv", "id,email,lot,town\n4,,1,Leeds\n");
        assertThat(column("{ t { town } }")).contains("Leeds");
        assertThat(stored().synonyms()).containsExactly(List.of("a", "b"));

        String required = "{'name': 'town', 'required': true}";
        assertThat(put(request("", EMAIL, LOT, required)).warnings())
                .singleElement()
                .asString()
                .contains("now declared");
        assertThat(put(request("'inferred': true,", EMAIL, LOT, required))
                        .schema()
                        .inferred())
                .isTrue();
        assertThat(put(request("'inferred': false,", EMAIL, LOT, required))
                        .schema()
                        .inferred())
                .isFalse();
    }

    @Test
    void retype_countsWhatWontFit_andLastsInAGrowingSchema() {
        assertThat(put(request("'inferred': true,", EMAIL, "{'name': 'lot', 'type': 'integer'}"))
                        .warnings())
                .singleElement()
                .asString()
                .contains("As integer, 2 stored values of \"lot\"", "\"77-B\", \"9-C\"");

        chestnut.schemas().deleteRows(OTHER, "t");
        assertThatThrownBy(() -> load("t.csv", "id,email,lot\n5,,x\n"))
                .hasMessageContaining("chose the type of \"lot\"");
    }

    @Test
    void lenientPut_setsValuesAside_untilTheirFieldIsBack() {
        put(request("", LOT).withLenient(true));
        assertThat(stored().field("email")).isEmpty();
        put(request("", LOT, "{'name': 'town'}"));
        restart();

        put(request("", "{'name': 'email', 'indexed': true}", LOT).withLenient(true));
        catchUp();
        assertThat(column("{ t(where: {email: {eq: \"ann@example.org\"}}) { id } }"))
                .containsExactly(1);
    }

    @Test
    void narrowerLoad_underARemovedDefinition_discardsNothingOfOtherCollections() {
        chestnut.schemas().undefine(TENANT, "t");
        load(
                "t.csv",
                "id,lot\n5,A-1\n",
                LoadOptions.builder().key(List.of("id")).replace(true));

        put(request("", EMAIL, LOT));
        assertThat(rows(OTHER, "{ t { email } }")).containsExactly(Map.of("email", "bo@example.org"));
    }

    @Test
    void narrowerReplacement_saysWhatItDrops_andLeavesOtherCollectionsWhole() {
        for (boolean dryRun : List.of(true, false)) {
            assertThat(load(
                                    "t.csv",
                                    "id,lot\n1,A-1\n",
                                    LoadOptions.builder()
                                            .replace(true)
                                            .alter(true)
                                            .dryRun(dryRun))
                            .warnings())
                    .anyMatch(told -> told.contains(
                            "drops 1 stored value of \"email\" in the collection \"default\" (\"ann@example.org\")"));
        }
        assertThat(rows(OTHER, "{ t { email } }")).containsExactly(Map.of("email", "bo@example.org"));
    }

    @Test
    void loadThatRetypesOtherCollections_countsTheirMisfits_andNeedsAYes() {
        LoadOptions.Builder retype =
                LoadOptions.builder().replace(true).alter(true).types(Map.of("lot", FieldType.INTEGER));
        String file = "id,email,lot\n1,,5\n";

        assertThatThrownBy(() -> load("t.csv", file, retype))
                .hasMessageContainingAll("1 stored value of \"lot\" in the collection \"other\" (\"9-C\")", "`yes`");
        assertThat(rows(OTHER, "{ t { lot } }")).containsExactly(Map.of("lot", "9-C"));
        assertThat(load("t.csv", file, retype.yes(true)).warnings()).anyMatch(told -> told.contains("9-C"));
    }

    private static SchemaRequest request(String keys, String... fields) {
        String json = "{" + keys + "'fields': [" + ID + ", " + String.join(", ", fields) + "]}";
        return SchemaRequest.of("t", json.replace('\'', '"'));
    }

    private SchemaResult put(SchemaRequest request) {
        return chestnut.schemas().put(TENANT, request);
    }

    private Schema stored() {
        return chestnut.schemas().get(TENANT, "t");
    }

    private ChestnutException refusal(SchemaRequest request, ErrorCode code) {
        Schema before = stored();
        ChestnutException refusal = catchThrowableOfType(ChestnutException.class, () -> put(request));
        assertThat(refusal).isNotNull().returns(code, ChestnutException::code);
        assertThat(stored()).isEqualTo(before);
        return refusal;
    }
}
