package dev.chestnut.core.rank;

import dev.chestnut.api.Reason;
import dev.chestnut.api.Verdict;
import org.jspecify.annotations.Nullable;

/** A verdict, with the reason if it is ambiguous. */
public record Judgement(Verdict verdict, @Nullable Reason reason) {
    public static final Judgement NONE = new Judgement(Verdict.NONE, null);

    /**
     * @param best the best answer's score
     * @param tied whether another answer fits about as well
     */
    public static Judgement of(double best, boolean tied) {
        if (best < Scores.PLAUSIBLE) {
            return NONE;
        }
        if (tied) {
            return new Judgement(Verdict.AMBIGUOUS, Reason.TIE);
        }
        return best < Scores.MATCHED
                ? new Judgement(Verdict.AMBIGUOUS, Reason.UNSURE)
                : new Judgement(Verdict.MATCHED, null);
    }

    /** From a list's two best scores. A list of one has a runner-up of 0. */
    public static Judgement of(double best, double runnerUp) {
        return of(best, Scores.tied(best, runnerUp));
    }
}
