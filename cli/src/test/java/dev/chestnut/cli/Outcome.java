package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.core.schema.Json;
import java.util.List;

/** How a command ended. */
record Outcome(int code, String out, String err) {
    @CanIgnoreReturnValue
    Outcome succeeded() {
        assertThat(code).as("exit code of %s", this).isZero();
        return this;
    }

    JsonNode json() {
        return parse(succeeded().out);
    }

    List<JsonNode> jsonLines() {
        return lines().stream().map(Outcome::parse).toList();
    }

    List<String> lines() {
        return succeeded().out.lines().toList();
    }

    /** The one line of a failure, which is all that was printed. */
    String failure() {
        return onlyError(1);
    }

    /** Likewise for wrong usage. */
    String misuse() {
        return onlyError(2);
    }

    private String onlyError(int expected) {
        assertThat(code).as("exit code of %s", this).isEqualTo(expected);
        assertThat(out).isEmpty();
        assertThat(err).hasLineCount(1).startsWith("Error: ").doesNotContain("Exception");
        return err.strip();
    }

    static JsonNode parse(String json) {
        try {
            return Json.MAPPER.readTree(json);
        } catch (JsonProcessingException e) {
            throw new AssertionError("Not JSON: " + json, e);
        }
    }
}
