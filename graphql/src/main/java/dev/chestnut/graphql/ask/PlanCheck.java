package dev.chestnut.graphql.ask;

import com.google.common.base.Splitter;
import dev.chestnut.core.rank.PlainText;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.Month;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Compares a plan with its question, since a model drops and invents conditions without saying so. It reads no rows.
 * Numbers, names and fields are checked in any language, and the rest by English words. Passing proves nothing.
 */
final class PlanCheck {
    private static final String NEGATION = "not|no|non|none|never|neither|nor|without|except|excluding|exclude|outside"
            + "|other than|apart from|besides|missing|lacks?|lacking|empty|blank|null|unknown|\\w+n['’]t";
    private static final String HIGH =
            "most|highest|largest|biggest|greatest|longest|maximum|latest|newest|busiest|commonest";
    private static final String LOW = "least|fewest|lowest|smallest|shortest|minimum|cheapest|earliest|rarest";
    private static final String RANKING = HIGH + "|" + LOW + "|best|worst|top|oldest|youngest|farthest|furthest";
    private static final String BEYOND_PLANS =
            "percent|percentage|percentile|proportion|share of|fraction|ratio|difference"
                    + "|deviation|variance|correlat\\w+|twice|(?:than|above|below|over|under) (?:the )?(?:average|median|mean)|both|why"
                    + "|nearest|closest|weekdays?|weekends?|(?:mon|tues|wednes|thurs|fri|satur|sun)days?"
                    + "|(?:second|third)[ -](?:" + RANKING + ")";
    private static final String RELATIVE_DATE =
            "today|yesterday|tomorrow|ago|(?:last|this|next|past) (?:week|month|quarter|year)";

    /** The phrases that bound a number. They rank, negate and offer a choice of nothing. */
    private static final Pattern BOUND = Pattern.compile(
            "\\b(?:at (?:least|most)|not? (?:more|less|fewer) than|or (?:more|less|fewer|over|under|later|earlier|above|below|after|before|higher|lower))\\b");

    private final Question question;
    private final Plan plan;
    private final List<String> valueWords;
    private final List<String> nameWords;

    /** The question in lower case, without the plan's own values, so that a title's words are not taken for cues. */
    private final String rest;

    private final Set<String> faults = new LinkedHashSet<>();

    PlanCheck(Question question, Plan plan) {
        this.question = question;
        this.plan = plan;
        this.valueWords = plan.where().stream()
                .flatMap(condition -> Words.of(condition.value()).stream())
                .toList();
        this.nameWords = Stream.concat(
                        Stream.of(plan.table().name()),
                        plan.table().fields().stream()
                                .flatMap(field -> Stream.of(
                                        field.inRows(),
                                        field.field().label(),
                                        field.names().rows())))
                .distinct()
                .flatMap(name -> Words.of(name).stream())
                .toList();
        String text = question.text().toLowerCase(Locale.ROOT);
        for (Condition condition : plan.where()) {
            if (condition.isText()) {
                text = text.replaceAll(
                        "(?<!\\p{L})" + Pattern.quote(condition.value().toLowerCase(Locale.ROOT)) + "(?!\\p{L})", " ");
            }
        }
        this.rest = BOUND.matcher(text).replaceAll(" ");
    }

    /** Whether the question gives a reason for the plan's limit. Any other would cut the answer short unseen. */
    boolean asksForLimit() {
        return question.amounts().stream()
                        .anyMatch(amount -> amount.value().compareTo(BigDecimal.valueOf(plan.limit())) == 0
                                && boundOn(amount).isEmpty()
                                && plan.where().stream().noneMatch(condition -> holds(condition, amount)))
                || (!plan.orderBy().isEmpty()
                        && cue(RANKING + "|first|last|\\w{3,}est").isPresent());
    }

    /** Sentences that say how the plan departs from the question. */
    List<String> faults() {
        if (!plan.leftOut().isEmpty()) {
            faults.add("The model could not express %s.".formatted(Words.quoted(plan.leftOut())));
        }
        plan.where().forEach(this::checkIsAskedFor);
        question.amounts().forEach(this::checkIsUsed);
        checkNames();
        checkFields();
        checkLogic();
        checkFigures();
        checkOrder();
        return List.copyOf(faults);
    }

