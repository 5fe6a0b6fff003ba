package dev.chestnut.core.link;

import dev.chestnut.api.FieldEvidence;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.WeightsReport.Source;
import dev.chestnut.core.decision.Answer;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Scores input rows against stored rows on all their fields. */
final class RowLinker {
    /** Fewer distinct rows teach nothing. */
    private static final int FEWEST_TO_LEARN_FROM = 8;

    /** So many rows are always learned from, and what they teach takes the place of any weights that were kept. */
    private static final int ENOUGH_TO_RELEARN = 100;

    /** Fewer rows may be a user's trials, which should leave no trace. */
    private static final int FEWEST_TO_KEEP = 20;

    /** A candidate with lower odds than these can't bear on any score. */
    private static final double HOPELESS = 1e-4;

    private final Table table;
    private final LinkTable linked;
    private final StoredRows stored;
    private final InputRows inputs;
    private final InputAnswers answers;
    private final Lessons lessons;
    private final MatchRequest request;
    private final Progress progress;

    RowLinker(
            Table table,
            LinkTable linked,
            InputRows inputs,
            InputAnswers answers,
            Lessons lessons,
            MatchRequest request,
            Progress progress) {
        this.answers = answers;
        this.lessons = lessons;
        this.table = table;
        this.linked = linked;
        this.stored = linked.stored;
        this.inputs = inputs;
        this.request = request;
        this.progress = progress;
    }

    ScoredInputs run(Blends blends, KeptWeights kept) {
        LinkWeights start = LinkWeights.starting(stored, blends.linking());
        int[] distinct = inputs.distinct();
        Optional<LinkWeights> earlier = distinct.length >= ENOUGH_TO_RELEARN || stored.size() == 0
                ? Optional.empty()
                : kept.read(table, linked).filter(weights -> weights.learnedFrom() > distinct.length);
        if (earlier.isPresent()) {
            return score(corrected(earlier.get()), Source.KEPT);
        }
        if (distinct.length < FEWEST_TO_LEARN_FROM || stored.size() == 0) {
            return score(corrected(start), Source.BUNDLED);
        }
        Sample sample = new Sample(
                stored,
                stored.index(),
                inputs,
                request.oneToOne() ? inputs.order : distinct,
                () -> progress.update(Progress.Step.LEARNING, 0, -1));
        LinkWeights learned = new LinkLearner(sample, request.oneToOne()).learn(start, distinct.length);
        ScoredInputs scored = score(corrected(learned, sample), Source.LEARNED);
        // A file that matched next to nothing was likely the wrong file.
        if (request.keepWeights()
                && distinct.length >= FEWEST_TO_KEEP
                && learned.partners() * sample.size() >= FEWEST_TO_KEEP / 2.0) {
            kept.keep(table, linked, learned);
        }
        return scored;
    }

    private LinkWeights corrected(LinkWeights weights) {
        return lessons.areNone() ? weights : lessons.correct(weights);
    }

    private LinkWeights corrected(LinkWeights weights, Sample sample) {
        if (lessons.areNone()) {
            return weights;
        }
        Scorer scorer = new Scorer(stored, inputs, weights);
        Odds[] rivals = Arrays.stream(sample.candidates)
                .filter(own -> request.oneToOne() && own.length > 0 && !answers.isDecided(own[0].input))
                .map(own -> scorer.odds(Arrays.asList(own)))
                .toArray(Odds[]::new);
        return lessons.correct(weights, rivals, request.oneToOne());
    }

    /** The candidates that decisions leave an input row. One that has a chosen row needs no other. */
    private Odds oddsOf(int input, Candidates candidates, Scorer scorer, int most) {
        String chosen = answers.chosen(input);
        int place = chosen == null ? -1 : linked.placeOf(chosen);
        if (place >= 0) {
            return new Odds(new int[] {place}, new float[] {1}, new boolean[1]);
        }
        return scorer.odds(candidates.of(input, most + answers.refused(input).size()).stream()
                        .filter(pair -> !answers.rulesOut(input, linked.ids.get(pair.stored)))
                        .toList())
                .best(request.top(), HOPELESS);
    }

    private ScoredInputs score(LinkWeights weights, Source source) {
        Scorer scorer = new Scorer(stored, inputs, weights);
        int most = Math.max(weights.depth(), request.top());
        Odds[] odds = new Odds[inputs.order.length];
        progress.update(Progress.Step.MATCHING, 0, odds.length);
        // The rows are taken as they lie in memory, which is quicker than in their order.
        Odds[] byRow = new Odds[odds.length];
        new Workers<>(() -> new Candidates(stored, stored.index(), inputs.rows, weights))
                .forEach(
                        odds.length,
                        (candidates, input) -> byRow[input] = oddsOf(input, candidates, scorer, most),
                        done -> progress.update(Progress.Step.MATCHING, done, odds.length));
        Arrays.setAll(odds, i -> byRow[inputs.order[i]]);
        double[][] scores = Claims.share(odds, weights.partners(), request.oneToOne(), stored.size());
        for (int i = 0; i < scores.length; i++) {
            for (int j = 0; j < scores[i].length; j++) {
                scores[i][j] = linked.ids.get(odds[i].rows()[j]).equals(answers.chosen(inputs.order[i]))
                        ? Scores.EXACT
                        : Math.min(scores[i][j], odds[i].doubted()[j] ? Scores.BEST_IN_DOUBT : 1);
            }
        }
        Explanations explanations = new Explanations(linked, inputs, weights);
        return new ScoredInputs(
                inputs.order,
                linked.ids,
                Arrays.stream(odds).map(Odds::rows).toArray(int[][]::new),
                scores,
                true,
                stored.size(),
                explanations.report(source),
                (input, place, row) -> {
                    List<FieldEvidence> evidence = explanations.ofCandidate(input, place, most);
                    return new ScoredInputs.Explanation(
                            row.id().equals(answers.chosen(input))
                                    ? Answer.EXPLANATION
                                    : FieldEvidence.describe(evidence),
                            evidence);
                });
    }
}
