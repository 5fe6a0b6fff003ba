package dev.chestnut.core.link;

import com.google.common.collect.Lists;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.WeightsReport;
import dev.chestnut.core.decision.Answer;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.search.FieldMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Scores input rows on one field of text. With no other field to learn from, the ranker that was trained for search knows
 * more than a file can teach, so each distinct text is searched for.
 */
final class FieldLinker {
    /** Enough for the model to group texts by length, and few enough for progress to show. */
    private static final int BATCH = 512;

    /** However sure the ranker is, its score leaves this much for "none". */
    private static final double LEAST_DOUBT = 1e-3;

    private static final double ROUNDING = 0.01;

    private FieldLinker() {}

    /** @param view gives the candidates, if the table's indexes can't */
    static ScoredInputs run(
            FieldMatcher matcher,
            @Nullable ViewSearch view,
            Pairings.Cells cells,
            InputAnswers answers,
            MatchRequest request,
            Progress progress) {
        List<FieldMatcher.Cells> asked = IntStream.range(0, cells.rows())
                .mapToObj(row -> new FieldMatcher.Cells(
                        Objects.requireNonNullElse(cells.on().getFirst().text(row), ""),
                        cells.same().stream()
                                .map(column -> Objects.requireNonNullElse(column.text(row), ""))
                                .toList(),
                        answers.refused(row)))
                .toList();
        List<Integer> order = IntStream.range(0, asked.size())
                .boxed()
                .sorted(Comparator.<Integer, String>comparing(
                                row -> asked.get(row).same().toString())
                        .thenComparing(row -> asked.get(row).text()))
                .toList();
        List<String> ids = new ArrayList<>();
        Map<String, Integer> places = new HashMap<>();
        int[][] rows = new int[asked.size()][];
        double[][] scores = new double[asked.size()][];
        int done = 0;
        progress.update(Progress.Step.MATCHING, 0, asked.size());
        for (List<Integer> batch : Lists.partition(order, BATCH)) {
            List<Integer> open = batch.stream()
                    .filter(input -> answers.chosen(input) == null)
                    .toList();
            Iterator<List<FieldMatcher.Found>> ranked = (view == null
                            ? matcher.match(open.stream().map(asked::get).toList())
                            : view.match(open))
                    .iterator();
            for (int input : batch) {
                String chosen = answers.chosen(input);
                List<FieldMatcher.Found> found = chosen != null
                        ? List.of(new FieldMatcher.Found(chosen, Scores.EXACT))
                        : ranked.next().stream()
                                .filter(each -> !answers.rulesOut(input, each.id()))
                                .toList();
                found.stream().map(FieldMatcher.Found::id).forEach(id -> {
                    if (places.putIfAbsent(id, ids.size()) == null) {
                        ids.add(id);
                    }
                });
                rows[done] = found.stream()
                        .mapToInt(each -> Objects.requireNonNull(places.get(each.id())))
                        .toArray();
                scores[done++] =
                        found.stream().mapToDouble(FieldMatcher.Found::score).toArray();
            }
            progress.update(Progress.Step.MATCHING, done, asked.size());
        }
        if (request.oneToOne() && !ids.isEmpty()) {
            lowerContested(rows, scores, ids.size());
            IntStream.range(0, scores.length)
                    .filter(rank -> answers.chosen(order.get(rank)) != null)
                    .forEach(rank -> scores[rank][0] = Scores.EXACT);
        }
        return new ScoredInputs(
                order.stream().mapToInt(row -> row).toArray(),
                ids,
                rows,
                scores,
                false,
                matcher.storedRows(),
                new WeightsReport(WeightsReport.Source.RANKER, 0, List.of()),
                (input, place, row) -> new ScoredInputs.Explanation(
                        answers.chosen(input) != null
                                ? Answer.EXPLANATION
                                : matcher.explain(asked.get(input).text(), row),
                        null));
    }

    /** No score rises: that its twin is taken doesn't make a doubtful row the right one. */
    private static void lowerContested(int[][] rows, double[][] scores, int storedRows) {
        Odds[] odds = new Odds[rows.length];
        Arrays.setAll(odds, input -> {
            double none =
                    Math.max(LEAST_DOUBT, 1 - Arrays.stream(scores[input]).max().orElse(0));
            float[] own = new float[rows[input].length];
            for (int i = 0; i < own.length; i++) {
                own[i] = (float) (scores[input][i] / none);
            }
            return new Odds(rows[input], own, new boolean[own.length]);
        });
        double[][] alone = Claims.share(odds, 1, 0);
        double[][] contested = Claims.share(odds, 1, storedRows);
        for (int input = 0; input < rows.length; input++) {
            for (int i = 0; i < rows[input].length; i++) {
                if (contested[input][i] < alone[input][i] - ROUNDING) {
                    scores[input][i] = Math.min(scores[input][i], contested[input][i]);
                }
            }
        }
    }
}
