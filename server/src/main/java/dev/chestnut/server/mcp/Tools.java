package dev.chestnut.server.mcp;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.server.http.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tools that {@code tools.json} describes to a model. */
final class Tools {
    record Manual(String instructions, List<Map<String, Object>> tools) {}

    private final Chestnut chestnut;
    private final Failures failures;
    private final Manual manual;

    Tools(Chestnut chestnut, Failures failures) {
        this.chestnut = chestnut;
        this.failures = failures;
        try (InputStream json = Objects.requireNonNull(Tools.class.getResourceAsStream("tools.json"))) {
            manual = Protocol.JSON.readValue(json.readAllBytes(), Manual.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String instructions() {
        return manual.instructions();
    }

    List<String> names() {
        return manual.tools().stream()
                .map(tool -> String.valueOf(tool.get("name")))
                .toList();
    }

    /** Each of the SDK's servers has a type of its own for these. */
    <T> List<T> definitions(Class<T> type) {
        return manual.tools().stream()
                .map(tool -> Protocol.JSON.convertValue(tool, type))
                .toList();
    }

    /** A failure is a reply like any other, since clients show the model nothing of a protocol error. */
    Reply call(String name, @Nullable Map<String, ?> given, Reach reach) {
        try {
            ToolArguments arguments = new ToolArguments(given == null ? Map.of() : given, parameters(name));
            Tables tables =
                    new Tables(chestnut, reach, arguments.name("collection").orElse(null));
            return switch (name) {
                case "describe_tables" -> new DescribeTool(chestnut, tables).run(arguments);
                case "find_value" -> new FindTool(chestnut, tables).run(arguments);
                case "run_graphql" -> new QueryTool(chestnut, tables).run(arguments);
                default -> throw new IllegalStateException("tools.json names a tool that is not here: " + name);
            };
        } catch (RuntimeException e) {
            ChestnutException failure = failures.explain(e);
            return Reply.error(failure.code().id(), String.valueOf(failure.getMessage()));
        }
    }

    private Set<String> parameters(String name) {
        Map<String, Object> tool = manual.tools().stream()
                .filter(described -> name.equals(described.get("name")))
                .findFirst()
                .orElseThrow();
        return Parsed.objectAt(tool, "inputSchema", "properties").keySet();
    }
}
