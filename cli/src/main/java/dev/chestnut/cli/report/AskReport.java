package dev.chestnut.cli.report;

import com.google.common.collect.Lists;
import dev.chestnut.api.AskResult;
import dev.chestnut.api.QueryResult;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.output.Text;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The answer to a question with the GraphQL behind it, or else the questions that came back. */
public record AskReport(AskResult result) {

    public void print(Printer printer) {
        Terminal terminal = printer.terminal();
        if (printer.format() == Format.JSON) {
            printer.json(json());
        } else {
            explain(line -> {
                if (printer.format() == Format.TABLE) {
                    terminal.println(Text.harmless(line));
                } else {
                    terminal.note(Text.harmless(line));
                }
            });
            new QueryReport(new QueryResult(result.data(), List.of(), Map.of()), false).print(printer);
        }
        result.warnings().forEach(terminal::warn);
    }

    private void explain(Consumer<String> lines) {
        for (AskResult.Value value : result.values()) {
            if (!value.stored().equals(List.of(value.text()))) {
                lines.accept("Took \"%s\" for the %s \"%s\"."
                        .formatted(value.text(), value.field(), String.join("\" or \"", value.stored())));
            }
        }
        for (AskResult.Question question : result.questions()) {
            lines.accept(question.text());
            for (AskResult.Candidate candidate : question.candidates()) {
                lines.accept("  %s \"%s\" (%s)"
                        .formatted(candidate.field(), candidate.value(), Text.count(candidate.rowCount(), "row")));
            }
        }
        if (result.data() != null) {
            lines.accept("Ran: " + result.query());
        } else {
            lines.accept(
                    result.query() == null
                            ? "Nothing was run."
                            : "Ask in other words, or run this if it is what you meant: " + result.query());
        }
    }

    private Map<String, @Nullable Object> json() {
        return new Entries()
                .put("schema", result.schema())
                .put("query", result.query())
                .put("data", result.data())
                .put(
                        "values",
                        Lists.transform(
                                result.values(),
                                value -> new Entries()
                                        .put("field", value.field())
                                        .put("text", value.text())
                                        .put("stored", value.stored())
                                        .put("score", value.score())
                                        .toMap()))
                .put(
                        "questions",
                        Lists.transform(
                                result.questions(),
                                question -> new Entries()
                                        .put("text", question.text())
                                        .put("candidates", Lists.transform(question.candidates(), AskReport::json))
                                        .toMap()))
                .put("warnings", result.warnings())
                .toMap();
    }

    private static Map<String, @Nullable Object> json(AskResult.Candidate candidate) {
        return new Entries()
                .put("field", candidate.field())
                .put("value", candidate.value())
                .put("row_count", candidate.rowCount())
                .toMap();
    }
}
