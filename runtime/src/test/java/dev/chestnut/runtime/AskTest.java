package dev.chestnut.runtime;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.chestnut.api.AskRequest;
import dev.chestnut.api.AskResult;
import dev.chestnut.api.AskResult.Candidate;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.core.schema.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Questions against one small store, with the model's plans scripted. */
class AskTest {
    private static final String TOWNS = """
            code,name,region
            SLM,Salem,Texas
            YRN,Neck,Yarrow Hills
            DVR,Dover,Ohio
            YRW,Yarrow,Maine
            NYK,New Yarmouth,Ohio
            OHI,Ohio,Maine
            """;
    private static final String SHOPS = """
            id,name,street,kind,town,opened,staff,grade
            1,STARLING,CHESTNUT ST,Bakery,SLM,2030-01-05,4,A+
            2,STARLING COFFEE #2,Chestnut St.,Cafe,SLM,2030-01-31,10,A
            3,STARLING COFFEE #3,WALNUT AVE,Cafe,DVR,2030-02-01,7,A-
            4,Café Olé,WALNUT AVE,Cafe,DVR,2031-05-09,1,A
            5,CAFE OLE,HARBOR BLVD,Cafe,NYK,2031-12-31,2,
            6,"Say ""Hi""} \\ {x",HARBOR BLVD,Bakery,NYK,2032-01-01,30,
            7,Bob Smith,MILL RD,Bakery,SLM,2032-03-01,6,
            8,Robert Smith,MILL RD,,DVR,2032-03-02,8,
            """;

    private static ScriptedChat chat;
    private static Chestnut chestnut;

    @BeforeAll
    static void open(@TempDir Path folder) {
        chat = new ScriptedChat();
        chestnut = Embedded.builder()
                .data(folder)
                .model("none")
                .languageModel(chat.url())
                .open();
        load(Scope.DEFAULT, "towns.csv", TOWNS, LoadOptions.builder().key(List.of("code")));
        load(
                Scope.DEFAULT,
                "shops.csv",
                SHOPS,
                LoadOptions.builder().key(List.of("id")).references(Map.of("town", "towns")));
        load(new Scope("acme", "geo"), "secrets.csv", "word\nSESAME ST\n", LoadOptions.builder());
    }

    @AfterAll
    static void close() {
        chestnut.close();
        chat.close();
    }

