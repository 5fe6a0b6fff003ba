package dev.chestnut.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.server.http.ServerLimits;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The Reconciliation Service API, and the other sites that may call the server. */
class ReconcileTest extends ServerTest {
    private static final String FIRMS = "/v1/collections/geo/schemas/firms/reconcile";
    private static final String REFINE = "http://127.0.0.1:3333";
    private static final String CSV = """
            no,Firm Name,city,staff,share,open,founded,seen
            1,Fernway Mills,Leeds,12,1.50,true,1999-04-01,2031-03-03T14:00:00
            2,Fernway Mills,York,7,0.25,false,2004-06-09,2031-03-04T09:30:00
            3,Harbour Books,Hull,,2.75,true,1987-01-15,2031-03-05T10:00:00
            4,<script>alert(1)</script>,<b>Ely</b>,3,4.5,true,2011-11-11,2031-03-06T11:00:00
            """;

    @BeforeEach
    void loadFirms() {
        load("firms", CSV, "{'key': ['no']}");
    }

    @Test
    void manifest_leadsToEveryService_inTheSameTenant() {
        request("POST", "/v1/collections/geo/load?tenant=acme")
                .upload("firms.csv", "name\nAcme Anvils\n", "{}")
                .send();
        JsonNode manifest = get(FIRMS + "?tenant=acme").json();

        assertThat(manifest.get("versions")).isEqualTo(tree("['0.2']"));
        assertThat(manifest.get("defaultTypes")).isEqualTo(tree("[{'id': 'firms', 'name': 'firms'}]"));
        JsonNode entity = follow(manifest.at("/suggest/entity"), "&prefix=acm").at("/result/0");
        assertThat(entity.get("name").asText()).isEqualTo("Acme Anvils");
        assertThat(follow(manifest.at("/suggest/type"), "&prefix=FI").at("/result/0/id"))
                .isEqualTo(tree("'firms'"));
        assertThat(ids(follow(manifest.at("/suggest/property"), "&prefix=na").get("result")))
                .containsExactly("name");
        // OpenRefine adds a question mark of its own here.
        assertThat(ids(follow(manifest.at("/extend/propose_properties"), "?type=firms")
                        .get("properties")))
                .containsExactly("name");
        String preview = manifest.at("/preview/url")
                .asText()
                .replace("{{id}}", entity.get("id").asText());
        assertThat(get(preview.replace(server.url().toString(), "")).text()).contains("<h1>Acme Anvils</h1>");
        get(FIRMS.replace("geo", "goe")).error(404, "not_found");
        get(FIRMS.replace("firms", "frims")).error(404, "not_found");
    }

    @Test
    void queries_matchOnlyTheOneRowThatIsMeant() {
        JsonNode results = form(FIRMS, "queries", """
                {'typo': {'query': 'harbour bookss'},
                 'namesakes': {'query': 'Fernway Mills'},
                 'cut': {'query': 'Fernway Mills', 'limit': 1},
                 'settled': {'query': 'Fernway Mills', 'type': 'firms', 'type_strict': 'should',
                             'properties': [{'pid': 'city', 'v': 'York'}, {'pid': 'staff', 'v': 7}]},
                 'either': {'query': 'Fernway Mills',
                            'properties': [{'pid': 'city', 'v': ['Leeds', {'id': 'Q1', 'name': 'York'}]}]},
                 'nameless': {'properties': [{'pid': 'city', 'v': 'Hull'}]},
                 'id': {'query': '3'},
                 'absent': {'query': 'Quartz Zeppelin'},
                 'blank': {'query': ' '}}""").json();

        assertThat(matched(results, "typo")).containsExactly("3");
        assertThat(results.at("/typo/result/0/name").asText()).isEqualTo("Harbour Books");
        assertThat(results.at("/typo/result/0/score").asDouble()).isBetween(82.0, 100.0);
        assertThat(ids(results.at("/namesakes/result"))).containsExactly("1", "2");
        assertThat(ids(results.at("/cut/result"))).containsExactly("1");
        assertThat(matched(results, "settled")).containsExactly("2");
        assertThat(ids(results.at("/either/result"))).containsExactlyInAnyOrder("1", "2");
        assertThat(matched(results, "nameless")).containsExactly("3");
        assertThat(ids(results.at("/id/result"))).startsWith("3");
        for (String query : List.of("namesakes", "cut", "either", "absent", "blank")) {
            assertThat(matched(results, query)).as(query).isEmpty();
        }
        assertThat(get(FIRMS + "?queries=" + encode("{'typo': {'query': 'harbour bookss'}}"))
                        .json()
                        .get("typo"))
                .isEqualTo(results.get("typo"));
    }

    @Test
    void aValueOfAnotherField_offersItsRow_andIsNoMatch() {
        load(
                "films",
                "title,director\nThe Long Tide,Marta Quill\n",
                "{'indexes': [{'fields': ['title'], 'fuzzy': true}, {'fields': ['director'], 'fuzzy': true}]}");
        JsonNode results = form(FIRMS.replace("firms", "films"), "queries", "{'q': {'query': 'Marta Quill'}}")
                .json();

        assertThat(results.at("/q/result/0/name").asText()).isEqualTo("The Long Tide");
        assertThat(matched(results, "q")).isEmpty();
    }