    /** The question's words that are in no value of the plan, and name no table or field. */
    StrayWords strayWords() {
        return new StrayWords(
                question,
                plan,
                Words.of(rest.replaceAll("\\b(?:" + RANKING + "|" + NEGATION + ")\\b", " ")).stream()
                        .filter(word -> !isUsed(word) && !isTestedMonth(word))
                        .distinct()
                        .toList());
    }

    private boolean isUsed(String word) {
        return PlainText.isIdle(word) || Words.isAmong(word, valueWords) || Words.isAmong(word, nameWords);
    }

    private void checkIsAskedFor(Condition condition) {
        Condition.Period period = condition.period();
        boolean asked;
        if (condition.isText()) {
            List<String> words = Words.of(question.text());
            asked = question.text()
                            .toLowerCase(Locale.ROOT)
                            .contains(condition.value().toLowerCase(Locale.ROOT))
                    || Words.of(condition.value()).stream()
                            .anyMatch(word -> !PlainText.isIdle(word) && Words.isAmong(word, words));
        } else if (period != null) {
            int year = period.first().getYear();
            // A range may end where the next year or decade starts.
            int last = condition.operator() == Operator.BELOW ? year - 1 : year;
            asked = question.hasAmount(BigDecimal.valueOf(year))
                    || question.hasAmount(BigDecimal.valueOf(last))
                    || rest.contains(last / 10 + "0s");
            asked &= !condition.operator().isEquality() || isNoNarrowerThanAsked(period);
        } else {
            asked = !(condition.parsed() instanceof BigDecimal number)
                    || (number.signum() == 0 && condition.operator().isRange())
                    || question.hasAmount(number);
        }
        if (!asked) {
            faults.add("The plan tests %s for %s, which is not in the question."
                    .formatted(condition.term().name(), Words.quoted(condition.value())));
        }
    }

    /** A model may write the first of January for a whole year. */
    private boolean isNoNarrowerThanAsked(Condition.Period period) {
        LocalDate first = period.first();
        boolean namesMonth = question.says(first.getMonth().name().substring(0, 3) + "\\w*")
                || question.hasAmount(BigDecimal.valueOf(first.getMonthValue()));
        return (namesMonth || first.getMonth() != period.last().getMonth())
                && (question.hasAmount(BigDecimal.valueOf(first.getDayOfMonth())) || !first.equals(period.last()));
    }

    private void checkIsUsed(Question.Amount amount) {
        List<Condition> users = plan.where().stream()
                .filter(condition -> holds(condition, amount))
                .toList();
        boolean isLimit = amount.value().compareTo(BigDecimal.valueOf(plan.limit())) == 0;
        Optional<Operator> bound = boundOn(amount);
        if (users.isEmpty()) {
            boolean idle = nameWords.contains(amount.written())
                    || (bound.isEmpty() && (isLimit || amount.written().equals("one")));
            if (!idle) {
                faults.add("The plan has no %s for %s."
                        .formatted(
                                bound.isEmpty() ? "condition or limit" : "condition", Words.quoted(amount.written())));
            }
        } else if (bound.isPresent()
                && users.stream().noneMatch(user -> user.operator() == bound.get() || user.isText())) {
            faults.add("The question asks for %s %s, and the plan does not."
                    .formatted(bound.get().inPlans(), users.getFirst().value()));
        } else if (amount.before().matches("(?s).*\\b(in|during|exactly) ")
                && users.getFirst().operator().isRange()
                && plan.where().stream()
                                .filter(each ->
                                        each.term().equals(users.getFirst().term()))
                                .count()
                        == 1) {
            faults.add("The question asks for = %s, and the plan does not.".formatted(amount.written()));
        }
    }