    private static void load(Scope scope, String name, String text, LoadOptions.Builder options) {
        chestnut.load(scope, List.of(EngineTest.file(name, text)), options.build(), Progress.NONE);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            How many shops are on Chestnut Street? | select count(*); where street = Chestnut Street | 2
            How many shops are on Wallnut Avenue? | select count(*); where street = Wallnut Avenue | 2
            Which shops are called cafe ole? | select id; where name = cafe ole | 4 5
            Which shop is Bob Smith? | select id; where name = Bob Smith | 7
            Which shops have the grade A+? | select id; where grade = A+ | 1
            How many shops are named "STARLING"? | select count(*); where name = STARLING | 1
            How many names contain starling? | select count(*); where name contains starling | 3
            How many shops are in Dover? | select count(*); where town = Dover | 3
            How many shops are in dvr? | select count(*); where town = dvr | 3
            Which shops are in Salem or Dover? | select id; where town.name = Salem; where town.name = Dover | 1 2 3 4 7 8
            Which shops are not cafes? | select id; where kind != cafe | 1 6 7 8
            Which shops have no kind? | select id; where kind is_null x | 8
            Which shops opened in 2031? | select id; where opened = 2031 | 4 5
            Which shops opened in January 2030? | select id; where opened.month = 2030-01 | 1 2
            Which shops opened after 2031? | select id; where opened > 2031 | 6 7 8
            Which shops have between 4 and 7 staff? | select id; where staff >= 4; where staff <= 7 | 1 3 7
            What is the median staff per year? | select median(staff); group_by opened.year | 2030 7 2031 1.5 2032 8
            How many kinds has each region? | select count_distinct(kind); group_by town.region | Ohio 2 Texas 2
            Which towns have at least three shops? | group_by town; where count(*) >= 3 | DVR 3 SLM 3
            Which towns average over 10 staff? | group_by town; where avg(staff) > 10 | NYK 16
            Which grade has the most shops? | group_by grade; order_by count(*) desc; limit 1 | A 2
            List two shops by region, then staff | select id; order_by town.region asc; order_by staff desc; limit 2 | 6 Ohio 30 8 Ohio 8
            Which shops are bakeries? | select id; where kind = bakery; limit 1 | 1 6 7
            Which shops have the grade A? | select id; where grade = A | 2 4
            Which shops have over 2 staff? | select id; where staff > 2; limit 2 | 1 2 3 6 7 8
            How many shops are in the region Ohio? | select count(*); where town.region = Ohio | 5
            How many stores are there? | select count(*) | 8
            How many shops are on Harbor Boulevard? | select count(*); where street contains Harbor Boulevard | 2
            Which shops are grading A? | select id; where grade = A | 2 4
            How many shops has each region? | group_by town.region | Ohio 5 Texas 3
            ¿Cuántas tiendas hay en Salem? | select count(*); where town = Salem | 3
            """)
    void answers_withTheQueryThatRan(String question, String plan, String expected) {
        AskResult result = ask(question, plan(plan));

        assertThat(result.questions()).isEmpty();
        assertThat(cells(Json.MAPPER.valueToTree(result.data()))).isEqualTo(expected);
        assertThat(chestnut.query(Scope.DEFAULT, QueryRequest.of(result.query()))
                        .data())
                .isEqualTo(result.data());
        assertThat(chat.requests()).hasSize(1);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            How many shops are on Atlantis Way? | select count(*); where street = Atlantis Way | Atlantis Way
            How many shops are not on Atlantis Way? | select count(*); where street != Atlantis Way | Atlantis Way
            How many shops are in Ohio? | select count(*); where town = Ohio | Which town
            How many shops are in Yarmouth? | select count(*); where town.name = Yarmouth | Which town.name
            How many shops are on Harbor Lane? | select count(*); where street contains Harbor Lane | Harbor Lane
            How many shops copy Bob Smith? | select count(*); where name = Bob Smith | "copy"
            How many shops are in Yarrow? | select count(*); where town = Yarrow | Yarrow
            How many shops are in Salem? | select count(*) | no condition for "Salem"
            how many shops are in salem? | select count(*) | no condition for "salem"
            How many bakeries are in Salem? | select count(*); where town = Salem | no condition for "bakeries"
            How many cafes opened in 2031? | select count(*); where kind = cafe | for "2031"
            How many shops opened in May 2031? | select count(*); where opened = 2031 | for "May"
            How many shops are there? | select count(*); where kind = Cafe | not in the question
            How many shops have a large staff? | select count(*); where staff > 9 | not in the question
            How many shops have over 7 staff? | select count(*); where staff >= 7 | asks for > 7
            How many shops are not cafes? | select count(*); where kind = cafe | ignores "not"
            How many shops are cafes? | select count(*); where kind != cafe | negates
            How many shops are cafes or in Salem? | select count(*); where kind = cafe; where town = Salem | "or"
            What is the average staff by kind? | select avg(staff) | names kind
            What is the median staff? | select avg(staff) | ignores "median"
            What percentage of shops are cafes? | select count(*); where kind = cafe | "percentage"
            Which shops opened last year? | select id; where opened = 2031 | dates in place of "last year"
            Which shop has the most staff? | select id; order_by staff asc; limit 1 | wrong way
            Which shop has the most staff in each town? | select id town; order_by staff desc; limit 1 | rank within
            Which shop has the most staff? | select name max(staff) | not in group_by
            Which shops sell bread? | select id; left_out sell bread | could not express "sell bread"
            Which shops sell bread? | select id; where sells = bread | no field or figure "sells"
            How many shops are vegan? | select count(*) | "vegan"
            How many vegan shops are in Salem? | select count(*); where town = Salem | "vegan"
            How many shops in Salem closed early? | select count(*); where town = Salem | "closed, early"
            How many shops are in Ohio? | select count(*); where town.name = Ohio | Which field
            How many shops moved from Salem to Dover? | select count(*); where town = Salem; where town = Dover | no choice
            How many shops opened in 2030? | select count(*); where opened = 2030-01-01 | not in the question
            How many shops opened in 2031? | select count(*); where opened >= 2031 | asks for = 2031
            How many shops opened before 2031? | select count(*); where opened <= 2031 | asks for < 2031
            How many staff are there? | select count_distinct(staff) | does not ask for
            How many shops are in Salem? | select count(*); where town = Salem; group_by kind | one figure
            How many shops are on Nut? | select count(*); where street contains Nut | Which street
            Which shops opened in spring? | select id; where opened = spring | of type date
            """)
    void asksBack_andRunsNothing(String question, String plan, String doubt) {
        AskResult result = ask(question, plan(plan));

        assertThat(result.data()).isNull();
        assertThat(result.questions()).extracting(AskResult.Question::text).anyMatch(text -> text.contains(doubt));
        assertThat(chat.requests()).hasSizeBetween(1, 2);
    }

    @Test
    void aValue_isTakenInAllItsSpellings() {
        AskResult result = ask("Who is on Chestnut Street?", plan("select id; where street = Chestnut Street"));

        assertThat(result.values())
                .singleElement()
                .satisfies(
                        value -> assertThat(value.stored()).containsExactlyInAnyOrder("CHESTNUT ST", "Chestnut St."));
    }

    @Test
    void anUnsureValue_comesBackWithItsCandidates() {
        AskResult result = ask("How many Starling shops are there?", plan("select count(*); where name = Starling"));

        assertThat(result.query()).isNull();
        assertThat(result.questions().getFirst().candidates())
                .extracting(Candidate::value)
                .containsExactly("STARLING", "STARLING COFFEE #2", "STARLING COFFEE #3");
        assertThat(ask("How many shops are on Bakery?", plan("select count(*); where street = Bakery"))
                        .questions()
                        .getFirst()
                        .candidates())
                .containsExactly(new Candidate("kind", "Bakery", 3));
    }

