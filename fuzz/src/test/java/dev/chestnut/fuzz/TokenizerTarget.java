package dev.chestnut.fuzz;

import static dev.chestnut.fuzz.Oracles.expect;
import static dev.chestnut.fuzz.Oracles.expectEqual;
import static dev.chestnut.fuzz.Oracles.unlessRefused;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SuggestRequest;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.rank.PlainText;
import dev.chestnut.core.rank.Terms;
import dev.chestnut.core.schema.Names;
import dev.chestnut.core.schema.TextKind;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A text that is typed, and then values that are stored. All are split into words and terms, and compared. */
public final class TokenizerTarget {
    private static final PlainText PLAIN = new PlainText(List.of(List.of("street", "st"), List.of("new york", "ny")));
    private static final String SCHEMA = "{\"fields\": [{\"name\": \"name\", \"indexed\": true}]}";

    private TokenizerTarget() {}

    public static void fuzzerTestOneInput(byte[] input) {
        List<String> texts = Lines.few(input);
        for (String text : texts) {
            List<String> terms = Terms.of(text);
            expectEqual(Set.copyOf(terms).size(), terms.size(), "Terms are distinct");
            expect(terms.stream().allMatch(term -> !term.isEmpty() && Names.isWellFormed(term)), "No text", terms);
            TextKind.of(text);
            PLAIN.of(text);
            expect(PlainText.conflict(text, text, true).isEmpty(), "It conflicts with itself", text);
            PlainText.conflict(texts.getFirst(), text, true);
            PlainText.areOnePhone(texts.getFirst(), text);
        }
        if (texts.size() > 1) {
            search(texts.getFirst(), texts.subList(1, texts.size()));
        }
    }

    private static void search(String typed, List<String> values) {
        try (Chestnut chestnut = Stores.empty()) {
            chestnut.schemas().put(Scope.DEFAULT_NAME, "t", SCHEMA);
            List<Map<String, String>> rows =
                    values.stream().map(value -> Map.of("name", value)).toList();
            chestnut.write(Scope.DEFAULT, WriteRequest.of("t", rows, "", true, true));
            unlessRefused(() -> chestnut.suggest(Scope.DEFAULT, SuggestRequest.of(typed)));
            unlessRefused(() -> chestnut.search(
                            Scope.DEFAULT, SearchRequest.of(typed).withExplanations()))
                    .ifPresent(result -> result.matches()
                            .forEach(match -> expect(match.score() >= 0 && match.score() <= 1, "No score", match)));
        }
    }
}
