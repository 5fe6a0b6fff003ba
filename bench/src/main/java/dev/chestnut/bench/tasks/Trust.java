package dev.chestnut.bench.tasks;

import dev.chestnut.api.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** How far the verdicts and scores of some trials can be trusted, in percent of all the trials together. */
public record Trust(List<Trial> trials) {
    /** Where each band of scores starts. */
    private static final double[] BANDS = {0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, Double.MAX_VALUE};

    /**
     * @param from the least score in it, and {@code to} the most
     * @param score the mean of its trials'
     * @param right the share of them that put a right value first
     */
    public record Band(double from, double to, int trials, double score, double right) {}

    public double matchedThatIsRight() {
        return share(trial -> trial.verdict() == Verdict.MATCHED, Trial::right);
    }

    public double storedThatIsMatched() {
        return share(Trial::stored, trial -> trial.right() && trial.verdict() == Verdict.MATCHED);
    }

    public double storedThatIsOffered() {
        return share(Trial::stored, trial -> trial.right() && trial.verdict() != Verdict.NONE);
    }

    public double absentThatIsNone() {
        return share(trial -> !trial.stored(), trial -> trial.verdict() == Verdict.NONE);
    }

    public double ambiguous() {
        return share(trial -> true, trial -> trial.verdict() == Verdict.AMBIGUOUS);
    }

    /** The most stored answers that any cut-off of the score lets through while this percentage of all is right. */
    public double recallAt(double precision) {
        int right = 0;
        int taken = 0;
        int most = 0;
        for (Trial trial : trials.stream()
                .sorted(Comparator.comparingDouble(Trial::score).reversed())
                .toList()) {
            right += trial.right() ? 1 : 0;
            most = 100.0 * right >= precision * ++taken ? right : most;
        }
        return 100.0 * most / trials.stream().filter(Trial::stored).count();
    }

    /** Those that hold a trial. */
    public List<Band> bands() {
        List<Band> bands = new ArrayList<>();
        for (int i = 0; i + 1 < BANDS.length; i++) {
            double from = BANDS[i];
            double to = BANDS[i + 1];
            List<Trial> within = trials.stream()
                    .filter(trial -> from <= trial.score() && trial.score() < to)
                    .toList();
            if (!within.isEmpty()) {
                double score = 100
                        * within.stream().mapToDouble(Trial::score).average().orElseThrow();
                bands.add(new Band(
                        from,
                        Math.min(to, 1),
                        within.size(),
                        score,
                        new Trust(within).share(trial -> true, Trial::right)));
            }
        }
        return bands;
    }

    private double share(Predicate<Trial> among, Predicate<Trial> counted) {
        return 100.0
                * trials.stream().filter(among.and(counted)).count()
                / trials.stream().filter(among).count();
    }
}