    @Test
    void aValue_staysData() {
        String name = "Say \"Hi\"} \\ {x";

        assertThat(ask("Which shop is " + name, plan("select id; where name = " + name))
                        .data())
                .isEqualTo(Map.of("shops", List.of(Map.of("id", 6))));
    }

    @Test
    void aFaultyPlan_isRepairedOnce() {
        AskResult result = ask(
                "How many shops are in Salem?",
                plan("select count(*)"),
                "```json\n" + plan("select count(*); where town = Salem") + "\n```");

        assertThat(result.data()).isEqualTo(Map.of("shops_aggregate", List.of(Map.of("count", 3))));
        assertThat(chat.requests()).hasSize(2);
        assertThat(chat.requests().getLast().get("messages").toString()).contains("no condition for");
        assertThatThrownBy(() -> ask("How many shops?", "Three.")).hasMessageContaining("twice gave no plan");
    }

    @Test
    void theEndpoint_getsTheTenantsNamesAndNoStoredValue() {
        var unused = ask(
                "How many Starling shops are there?",
                plan("select count(*)"),
                plan("select count(*); where name = Starling"));

        JsonNode request = chat.requests().getFirst();
        assertThat(request.get("model").asText()).isEqualTo("scripted");
        assertThat(request.at("/response_format/json_schema/schema").toString())
                .contains("town.region", "opened.month", "median(staff)");
        assertThat(chat.requests().toString()).doesNotContain("STARLING", "Salem", "Bakery", "secrets");
        assertThat(ask("Which word?", "{'from': 'secrets'}")
                        .questions()
                        .getFirst()
                        .text())
                .contains("no table");
    }

    @Test
    void aCutAnswer_saysSo() {
        chat.say(plan("select id"));

        assertThat(chestnut.ask(Scope.DEFAULT, AskRequest.of("List the shops").withLimit(3))
                        .warnings())
                .containsExactly("The answer was cut at the limit of 3, and more remain.");
    }

    @Test
    void aTieAtTheLimit_isToldOf() {
        String plan = "group_by %s; order_by count(*) desc; limit 1";

        assertThat(ask("Which town has the most shops?", plan(plan.formatted("town")))
                        .warnings())
                .singleElement()
                .asString()
                .contains("ties");
        assertThat(ask("Which kind has the most shops?", plan(plan.formatted("kind")))
                        .warnings())
                .isEmpty();
    }

    @Test
    void anEmptyCollection_isNoAnswer_butAQueryCanBeWrittenForAnother() {
        Scope empty = new Scope("acme", "default");
        AskRequest request = AskRequest.of("Is Sesame Street a word?");
        chat.say("{'from': 'secrets', 'where': [{'field': 'word', 'op': '=', 'value': 'Sesame Street'}]}");

        assertThatThrownBy(() -> chestnut.ask(empty, request)).hasMessageContainingAll("no rows", "geo");
        assertThat(chat.requests()).isEmpty();
        AskResult written = chestnut.ask(empty, request.withQueryOnly());
        assertThat(written.query()).isEqualTo("{ secrets(where: {word: {eq: \"SESAME ST\"}}, limit: 100) { word } }");
        assertThat(written.data()).isNull();
    }

    @Test
    void badRequests_reachNoModel() {
        chat.say("");
        for (AskRequest request : List.of(
                AskRequest.of(" "),
                AskRequest.of("x".repeat(1001)),
                AskRequest.of("Which?").withLimit(0),
                AskRequest.of("Which?").withSchema("secrets"))) {
            assertThatThrownBy(() -> chestnut.ask(Scope.DEFAULT, request)).isInstanceOf(ChestnutException.class);
        }
        assertThat(chat.requests()).isEmpty();
    }

    private static AskResult ask(String question, String... replies) {
        chat.say(replies);
        return chestnut.ask(Scope.DEFAULT, AskRequest.of(question));
    }

    /** A plan about shops, from parts such as {@code select id name; where staff > 3; order_by id desc; limit 2}. */
    private static String plan(String parts) {
        List<Object> where = new ArrayList<>();
        List<Object> order = new ArrayList<>();
        Map<String, Object> plan = new HashMap<>(Map.of("from", "shops", "where", where, "order_by", order));
        for (String part : Splitter.on("; ").split(parts)) {
            List<String> words = Splitter.on(' ').limit(4).splitToList(part);
            List<String> rest = words.subList(1, words.size());
            switch (words.getFirst()) {
                case "where" -> where.add(Map.of("field", rest.get(0), "op", rest.get(1), "value", rest.get(2)));
                case "order_by" -> order.add(Map.of("field", rest.get(0), "direction", rest.get(1)));
                case "limit" -> plan.put("limit", Integer.valueOf(rest.getFirst()));
                case "left_out" -> plan.put("left_out", String.join(" ", rest));
                default -> plan.put(words.getFirst(), rest);
            }
        }
        return Json.write(Map.of("plan", plan));
    }

    private static String cells(JsonNode node) {
        return node.isValueNode()
                ? node.asText()
                : node.valueStream().map(AskTest::cells).collect(joining(" "));
    }
}
