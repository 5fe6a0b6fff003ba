package dev.chestnut.embeddings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.spi.LanguageModel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A language model behind OpenAI's chat API. Safe for many threads. */
public final class ChatModel implements LanguageModel {
    /** A server says nothing until it has the whole reply, which takes minutes on a small processor. */
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    /** Far more than a plan needs, since some models count their reasoning in it. */
    private static final int MAX_TOKENS = 4096;

    private static final int SHORTEST_SECRET = 12;

    private final Endpoint endpoint;
    private final Optional<String> key;
    private final ModelServer server;

    ChatModel(String url, Environment environment) {
        this.endpoint = Endpoint.parse(url.strip(), Endpoint.Api.CHAT);
        this.key = environment.key(endpoint.api());
        this.server = new ModelServer(endpoint, environment);
    }

    /** Checks a URL such as {@code http://localhost:11434/v1#qwen3}, and sends nothing yet. */
    public static ChatModel at(String url, Map<String, String> environment) {
        return new ChatModel(url, new Environment(environment, PATIENCE));
    }

    @Override
    public String reply(List<Message> messages, Map<String, ?> jsonSchema) {
        ObjectNode body = Json.MAPPER.valueToTree(Map.of(
                "messages",
                messages,
                "temperature",
                0,
                "max_completion_tokens",
                MAX_TOKENS,
                "response_format",
                Map.of(
                        "type",
                        "json_schema",
                        "json_schema",
                        Map.of("name", "plan", "strict", true, "schema", jsonSchema))));
        JsonNode message = send(body).at("/choices/0/message");
        if (!message.isObject()) {
            throw Unavailable.because(
                    endpoint.name(),
                    "its reply has no \"choices\" with a message. Check that the URL is that of an OpenAI-compatible API");
        }
        String content = message.path("content").asText("");
        // Parts of a plan are quoted in messages. A short key is a placeholder, which a plan may hold by chance.
        return key.filter(given -> given.length() >= SHORTEST_SECRET)
                .map(given -> content.replace(given, "***"))
                .orElse(content);
    }

    private JsonNode send(ObjectNode body) {
        try {
            return server.send(body);
        } catch (ModelServer.Refusal refusal) {
            // Reasoning models take no temperature but their own.
            if (refusal.reason().contains("temperature") && body.remove("temperature") != null) {
                return send(body);
            }
            throw Unavailable.because(endpoint.name(), refusal.reason());
        }
    }
}