    private static boolean holds(Condition condition, Question.Amount amount) {
        if (condition.parsed() instanceof BigDecimal number) {
            return number.compareTo(amount.value()) == 0;
        }
        return Words.of(condition.value()).contains(amount.written())
                || new Question("is " + condition.value()).hasAmount(amount.value())
                || Splitter.onPattern("\\D+")
                        .omitEmptyStrings()
                        .splitToStream(condition.value())
                        .anyMatch(digits -> new BigDecimal(digits).compareTo(amount.value()) == 0);
    }

    private static Optional<Operator> boundOn(Question.Amount amount) {
        String before = amount.before().replaceFirst("[\\s$€£-]+$", "");
        String after = amount.after();
        if (before.matches("(?s).*\\b(at least|not? (less|fewer) than)")
                || after.matches("(?s)( \\w+)? or (more|over|higher|above)\\b.*")) {
            return Optional.of(Operator.AT_LEAST);
        }
        if (before.matches("(?s).*\\b(at most|up to|not? more than)")
                || after.matches("(?s)( \\w+)? or (less|fewer|under|lower|below)\\b.*")) {
            return Optional.of(Operator.AT_MOST);
        }
        if (before.matches("(?s).*(\\bnot|n['’]t)( \\w+){1,3}")) {
            return Optional.empty();
        }
        if (before.matches("(?s).*\\b(over|above|after|(more|greater|higher|longer|larger) than)")) {
            return Optional.of(Operator.ABOVE);
        }
        return before.matches("(?s).*\\b(under|below|before|(less|fewer|lower|shorter|smaller) than)")
                ? Optional.of(Operator.BELOW)
                : Optional.empty();
    }

    private void checkNames() {
        Stream.concat(question.quotations().stream(), question.names().stream())
                .filter(name -> !Words.of(name).stream().allMatch(word -> isUsed(word) || isTestedMonth(word)))
                .forEach(name -> faults.add("The plan has no condition for %s.".formatted(Words.quoted(name))));
    }

    private boolean isTestedMonth(String word) {
        return Arrays.stream(Month.values())
                .filter(month -> month.name().toLowerCase(Locale.ROOT).startsWith(word))
                .anyMatch(month -> plan.where().stream()
                        .anyMatch(condition -> condition
                                .value()
                                .matches(String.format(Locale.ROOT, "\\d{4}-%02d.*", month.getValue()))));
    }

    /** A field that the question names is one that it wants shown, tested, grouped or sorted. */
    private void checkFields() {
        List<String> used = Stream.concat(
                        Stream.of(plan.table().name()),
                        plan.terms().stream().map(term -> term.name().replaceAll("[.()*]", " ")))
                .flatMap(name -> Words.of(name).stream())
                .toList();
        List<String> words = Words.of(rest).stream()
                .filter(word -> used.stream().noneMatch(other -> Words.isFormOf(word, other)))
                .toList();
        boolean showsAll = plan.select().isEmpty() && !plan.aggregates();
        for (PlanField field : showsAll ? List.<PlanField>of() : plan.table().ownFields()) {
            List<String> parts = Words.of(field.name());
            if (!parts.isEmpty()
                    && parts.stream().noneMatch(PlainText::isIdle)
                    && parts.stream().allMatch(part -> words.stream().anyMatch(word -> Words.isFormOf(word, part)))) {
                faults.add("The question names %s, and the plan does not use it.".formatted(field.name()));
            }
        }
    }

    private void checkLogic() {
        cue(BEYOND_PLANS).ifPresent(word -> faults.add("No plan can express %s.".formatted(Words.quoted(word))));
        cue(RELATIVE_DATE)
                .ifPresent(word -> faults.add("A plan needs dates in place of %s.".formatted(Words.quoted(word))));
        boolean negates = plan.where().stream()
                .anyMatch(each -> each.operator().isNegated() || each.operator() == Operator.IS_NULL);
        boolean mayNegate = negates
                || plan.where().stream()
                        .anyMatch(each -> each.operator().isRange() || Boolean.FALSE.equals(each.parsed()));
        Optional<String> negation = cue(NEGATION);
        if (!mayNegate) {
            negation.ifPresent(this::ignores);
        } else if (negates && negation.isEmpty() && cue("un\\w+|but").isEmpty() && question.isEnglish()) {
            faults.add("The plan negates a condition, and the question does not.");
        }
        long choices = plan.where().stream()
                .filter(each -> each.operator().isEquality())
                .map(each -> List.of(each.term(), each.operator()))
                .distinct()
                .count();
        boolean offersChoice = choices
                < plan.where().stream()
                        .filter(each -> each.operator().isEquality())
                        .count();
        if (!offersChoice && cue("or").isPresent()) {
            faults.add("A plan can express \"or\" only between values of one field.");
        } else if (offersChoice && question.isEnglish() && cue("n?or|and").isEmpty() && !rest.contains(",")) {
            faults.add("The plan takes either of two values, and the question offers no choice.");
        }
        if (plan.where().stream().noneMatch(each -> each.operator().isRange())) {
            cue("before|after|since|until").ifPresent(this::ignores);
        }
    }

