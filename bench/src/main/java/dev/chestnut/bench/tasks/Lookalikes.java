package dev.chestnut.bench.tasks;

import dev.chestnut.api.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Pairs of texts that look alike, of which some name one thing and some two. */
public final class Lookalikes {
    public record Pair(String kind, String stored, String query, boolean same) {}

    /** @param matched whether the query was matched to the pair's value */
    public record Result(Pair pair, boolean matched, double score) {
        public static Result of(Pair pair, Outcome.Reply reply) {
            boolean first = reply.values().indexOf(pair.stored()) == 0;
            return new Result(pair, first && reply.verdict() == Verdict.MATCHED, first ? reply.score() : 0);
        }
    }

    private Lookalikes() {}

    /** From a CSV file of {@code kind,stored,query,same}, where the last is {@code yes} or {@code no}. */
    public static List<Pair> read(Path file) throws IOException {
        return Task.rows(file, "kind", "stored", "query", "same").stream()
                .map(row -> new Pair(
                        row.getField("kind"),
                        row.getField("stored"),
                        row.getField("query"),
                        row.getField("same").equals("yes")))
                .toList();
    }
}
