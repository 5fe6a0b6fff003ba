package dev.chestnut.core.candidate;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.model.Models;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.schema.TextKind;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.spi.Embedder;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.VectorSpace;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prepares the texts of one search or one batch, embedding each once for each model. */
public final class Questions {
    /** The most characters in a text to look for. */
    public static final int LONGEST_TEXT = 4096;

    private final ValueMatcher matcher;
    private final Models models;
    private final Warnings warnings;
    private final Map<Embedder, Map<String, float[]>> vectorsByModel = new HashMap<>();

    public Questions(ValueMatcher matcher, Models models, Warnings warnings) {
        this.matcher = matcher;
        this.models = models;
        this.warnings = warnings;
    }

    /** A text as it is looked for, or an error if it is blank or too long. */
    public static String checked(String text) {
        if (text.length() > LONGEST_TEXT) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The text to look for has %s characters, and the most is %s. Give just the name or phrase."
                            .formatted(Warnings.number(text.length()), Warnings.number(LONGEST_TEXT)));
        }
        if (isBlank(text)) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, "The text to look for is blank. Give at least one word.");
        }
        return Values.nfc(text);
    }

    /** Unlike {@link String#isBlank}, this knows the no-break spaces that spreadsheets and web pages leave behind. */
    public static boolean isBlank(String text) {
        return text.codePoints().allMatch(c -> Character.isWhitespace(c) || Character.isSpaceChar(c));
    }

    public Question about(Table table, String text) {
        return question(table, text, vectors(table, List.of(text)).get(text));
    }

    /** A question for each distinct text. They are embedded in one call, which is far quicker than one each. */
    public Map<String, Question> about(Table table, Collection<String> texts) {
        Map<String, float[]> vectors = vectors(table, texts);
        return Set.copyOf(texts).parallelStream()
                .collect(Collectors.toMap(text -> text, text -> question(table, text, vectors.get(text))));
    }

    /** Whether a text would get a vector. This opens the table's model, and warns if it can't be had, but doesn't run it. */
    public boolean canEmbed(Table table, String text) {
        VectorSpace space = table.vectors();
        if (space == null) {
            return false;
        }
        try {
            models.of(space);
            return !TextKind.of(text).isIdentifier();
        } catch (ChestnutException e) {
            doWithoutModel(e);
            return false;
        }
    }

    /** For a field whose values have no vectors to compare with. */
    public Question bySpelling(Table table, String text) {
        return question(table, text, null);
    }

    private Question question(Table table, String text, float @Nullable [] vector) {
        return new Question(matcher.query(table, text, vector), vector);
    }

    private Map<String, float[]> vectors(Table table, Collection<String> texts) {
        VectorSpace space = table.vectors();
        if (space == null || texts.isEmpty()) {
            return Map.of();
        }
        try {
            Embedder model = models.of(space);
            Map<String, float[]> known = vectorsByModel.computeIfAbsent(model, unseen -> new HashMap<>());
            List<String> fresh = texts.stream()
                    .filter(text ->
                            !known.containsKey(text) && !TextKind.of(text).isIdentifier())
                    .distinct()
                    .toList();
            List<Optional<float[]>> made = fresh.isEmpty()
                    ? List.of()
                    : model.embedOrSkip(
                            fresh,
                            (text, reason) -> warnings.add(
                                    "A text that the model refused was matched by spelling alone. " + reason));
            for (int i = 0; i < fresh.size(); i++) {
                String text = fresh.get(i);
                made.get(i).ifPresent(vector -> known.put(text, vector));
            }
            return known;
        } catch (ChestnutException e) {
            doWithoutModel(e);
            return Map.of();
        }
    }

    private void doWithoutModel(ChestnutException failure) {
        if (failure.code() != ErrorCode.MODEL_UNAVAILABLE && failure.code() != ErrorCode.UNAVAILABLE) {
            throw failure;
        }
        warnings.add("Matched by spelling alone. " + failure.getMessage());
    }
}
