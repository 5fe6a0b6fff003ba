package dev.chestnut.formats.match;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.api.Reason;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.search.RowMatcher;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Counts verdicts and claims. Only a {@code matched} input row claims a stored one. */
final class Tally {
    private final Multiset<Verdict> verdicts = EnumMultiset.create(Verdict.class);
    private final Set<String> claimed = new HashSet<>();
    private final Set<String> claimedAgain = new HashSet<>();
    private long unsure;

    void add(RowMatcher.Result result) {
        unsure += result.judgement().reason() == Reason.UNSURE ? 1 : 0;
        verdicts.add(result.judgement().verdict());
        if (result.judgement().verdict() == Verdict.MATCHED) {
            String id = result.rows().getFirst().row().id();
            if (!claimed.add(id)) {
                claimedAgain.add(id);
            }
        }
    }

    long rows() {
        return verdicts.size();
    }

    MatchSummary summary(long storedRows, List<String> warnings) {
        return new MatchSummary(
                verdicts.count(Verdict.MATCHED),
                verdicts.count(Verdict.AMBIGUOUS),
                unsure,
                verdicts.count(Verdict.NONE),
                claimedAgain.size(),
                // Rows may be deleted while the file is matched.
                Math.max(0, storedRows - claimed.size()),
                warnings);
    }
}