    @Test
    void aDecision_settlesNamesakes() {
        Reply put = post(
                FIRMS.replace("reconcile", "decisions"),
                "{'decisions': [{'input': {'firm_name': 'Fernway Mills'}, 'row': {'no': 2}, 'same': true}]}");
        assertThat(put.status()).as(put.text()).isEqualTo(200);
        assertThat(matched(
                        form(FIRMS, "queries", "{'q': {'query': 'fernway mills'}}")
                                .json(),
                        "q"))
                .containsExactly("2");
    }

    @Test
    void queries_keepNoWeights() {
        List<MatchRequest> requests = new ArrayList<>();
        serve(engineWith("match", arguments -> requests.add((MatchRequest) arguments[1])), ServerLimits.DEFAULTS);
        form(FIRMS, "queries", "{'q': {'query': 'Harbour', 'properties': [{'pid': 'city', 'v': 'Hull'}]}}");
        assertThat(requests).singleElement().matches(request -> !request.keepWeights());
    }

    @Test
    void rowsWithoutAKey_haveTheirOwnIds_evenWhenEqual() {
        load("shops", "name,rent,note\nElm Depot,1.50,\nElm Depot,1.50,\nOak Yard,2,\"say \"\"hi\"\" \\\"\n", "{}");
        List<String> stored = post("/v1/collections/geo/graphql", "{'query': '{ shops { _id } }'}")
                .json()
                .findValuesAsText("_id");
        String shops = FIRMS.replace("firms", "shops");
        JsonNode results = form(shops, "queries", "{'a': {'query': 'Elm Depot'}, 'b': {'query': 'oak yard'}}")
                .json();

        assertThat(ids(results.at("/a/result"))).isEqualTo(stored.subList(0, 2));
        assertThat(matched(results, "a")).isEmpty();
        assertThat(matched(results, "b")).containsExactly(stored.get(2));
        assertThat(get(shops + "/preview?id=" + stored.get(2)).text()).contains("Oak Yard");
    }

    @Test
    void extension_givesTypedValues_andNoneForAMissingRow() {
        JsonNode reply = form(FIRMS, "extend", """
                {'ids': ['1', '3', 'gone'],
                 'properties': [{'id': 'city'}, {'id': 'staff'}, {'id': 'share'}, {'id': 'open'}, {'id': 'founded'},
                                {'id': 'seen'}]}""").json();

        assertThat(ids(reply.get("meta"))).containsExactly("city", "staff", "share", "open", "founded", "seen");
        assertThat(reply.at("/rows/1")).isEqualTo(tree("""
                {'city': [{'str': 'Leeds'}], 'staff': [{'int': 12}], 'share': [{'float': 1.5}],
                 'open': [{'str': 'true'}], 'founded': [{'str': '1999-04-01'}],
                 'seen': [{'date': '2031-03-03T14:00:00Z'}]}"""));
        assertThat(reply.at("/rows/3/staff")).isEqualTo(tree("[]"));
        assertThat(reply.at("/rows/gone/city")).isEqualTo(tree("[]"));
    }

    @Test
    void suggestions_comeInPages_whateverTheCase() {
        StringBuilder csv = new StringBuilder("no,name\n");
        for (int no = 10; no < 25; no++) {
            csv.append(no).append(no % 2 == 0 ? ",ELM " : ",Elm ").append(no).append('\n');
        }
        load("elms", csv.toString(), "{'key': ['no']}");
        String suggest = FIRMS.replace("firms", "elms") + "/suggest/entity?prefix=";

        assertThat(ids(get(suggest + "el").json().get("result"))).hasSize(10).startsWith("10", "11");
        assertThat(ids(get(suggest + "el&cursor=10").json().get("result")))
                .containsExactly("20", "21", "22", "23", "24");
        assertThat(ids(get(FIRMS + "/suggest/entity?prefix=harbor+books").json().get("result")))
                .startsWith("3");
    }

    @Test
    void storedText_staysText() {
        Reply preview = get(FIRMS + "/preview?id=4");
        assertThat(preview.text()).contains("&lt;script&gt;", "&lt;b&gt;Ely").doesNotContain("<script", "<b>");
        assertThat(preview.header("Content-Security-Policy"))
                .contains("default-src 'none'", "sandbox")
                .endsWith("frame-ancestors 'self'");
        load("tags", "<img src=x>,age <5\n1,2\n", "{}");
        assertThat(get(FIRMS.replace("firms", "tags") + "/properties").json().findValuesAsText("name"))
                .containsExactly("< img src=x>", "age <5");
    }

