package dev.chestnut.core.link;

import dev.chestnut.api.MatchRequest;
import dev.chestnut.core.rank.Judgement;
import dev.chestnut.core.rank.Scores;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Gives each input row its verdict, and the candidates to show. One to one, it also decides which row goes to which. */
final class Assignment {
    /** How many rows that fit equally are given, when {@code top} is less. */
    private static final int TIES_SHOWN = 10;

    private static final int NOBODY = -1;

    /** @param shown places among the row's candidates, with the assigned one first */
    record Outcome(Judgement judgement, List<Integer> shown) {}

    private record Claim(int input, int candidate, double score) {}

    private final ScoredInputs scored;
    private final MatchRequest request;

    /** For each input row, the place among its candidates of the one that it was given. */
    private final int[] assigned;

    /** For each stored row, the two highest scores that input rows have for it. */
    private final double[] bestClaims;

    private final double[] secondClaims;

    Assignment(ScoredInputs scored, MatchRequest request) {
        this.scored = scored;
        this.request = request;
        assigned = new int[scored.rows().length];
        Arrays.fill(assigned, NOBODY);
        bestClaims = new double[request.oneToOne() ? scored.ids().size() : 0];
        secondClaims = new double[bestClaims.length];
        if (request.oneToOne()) {
            assign();
        }
    }

    /** The scores have weighed every rival already, so the likeliest claims simply go first. */
    private void assign() {
        boolean[] taken = new boolean[bestClaims.length];
        IntStream.range(0, assigned.length)
                .boxed()
                .flatMap(input -> IntStream.range(0, scored.rows()[input].length)
                        .mapToObj(candidate -> new Claim(input, candidate, scored.scores()[input][candidate])))
                .filter(claim -> claim.score() >= Scores.UNRELATED)
                .sorted(Comparator.comparingDouble(claim -> -rounded(claim.score())))
                .forEachOrdered(claim -> {
                    int row = scored.rows()[claim.input()][claim.candidate()];
                    secondClaims[row] = Math.max(secondClaims[row], Math.min(bestClaims[row], claim.score()));
                    bestClaims[row] = Math.max(bestClaims[row], claim.score());
                    if (!taken[row] && assigned[claim.input()] == NOBODY) {
                        taken[row] = true;
                        assigned[claim.input()] = claim.candidate();
                    }
                });
    }

    /** Scores that differ only by the order of a sum must not decide between equal rows. */
    private static double rounded(double score) {
        return Math.rint(score * 1e9);
    }

    /** @param input a place in {@link ScoredInputs#order} */
    Outcome of(int input) {
        double[] scores = scored.scores()[input];
        List<Integer> ranked = IntStream.range(0, scores.length)
                .filter(candidate -> scores[candidate] >= request.minScore())
                .boxed()
                .sorted(Comparator.<Integer, Boolean>comparing(candidate -> !isAssigned(input, candidate))
                        .thenComparingDouble(candidate -> -rounded(scores[candidate])))
                .toList();
        if (ranked.isEmpty()) {
            return new Outcome(Judgement.NONE, ranked);
        }
        double best = scores[ranked.getFirst()];
        List<Integer> tied = ranked.stream()
                .filter(candidate -> Scores.tied(best, scores[candidate]))
                .toList();
        double together = scored.shared()
                ? tied.stream().mapToDouble(candidate -> scores[candidate]).sum()
                : 0;
        // One of many equal rows is unlikely to be the one, though it is likely that one of them is.
        Judgement judgement = Judgement.of(
                tied.size() > 1 && together >= Scores.LIKELY ? together : best,
                tied.size() > 1 || isContested(input, ranked.getFirst()));
        int shown = judgement.equals(Judgement.NONE) ? 0 : Math.min(tied.size(), TIES_SHOWN);
        return new Outcome(judgement, ranked.subList(0, Math.min(ranked.size(), Math.max(request.top(), shown))));
    }

    /** A row that was left over after the likelier ones were taken is no assignment, unless it is about as likely. */
    private boolean isAssigned(int input, int candidate) {
        double[] scores = scored.scores()[input];
        return assigned[input] == candidate
                && (scores[candidate] >= Scores.PLAUSIBLE
                        || Scores.tied(Arrays.stream(scores).max().orElse(0), scores[candidate]));
    }

    /** Whether another input row has about as good a claim to the stored row. */
    private boolean isContested(int input, int candidate) {
        if (!request.oneToOne()) {
            return false;
        }
        int row = scored.rows()[input][candidate];
        double own = scored.scores()[input][candidate];
        return own >= bestClaims[row] ? Scores.tied(own, secondClaims[row]) : Scores.tied(bestClaims[row], own);
    }
}
