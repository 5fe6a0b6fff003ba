package dev.chestnut.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.http.HttpHeaders;

/** What the server answered. */
public record Reply(int status, HttpHeaders headers, String text) {

    public JsonNode json() {
        return ServerTest.parse(text);
    }

    public String header(String name) {
        return headers.firstValue(name).orElse("");
    }

    /** Checks that this is an error of the one shape, and returns its message. */
    @CanIgnoreReturnValue
    public String error(int expectedStatus, String expectedCode) {
        assertThat(status).as(text).isEqualTo(expectedStatus);
        assertThat(header("Content-Type")).startsWith("application/json");
        assertThat(json().at("/error/code").asText()).isEqualTo(expectedCode);
        return json().at("/error/message").asText();
    }
}