    @Test
    void badRequests_areRefused() {
        for (String queries : List.of("[]", "{", "{'q': 1}", "{'q': {}}", "{'q': {'query': 'a', 'limit': 0}}")) {
            form(FIRMS, "queries", queries).error(400, "invalid_request");
        }
        assertThat(form(FIRMS, "queries", "{'q': {'query': 'a', 'properties': [{'pid': 'cty', 'v': 'b'}]}}")
                        .json()
                        .at("/error/message")
                        .asText())
                .contains("city");
        form(FIRMS, "extend", "{'ids': ['1'], 'properties': [{'id': 'cty'}]}").error(400, "invalid_request");
        request("POST", FIRMS).body("queries=%zz").send().error(400, "invalid_request");
        post(FIRMS, "{}").error(400, "invalid_request");
        get(FIRMS + "/suggest/entity?prefix=a&cursor=-1").error(400, "invalid_request");
        get(FIRMS + "/preview?id=9").error(404, "not_found");
        assertThat(get(FIRMS + "?callback=f").error(400, "invalid_request")).contains("JSONP");
    }

    @Test
    void keyInUrl_mustBeReadOnly_andOpensOnlyThisService() {
        String reader = engine.keys().create("default", "", true).token();
        String writer = engine.keys().create("default", "", false).token();

        JsonNode manifest = get(FIRMS + "?token=" + reader).json();
        assertThat(ids(follow(manifest.at("/suggest/entity"), "&prefix=harb").get("result")))
                .containsExactly("3");
        assertThat(manifest.get("identifierSpace").asText()).doesNotContain(reader);
        assertThat(request("GET", FIRMS).key(writer).send().text())
                .contains("authentication")
                .doesNotContain(writer);
        get(FIRMS + "?token=" + writer).error(403, "forbidden");
        get(FIRMS + "?token=wrong").error(401, "unauthenticated");
        get(FIRMS + "?tenant=acme&token=" + reader).error(403, "forbidden");
        get("/v1/status?token=" + reader).error(401, "unauthenticated");
    }

    @Test
    void otherSites_getInOnlyWhenAllowed_andStillNeedAKey() {
        request("GET", FIRMS).header("Origin", REFINE).send().error(403, "forbidden");
        server.close();
        server = ChestnutServer.builder(engine)
                .port(0)
                .allowOrigins(List.of(REFINE + "/", "HTTPS://App.Example:443"))
                .start();

        for (String origin : List.of(REFINE, "https://app.example")) {
            Reply reply = request("GET", FIRMS).header("Origin", origin).send();
            assertThat(reply.status()).isEqualTo(200);
            assertThat(reply.header("Access-Control-Allow-Origin")).isEqualTo(origin);
        }
        for (String origin : List.of("http://127.0.0.1:3334", "http://app.example", "null")) {
            Reply reply = request("GET", FIRMS).header("Origin", origin).send();
            reply.error(403, "forbidden");
            assertThat(reply.header("Access-Control-Allow-Origin")).isEmpty();
        }
        assertThat(get(FIRMS + "/preview?id=1").header("Content-Security-Policy"))
                .endsWith("'self' " + REFINE + " https://app.example");

        engine.keys().create("default", "", false);
        Reply preflight = request("OPTIONS", FIRMS)
                .header("Origin", REFINE)
                .header("Access-Control-Request-Method", "POST")
                .header("Access-Control-Request-Headers", "authorization")
                .send();
        assertThat(preflight.status()).isEqualTo(204);
        assertThat(preflight.header("Access-Control-Allow-Headers")).isEqualTo("authorization");
        Reply refused = request("GET", FIRMS).header("Origin", REFINE).send();
        refused.error(401, "unauthenticated");
        assertThat(refused.header("Access-Control-Allow-Origin")).isEqualTo(REFINE);

        for (String origin : List.of("*", "null", "app.example", "https://app.example/page", "https://*.example")) {
            assertThatThrownBy(() -> ChestnutServer.builder(engine).allowOrigins(List.of(origin)))
                    .hasMessageContaining("is not an origin");
        }
    }

    private void load(String table, String csv, String options) {
        Reply reply = request("POST", "/v1/collections/geo/load")
                .upload(table + ".csv", csv, options)
                .send();
        assertThat(reply.status()).as(reply.text()).isEqualTo(200);
    }

    private Reply form(String path, String name, String singleQuoted) {
        return request("POST", path)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .body(name + "=" + encode(singleQuoted))
                .send();
    }

    private JsonNode follow(JsonNode service, String parameters) {
        String url = service.get("service_url").asText()
                + service.get("service_path").asText();
        return get(url.replace(server.url().toString(), "") + parameters).json();
    }

    private static String encode(String singleQuoted) {
        return URLEncoder.encode(json(singleQuoted), UTF_8);
    }

    private static List<String> ids(JsonNode list) {
        return list.valueStream().map(each -> each.get("id").asText()).toList();
    }

    private static List<String> matched(JsonNode results, String query) {
        assertThat(results.has(query)).as(results.toString()).isTrue();
        return results.get(query)
                .get("result")
                .valueStream()
                .filter(each -> each.get("match").asBoolean())
                .map(each -> each.get("id").asText())
                .toList();
    }
}
