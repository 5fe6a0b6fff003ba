package dev.chestnut.embeddings;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Chooses the text that a model expects in front of each input. A query and a stored value are the same kind of short
 * text, so both get the model's prompt for comparing like with like. That also lets one vector serve as either.
 */
final class Prompts {
    static final String FILE = "config_sentence_transformers.json";

    private static final List<String> FOR_SIMILARITY =
            List.of("sts", "similarity", "sentence_similarity", "text-matching");
    private static final List<String> FOR_DOCUMENTS = List.of("document", "passage", "corpus");

    /** Families that need a prompt, and say so only in their model cards. */
    private static final List<Map.Entry<Pattern, String>> BY_FAMILY = List.of(
            Map.entry(Pattern.compile("(^|[-_])e5[-_](small|base|large)(?!.*instruct)"), "query: "),
            Map.entry(Pattern.compile("^nomic-embed-text"), "search_query: "));

    private Prompts() {}

    /**
     * The prompt, or empty text for none.
     *
     * @param settings the content of {@link #FILE}
     * @param names the model's hub name or folder, and that of the model that it was exported from
     */
    static String choose(JsonNode settings, List<String> names) {
        JsonNode prompts = settings.path("prompts");
        JsonNode chosen = prompts.path(settings.path("default_prompt_name").asText(""));
        if (chosen.isTextual()) {
            return chosen.asText();
        }
        // A model that prompts only its queries is meant to compare two plain texts without a prompt.
        return named(prompts, FOR_SIMILARITY)
                .or(() -> named(prompts, FOR_DOCUMENTS)
                        .map(document -> named(prompts, List.of("query")).orElse(document)))
                .or(() -> names.stream().flatMap(Prompts::ofFamily).findFirst())
                .orElse("");
    }

    private static Optional<String> named(JsonNode prompts, List<String> names) {
        return prompts.properties().stream()
                .filter(prompt -> names.contains(prompt.getKey().toLowerCase(Locale.ROOT)))
                .map(prompt -> prompt.getValue().asText(""))
                .filter(prompt -> !prompt.isEmpty())
                .findFirst();
    }

    private static Stream<String> ofFamily(String name) {
        String last =
                name.replaceFirst("[/\\\\]+$", "").replaceFirst(".*[/\\\\]", "").toLowerCase(Locale.ROOT);
        return BY_FAMILY.stream()
                .filter(family -> family.getKey().matcher(last).find())
                .map(Map.Entry::getValue);
    }
}
