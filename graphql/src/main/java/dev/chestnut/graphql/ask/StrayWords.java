package dev.chestnut.graphql.ask;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The words of a question that its plan doesn't account for. Each may be a synonym, or a dropped condition. */
record StrayWords(Question question, Plan plan, List<String> words) {
    private static final Set<String> GRAMMAR = Set.copyOf(
            Splitter.on(' ')
                    .splitToList(
                            "how many much what whats which who whose whom where when is are was were be been do does did has have had"
                                    + " there their they them it its that this these those all any some each every per by in on at to"
                                    + " from into out of for with as and or but than then i me my we us our you can could would please"
                                    + " show list give tell find get see know want need count number total sum average mean median"
                                    + " overall altogether more less fewer over under above below between before after since during"
                                    + " until up exactly only first last distinct different unique sorted ordered order rows records"
                                    + " named called contain contains containing start starts starting end ends ending word year years"
                                    + " month months day days hundred thousand million billion zero one two three four five six seven"
                                    + " eight nine ten eleven twelve fifteen twenty"
                                    + " make makes made go goes went come comes came take takes took exist exists located stored listed"));

    StrayWords {
        words = words.stream()
                .filter(word -> !GRAMMAR.contains(word) && word.chars().allMatch(Character::isLetter))
                .filter(word -> word.length() > 1 && !word.endsWith("est"))
                .toList();
    }

    /**
     * A table or a field that the question doesn't name may stand for one word, as {@code origin} does for "left". More
     * words than that, or one that qualifies the table's name, are likely a condition that the plan lacks.
     */
    Optional<String> doubt() {
        if (!question.isEnglish()) {
            return Optional.empty();
        }
        List<String> all = Words.of(question.text());
        List<String> table = Words.of(plan.table().name());
        for (int i = 1; i < all.size(); i++) {
            String word = all.get(i - 1);
            if (words.contains(word)
                    && table.contains(all.get(i))
                    && plan.orderBy().isEmpty()) {
                return Optional.of("The plan has no condition for %s.".formatted(Words.quoted(word)));
            }
        }
        long unnamed = plan.terms().stream()
                        .filter(term -> term.of() != null
                                && !isNamed(Words.of(term.field().name()), all))
                        .filter(term -> !isOwnText(term))
                        .count()
                + (table.stream().anyMatch(word -> Words.isAmong(word, all)) ? 0 : 1);
        // A number or a date often comes with a unit or a verb of its own.
        boolean measures = plan.terms().stream()
                .anyMatch(term -> term.of() != null
                        && (term.field().isNumber() || term.field().isDate()));
        return words.size() > unnamed + (measures ? 1 : 0)
                ? Optional.of("The plan may lack a condition for %s.".formatted(Words.quoted(String.join(", ", words))))
                : Optional.empty();
    }

    /** The value stands for such a field. A verb beside it may mean another, as "starred" does beside a director. */
    private boolean isOwnText(Term term) {
        return term.field().isOwn()
                && term.field().field().references() == null
                && plan.where().stream().anyMatch(each -> each.term().equals(term) && each.isText());
    }

    private static boolean isNamed(List<String> name, List<String> all) {
        return name.stream().allMatch(word -> Words.isAmong(word, all));
    }
}
