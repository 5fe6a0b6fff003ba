package dev.chestnut.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Scope;
import java.util.List;
import org.junit.jupiter.api.Test;

class GraphQlOverHttpTest extends ServerTest {
    private static final String PATH = "/v1/collections/default/graphql";
    private static final String RESPONSE = "application/graphql-response+json";
    private static final String IDS = "{'query': '{ streets { id } }'}";

    @Test
    void theMediaTypeIsTheOneThatTheClientPrefers() {
        storeStreets(Scope.DEFAULT, "ELM CT");

        for (String accept : List.of(
                RESPONSE,
                RESPONSE + "; charset=utf-8, application/json",
                "application/json;q=0.9, " + RESPONSE,
                "*/*, " + RESPONSE)) {
            Reply reply = ask(accept, IDS);
            assertThat(reply.header("Content-Type")).as(accept).startsWith(RESPONSE);
            assertThat(reply.status()).isEqualTo(200);
            assertThat(reply.json().get("data")).isEqualTo(tree("{'streets': [{'id': 's1'}]}"));
        }
        for (String accept :
                List.of("*/*", "text/html", "application/json, " + RESPONSE, RESPONSE + ";q=0, */*", ";q=,\"")) {
            assertThat(ask(accept, IDS).header("Content-Type")).as(accept).startsWith("application/json");
        }
        assertThat(request("GET", PATH + "?query=%7B__typename%7D")
                        .header("Accept", RESPONSE)
                        .send()
                        .header("Content-Type"))
                .startsWith(RESPONSE);
    }

    @Test
    void aQueryThatNeverRanGets400AndNoData_onlyInTheNewerType() {
        storeStreets(Scope.DEFAULT, "ELM CT");

        for (String body : List.of(
                "{'query': '{'}",
                "{'query': '{ streets { zip } }'}",
                "{'query': 'query($n: Int) { streets(limit: $n) { id } }', 'variables': {'n': 'x'}}",
                "{'query': 'query A { streets { id } }', 'operationName': 'B'}")) {
            Reply reply = ask(RESPONSE, body);
            assertThat(reply.status()).as(body).isEqualTo(400);
            assertThat(reply.header("Content-Type")).startsWith(RESPONSE);
            assertThat(reply.json().fieldNames()).toIterable().containsExactly("errors");
            assertThat(ask("application/json", body).status()).isEqualTo(200);
        }
        Reply failedField = ask(RESPONSE, "{'query': '{ streets(limit: -1) { id } }'}");
        assertThat(failedField.status()).isEqualTo(200);
        assertThat(failedField.json().get("data").isNull()).isTrue();
    }

    private Reply ask(String accept, String body) {
        return request("POST", PATH).header("Accept", accept).body(json(body)).send();
    }
}
