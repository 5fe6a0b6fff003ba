package dev.chestnut.core.rank;

import dev.chestnut.core.rank.Alignment.Side;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Says in one line what a value has in common with a query, and where they differ. */
final class Explanation {
    private static final int MAX_LISTED = 6;
    private static final float CLOSE_IN_MEANING = 0.5f;

    private Explanation() {}

    /** @param cosine 0 if there is none */
    static String of(QueryText query, String text, float cosine) {
        Candidate value = Candidate.of(query, text);
        return switch (value.sameness()) {
            case EXACT -> "the same text";
            case BUT_FOR_CASE -> "the same text but for case or spacing";
            case BUT_FOR_MARKS -> "the same words but for accents, script or punctuation";
            case SAME_CONTACT ->
                "the same " + (query.contact instanceof Contact.Email ? "email address" : "number")
                        + ", written another way";
            case DIFFERENT -> differences(query, value, cosine);
        };
    }

    private static String differences(QueryText query, Candidate value, float cosine) {
        Alignment alignment = query.wordings().stream()
                .map(wording -> new Alignment(wording, value.phrase()))
                .max(Comparator.comparingDouble(Explanation::linkedShare))
                .orElseThrow();
        List<String> parts = new ArrayList<>();
        if (query.reworded.stream().anyMatch(wording -> wording.phrase().equals(alignment.query.phrase))) {
            parts.add("read as \"" + words(alignment.query, 0, alignment.query.size()) + "\" (synonym)");
        }
        List<String> same = new ArrayList<>();
        List<String> alike = new ArrayList<>();
        for (WordLink link : alignment.links) {
            String typed = words(alignment.query, link.queryFrom(), link.queryTo());
            if (link.kind() == WordLink.Kind.SAME) {
                same.add(typed);
            } else if (link.kind() != WordLink.Kind.LOOKALIKE) {
                String stored = words(alignment.value, link.valueFrom(), link.valueTo());
                alike.add(typed + " = " + stored + " (" + link.kind().description + ")");
            }
        }
        list("has ", same, parts);
        list("", alike, parts);
        if (alignment.links.isEmpty()) {
            parts.add("no word in common");
        } else {
            list("lacks ", missing(alignment.query), parts);
            list("also has ", missing(alignment.value), parts);
        }
        list(
                "conflict: ",
                value.conflicts(query, alignment).stream()
                        .map(Conflict::describe)
                        .toList(),
                parts);
        if (cosine >= CLOSE_IN_MEANING) {
            parts.add(String.format(Locale.ROOT, "close in meaning (%.2f)", cosine));
        }
        return String.join("; ", parts);
    }

    private static double linkedShare(Alignment alignment) {
        return IntStream.range(0, alignment.query.size())
                .mapToDouble(alignment.query::strength)
                .average()
                .orElse(0);
    }

    private static List<String> missing(Side side) {
        return IntStream.range(0, side.size())
                .filter(i -> side.isMissing(i) && !side.phrase.isFiller(i))
                .mapToObj(i -> side.phrase.word(i).text())
                .toList();
    }

    private static String words(Side side, int from, int to) {
        return String.join(
                " ",
                side.phrase.words.subList(from, to).stream().map(Word::text).toList());
    }

    private static void list(String lead, List<String> items, List<String> parts) {
        if (items.size() > MAX_LISTED) {
            parts.add(lead + String.join(", ", items.subList(0, MAX_LISTED)) + " and " + (items.size() - MAX_LISTED)
                    + " more");
        } else if (!items.isEmpty()) {
            parts.add(lead + String.join(", ", items));
        }
    }
}