    private void checkFigures() {
        Map.of("avg", "average|mean", "median", "median")
                .forEach((figure, words) ->
                        cue(words).filter(word -> !plan.has(figure)).ifPresent(this::ignores));
        boolean counts = plan.has("count") || plan.has("count_distinct") || plan.has("sum");
        boolean showsNumber = plan.select().stream()
                .anyMatch(term -> term.of() != null && term.field().isNumber());
        cue("how many").filter(word -> !counts && !showsNumber).ifPresent(this::ignores);
        cue("distinct|different|unique")
                .filter(word -> !plan.has("count_distinct") && plan.groupBy().isEmpty())
                .ifPresent(this::ignores);
        cue("total|sum").filter(word -> plan.aggregates() && !counts).ifPresent(this::ignores);
        // "How many passengers" asks for their sum, and not for how many different numbers of them there were.
        if (question.isEnglish() && cue("distinct|different|unique").isEmpty()) {
            plan.figures().stream()
                    .filter(term -> "count_distinct".equals(term.figure())
                            && term.field().isQuantity())
                    .forEach(term -> faults.add("The question does not ask for %s.".formatted(term.name())));
        }
        boolean listsAllGroups = !plan.groupBy().isEmpty()
                && plan.where().stream().noneMatch(each -> each.term().isFigure());
        if (listsAllGroups
                && cue("^how many").isPresent()
                && cue("each|every|per|by|and|or|\\w+ly|" + RANKING).isEmpty()) {
            faults.add("The question asks for one figure, and the plan has group_by.");
        }
        if (plan.aggregates() && plan.groupBy().isEmpty()) {
            cue("each|per").filter(word -> !plan.has("avg")).ifPresent(this::ignores);
            cue("^(?:which|who|where|list)")
                    .ifPresent(word -> faults.add(
                            "The question asks %s, and the plan gives only a figure.".formatted(Words.quoted(word))));
        }
        // A group's best row is not among the best rows of the whole table.
        if (plan.limit() > 0 && cue(RANKING).isPresent()) {
            cue("(?:in|for|of|from) (?:each|every)")
                    .ifPresent(word -> faults.add("No plan can rank within %s group.".formatted(Words.quoted(word))));
        }
    }

    private void checkOrder() {
        if (plan.orderBy().isEmpty() && !plan.has("min") && !plan.has("max")) {
            cue(RANKING).ifPresent(this::ignores);
            return;
        }
        boolean descends = plan.orderBy().isEmpty()
                ? plan.has("max")
                : plan.orderBy().getFirst().descending();
        if (cue(descends ? HIGH : LOW).isEmpty()) {
            cue(descends ? LOW : HIGH)
                    .ifPresent(
                            word -> faults.add("The plan sorts the wrong way for %s.".formatted(Words.quoted(word))));
        }
    }

    private void ignores(String words) {
        faults.add("The plan ignores %s.".formatted(Words.quoted(words)));
    }

    /** The first of these words in the question, unless it is part of a field's name. */
    private Optional<String> cue(String words) {
        return Pattern.compile("\\b(?:" + words + ")\\b")
                .matcher(rest)
                .results()
                .map(MatchResult::group)
                .filter(word -> !nameWords.contains(word))
                .findFirst();
    }
}
