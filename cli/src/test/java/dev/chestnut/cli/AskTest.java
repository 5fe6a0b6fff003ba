package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AskTest {
    private static final String QUESTION = "Which city has Walnut Avenue?";
    private static final String PLAN = """
            {"from": "streets", "select": ["city"], "where": [{"field": "street_name", "op": "=", "value": "%s"}]}""";

    @Test
    void ask_usesTheModelThatIsNamed_orElseTheServers(@TempDir Path folder) throws IOException {
        Shell shell = Shell.in(folder);
        shell.write("streets.csv", CommandTest.STREETS);
        shell.run("load", "streets.csv").succeeded();
        assertThat(shell.run("ask", QUESTION).failure()).contains("--language-model", "CHESTNUT_LANGUAGE_MODEL");

        try (ModelServer model = new ModelServer()) {
            model.say(PLAN.formatted("Walnut Avenue"));
            Outcome answered = shell.run("ask", QUESTION, "--language-model", model.url());
            assertThat(answered.lines())
                    .startsWith(
                            "Took \"Walnut Avenue\" for the street_name \"WALNUT AVE\".",
                            "Ran: { streets(where: {street_name: {eq: \"WALNUT AVE\"}}, limit: 100) { city } }")
                    .contains("Salem");
            try (Background server = Background.serve(shell.with("CHESTNUT_LANGUAGE_MODEL", model.url()))) {
                assertThat(shell.run("ask", QUESTION, "--url", server.url())).isEqualTo(answered);
                assertThat(shell.run("ask", QUESTION, "--format", "csv").lines())
                        .containsExactly("city", "Salem");

                model.say(PLAN.formatted("Dover"));
                Outcome unsure =
                        shell.run("ask", "Which city has Dover?", "--language-model", model.url(), "--format", "json");
                assertThat(unsure.code()).isEqualTo(1);
                assertThat(Outcome.parse(unsure.out())
                                .at("/questions/0/candidates/0/value")
                                .asText())
                        .isEqualTo("Dover");
            }
        }
    }
}
