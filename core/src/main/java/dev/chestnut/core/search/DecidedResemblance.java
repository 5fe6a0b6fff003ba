package dev.chestnut.core.search;

import dev.chestnut.core.decision.Answer;
import dev.chestnut.core.query.Fit;
import dev.chestnut.core.query.Resemblance;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rule of {@code matches} for a text that has decisions: the chosen row fits perfectly, and a refused one not at all.
 * Other rows that hold the same values are judged as ever.
 */
record DecidedResemblance(Resemblance undecided, Answer answer, Column field) implements Resemblance {
    private static final Fit CHOSEN = new Fit(true, 1);
    private static final Fit REFUSED = new Fit(false, 0);

    @Override
    public Fit fit(String value) {
        return chosenValues().anyMatch(value::equals) ? CHOSEN : undecided.fit(value);
    }

    @Override
    public boolean passes(String value) {
        return chosenValues().anyMatch(value::equals) || undecided.passes(value);
    }

    @Override
    public @Nullable Fit ownFit(Row row) {
        if (answer.refused().contains(row.id())) {
            return REFUSED;
        }
        String value = (String) field.value(row);
        return value != null && chosenValues().anyMatch(value::equals) && !answer.chooses(row.id())
                ? undecided.fit(value)
                : null;
    }

    @Override
    public List<String> best() {
        return Stream.concat(chosenValues(), undecided.best().stream())
                .distinct()
                .toList();
    }

    @Override
    public double ceiling() {
        return undecided.ceiling();
    }

    private Stream<String> chosenValues() {
        return answer.chosen().stream().map(row -> (String) field.value(row)).filter(Objects::nonNull);
    }
}
