package dev.chestnut.core.search;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.candidate.FilteredRows;
import dev.chestnut.core.candidate.Question;
import dev.chestnut.core.candidate.ValueSource;
import dev.chestnut.core.query.Quoted;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.rank.Scored;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.table.Row;
import java.util.List;
import java.util.stream.Stream;

/**
 * The values of a field that a text most likely means, ranked. They are taken from the whole table, whatever else a
 * filter asks.
 *
 * @param crowded whether so many have every word of the text that others which do may have been left out
 */
record LikelyValues(List<Scored> values, boolean crowded) {
    /** Enough values with every word to fill a page of the default size. */
    private static final int PAGE_DEPTH = 120;

    /** The most rows that are read in place of a fuzzy index. */
    private static final int FEW_ROWS = 10_000;

    /** Goes deeper for as long as many pass by meaning alone, since nothing else would find the rest of those. */
    static LikelyValues find(FilteredRows whole, Criterion wanted, Trace trace) {
        ValueMatcher matcher = whole.context().matcher();
        Question question = wanted.question();
        ValueSource source = source(whole, wanted);
        for (int depth = ValueMatcher.FIRST_DEPTH; ; depth = ValueSource.deeper(depth)) {
            ValueSource.Pool pool = source.candidates(question, depth);
            List<Scored> values = matcher.score(question.query(), pool.values());
            trace.read(0);
            int worded = 0;
            int meant = 0;
            for (Scored scored : values) {
                if (matcher.hasEveryWord(question.query(), scored.value().text())) {
                    worded++;
                } else if (scored.fit() >= Scores.LIKELY) {
                    meant++;
                }
            }
            boolean crowded = pool.more() && isCrowded(worded, depth);
            boolean moreMeant = pool.more() && isCrowded(meant, depth);
            if (!moreMeant && (!crowded || depth >= PAGE_DEPTH)) {
                return new LikelyValues(values, crowded);
            }
            if (depth >= ValueSource.MOST_VALUES) {
                throw tooMany(wanted);
            }
        }
    }

    /** When one candidate in three fits, others that fit are likely to lie deeper. */
    private static boolean isCrowded(long fitting, int depth) {
        return fitting * 3 >= depth;
    }

    /**
     * An index and a scan pick slightly different rivals, which can tip a doubtful value. Where an index has no vectors
     * to offer and saves little time, the rows are read, so that adding or dropping it changes no answer.
     */
    private static ValueSource source(FilteredRows whole, Criterion wanted) {
        if (wanted.index().fuzzy() && wanted.question().vector() == null) {
            try (Stream<Row> rows = whole.rows()) {
                if (rows.skip(FEW_ROWS).findAny().isEmpty()) {
                    return whole.scan(wanted.index());
                }
            }
        }
        return whole.values(wanted.index());
    }

    private static ChestnutException tooMany(Criterion wanted) {
        return new ChestnutException(
                ErrorCode.LIMIT_EXCEEDED,
                ("Too many values of %s may mean %s, without having all its words, to judge them all."
                                + " Give only the words that a value must have.")
                        .formatted(
                                wanted.index().name(),
                                Quoted.of(wanted.question().text())));
    }
}
