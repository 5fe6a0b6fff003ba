package dev.chestnut.cli.report;

import dev.chestnut.api.WeightsReport;
import dev.chestnut.cli.output.Entries;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The weights that rows were compared by, for people and for programs. */
final class WeightsText {
    private WeightsText() {}

    static String sentences(WeightsReport weights) {
        return "Weights: " + weights.describe() + "."
                + weights.fields().stream()
                        .map(field -> "\n  " + field.field() + ": " + field.describe())
                        .collect(Collectors.joining());
    }

    static Map<String, @Nullable Object> facts(WeightsReport weights) {
        return new Entries()
                .put("source", weights.source().name().toLowerCase(Locale.ROOT))
                .put("learned_from", weights.learnedFrom())
                .put(
                        "fields",
                        weights.fields().stream()
                                .map(field -> new Entries()
                                        .put("field", field.field())
                                        .put("if_equal", field.ifEqual())
                                        .put("if_different", field.ifDifferent())
                                        .put("offset", field.offset())
                                        .toMap())
                                .toList())
                .toMap();
    }
}
