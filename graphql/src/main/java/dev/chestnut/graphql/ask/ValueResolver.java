package dev.chestnut.graphql.ask;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chestnut.api.AskResult;
import dev.chestnut.api.AskResult.Candidate;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.GraphQlNames;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Match;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.rank.Scores;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the stored values that one plan's texts mean, and notes each text that it is unsure of. For one thread. */
final class ValueResolver {
    private static final int MAX_VALUES = 1000;
    private static final int MAX_CANDIDATES = 5;

    /** A stray word of a question is taken for a dropped condition only if it is the value of this many rows. */
    private static final int FEWEST_ROWS_OF_A_KIND = 3;

    private static final int SHORTEST_STRAY_WORD = 4;
    private static final int MAX_STRAY_WORDS = 12;

    private static final String PART_OF_A_TEXT =
            "contain\\w*|includ\\w*|mention\\w*|(?:start|begin)\\w*|end(?:s|ing)?|words?|letters?|in (?:them|it|its|their)";

    private final Chestnut chestnut;
    private final Scope scope;
    private final Question question;
    private final PlanTable table;

    final List<AskResult.Value> values = new ArrayList<>();
    final List<AskResult.Question> questions = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();

    ValueResolver(Chestnut chestnut, Scope scope, Question question, PlanTable table) {
        this.chestnut = chestnut;
        this.scope = scope;
        this.question = question;
        this.table = table;
    }

    Condition resolve(Condition condition) {
        if (!condition.isText()) {
            return condition;
        }
        if (condition.operator().testsPartOfText()) {
            return resolvePart(condition);
        }
        PlanField field = condition.term().field();
        List<PlanField> behind = table.fieldsBehind(field);
        boolean isKey = !behind.isEmpty()
                || field.owner().key().equals(List.of(field.field().name()));
        if (isKey && field.type() == FieldType.STRING && count(field, Map.of("eq", condition.value())) > 0) {
            return condition;
        }
        return behind.isEmpty() ? resolveIn(field, condition) : resolveRow(behind, condition);
    }

    /** Asks about words that no condition has, and that name a kind of row, as "westerns" does among films. */
    List<AskResult.Question> dropped(List<String> unusedWords) {
        List<AskResult.Question> dropped = new ArrayList<>();
        List<List<PlanField>> tables = Stream.concat(
                        Stream.of(table.ownFields()), table.ownFields().stream().map(table::fieldsBehind))
                .filter(each -> !each.isEmpty())
                .toList();
        List<String> words = unusedWords.stream()
                .filter(word -> word.length() >= SHORTEST_STRAY_WORD)
                .limit(MAX_STRAY_WORDS)
                .toList();
        for (String word : words) {
            String singular = Words.singular(word);
            List<Candidate> kinds = tables.stream()
                    .flatMap(each -> candidates(each, search(each, singular)).stream()
                            // One referenced row stands for all the rows that reference it.
                            .filter(found -> !each.getFirst().isOwn() || found.rowCount() >= FEWEST_ROWS_OF_A_KIND))
                    .filter(found -> Words.areSpellingsOfOne(found.value(), singular)
                            || Words.areSpellingsOfOne(found.value(), word))
                    .toList();
            if (!kinds.isEmpty()) {
                dropped.add(question(
                        "The plan has no condition for %s, which is a stored value.".formatted(Words.quoted(word)),
                        kinds));
            }
        }
        return dropped;
    }

    private Condition resolveIn(PlanField field, Condition condition) {
        String text = condition.value();
        List<Candidate> found = stored(
                field,
                Map.of(
                        "or",
                        List.of(
                                field.ownersFilter(Map.of("matches", text)),
                                field.ownersFilter(ImmutableMap.of("eq", text, "ignore_case", true)))));
        SearchResult search = isSearched(field) ? search(List.of(field), text) : nothing();
        boolean decided =
                !search.matches().isEmpty() && search.matches().getFirst().decided();
        boolean isStored = !decided && found.stream().anyMatch(each -> Words.areSpellingsOfOne(each.value(), text));
        List<Candidate> ranked = candidates(List.of(field), search);
        List<Candidate> all =
                Stream.concat(ranked.stream(), found.stream()).distinct().toList();
        if (!isStored && search.verdict() != Verdict.MATCHED) {
            askAbout(
                    field,
                    text,
                    all.isEmpty()
                            ? all
                            : Stream.concat(
                                            elsewhere(field, text).stream()
                                                    .filter(each -> Words.areSpellingsOfOne(each.value(), text)),
                                            all.stream())
                                    .toList());
            return condition;
        }
        String meant = isStored ? text : ranked.getFirst().value();
        List<Candidate> same = all.stream()
                .filter(each -> Words.areSpellingsOfOne(each.value(), meant))
                .toList();
        List<Candidate> others =
                found.stream().filter(each -> !same.contains(each)).toList();
        if (!decided && !question.quotes(text) && !others.isEmpty()) {
            if (!isStored || rows(others) > rows(same)) {
                askAbout(
                        field,
                        text,
                        Stream.concat(same.stream(), others.stream()).toList());
                return condition;
            }
            warnOfOthers(text, others);
        }
        List<String> spellings = same.stream().map(Candidate::value).distinct().toList();
        Condition resolved = new Condition(new Term(null, field), condition.operator(), text, spellings);
        List<Candidate> rivals = rivals(resolved, rows(same));
        if (!rivals.isEmpty()) {
            questions.add(question(
                    "Which field is %s in? Ask again with the field's name.".formatted(Words.quoted(text)),
                    Stream.concat(same.stream().limit(1), rivals.stream()).toList()));
            return condition;
        }
        values.add(new AskResult.Value(
                field.name(),
                text,
                spellings,
                isStored ? 1 : search.matches().getFirst().score()));
        return resolved;
    }

    /**
     * What a text may mean in other fields, unless the question names its field. The model never saw the values, so it
     * may have picked a field in which the text is the rare one, or leads to no row.
     */
    private List<Candidate> rivals(Condition condition, long rows) {
        PlanField field = condition.term().field();
        List<String> asked = Words.of(question.text());
        if (Words.of(field.inRows()).stream().anyMatch(word -> Words.isAmong(word, asked))) {
            return List.of();
        }
        boolean leadsNowhere = !field.isOwn()
                && size(groups(table.names(), Map.of("where", field.filter(condition.operators())), "count")
                                .getFirst())
                        == 0;
        List<Candidate> rivals = new ArrayList<>(elsewhere(field, condition.value()));
        if (!leadsNowhere) {
            rivals.removeIf(
                    each -> !Words.areSpellingsOfOne(each.value(), condition.value()) || each.rowCount() <= rows);
        }
        return rivals;
    }

    /** A person names a referenced row by any of its fields, and seldom by the key that the table holds. */
    private Condition resolveRow(List<PlanField> behind, Condition condition) {
        String text = condition.value();
        PlanField key = behind.stream()
                .filter(field -> field.owner().key().contains(field.field().name()))
                .findFirst()
                .orElseThrow();
        if (key.type() == FieldType.STRING && count(key, ImmutableMap.of("eq", text, "ignore_case", true)) > 0) {
            return resolveIn(key, condition);
        }
        SearchResult search = search(behind, text);
        List<String> likely = search.matches().stream()
                .filter(match -> match.score() >= Scores.LIKELY)
                .map(Match::indexName)
                .distinct()
                .toList();
        Optional<PlanField> field = search.verdict() == Verdict.MATCHED && likely.size() == 1
                ? named(behind, likely.getFirst()).filter(each -> each.type() == FieldType.STRING)
                : Optional.empty();
        if (field.isEmpty()) {
            askAbout(condition.term().field(), text, candidates(behind, search));
        }
        return field.map(each -> resolveIn(each, condition)).orElse(condition);
    }

    /** A part of a text is tested as written, so the values that spell it otherwise are added. */
    private Condition resolvePart(Condition condition) {
        PlanField field = condition.term().field();
        String text = condition.value();
        boolean isLiteral = !question.isEnglish() || question.says(PART_OF_A_TEXT);
        // A model may test a part where a whole value is meant, and then "PG" would take in "PG-13".
        if (!isLiteral && count(field, ImmutableMap.of("eq", text, "ignore_case", true)) > 0) {
            Operator whole = condition.operator().isNegated() ? Operator.IS_NOT : Operator.IS;
            return resolveIn(field, new Condition(condition.term(), whole, text));
        }
        List<Candidate> insideWords = isLiteral
                ? List.of()
                : stored(
                        field,
                        Map.of(
                                "and",
                                List.of(
                                        field.ownersFilter(condition.operators()),
                                        Map.of("not", field.ownersFilter(Map.of("matches", text))))));
        if (!insideWords.isEmpty()) {
            askAbout(field, text, insideWords);
            return condition;
        }
        if (question.quotes(text)) {
            return condition;
        }
        long rows = count(field, condition.operators());
        List<Candidate> others = stored(
                field,
                Map.of(
                        "and",
                        List.of(
                                field.ownersFilter(Map.of("matches", text)),
                                Map.of(
                                        "not",
                                        field.ownersFilter(ImmutableMap.of("contains", text, "ignore_case", true))))));
        boolean anywhere = condition.operator() == Operator.CONTAINS || condition.operator() == Operator.LACKS;
        List<Candidate> respelt = others.stream()
                .filter(each -> anywhere && Words.hasSpellingOf(each.value(), text))
                .toList();
        List<Candidate> missed =
                others.stream().filter(each -> !respelt.contains(each)).toList();
        rows += rows(respelt);
        if (rows == 0 || rows(missed) > rows || others.size() == MAX_VALUES) {
            askAbout(field, text, others);
        } else if (!missed.isEmpty()) {
            warnOfOthers(text, missed);
        }
        return new Condition(
                condition.term(),
                condition.operator(),
                text,
                respelt.stream().map(Candidate::value).toList());
    }

    private void askAbout(PlanField field, String text, List<Candidate> candidates) {
        if (!candidates.isEmpty()) {
            questions.add(question(
                    "Which %s is %s? Ask again with a stored value in double quotes, or for all that contain a text."
                            .formatted(field.name(), Words.quoted(text)),
                    candidates));
            return;
        }
        List<Candidate> elsewhere = elsewhere(field, text);
        questions.add(question(
                "No %s is like %s. %s"
                        .formatted(
                                field.name(),
                                Words.quoted(text),
                                elsewhere.isEmpty() ? "How is it stored?" : "Is another field meant?"),
                elsewhere));
    }

    /** What the other fields of the same row hold that is like a text. */
    private List<Candidate> elsewhere(PlanField field, String text) {
        List<PlanField> beside = table.fields().stream()
                .filter(each -> Objects.equals(each.relation(), field.relation()))
                .toList();
        return candidates(beside, search(beside, text)).stream()
                .filter(each -> !each.field().equals(field.name()))
                .toList();
    }

    private void warnOfOthers(String text, List<Candidate> others) {
        warnings.add("%s was not taken to mean %s%s."
                .formatted(
                        Words.quoted(text),
                        others.stream()
                                .limit(MAX_CANDIDATES)
                                .map(other -> Words.quoted(other.value()))
                                .collect(joining(", ")),
                        others.size() > MAX_CANDIDATES ? " or others" : ""));
    }

    private static AskResult.Question question(String text, List<Candidate> candidates) {
        return new AskResult.Question(
                text, candidates.stream().limit(MAX_CANDIDATES).toList());
    }

    /** Searches one field, or else every index of the table that has these fields. */
    private SearchResult search(List<PlanField> fields, String text) {
        if (fields.stream().noneMatch(ValueResolver::isSearched)) {
            return nothing();
        }
        PlanField first = fields.getFirst();
        return chestnut.search(
                scope,
                SearchRequest.of(text)
                        .withSchema(first.owner().name())
                        .withIndex(fields.size() == 1 ? first.field().name() : null)
                        .withRows(0));
    }

    private static SearchResult nothing() {
        return new SearchResult(Verdict.NONE, null, List.of(), List.of());
    }

    private static boolean isSearched(PlanField field) {
        return field.owner()
                .indexes()
                .contains(new IndexDefinition(List.of(field.field().name()), true));
    }

    private static List<Candidate> candidates(List<PlanField> fields, SearchResult search) {
        return search.matches().stream()
                .filter(match -> match.score() > Scores.UNRELATED)
                .flatMap(match -> named(fields, match.indexName())
                        .map(field ->
                                new Candidate(field.name(), match.indexValue().getFirst(), match.rowCount()))
                        .stream())
                .toList();
    }

    private static Optional<PlanField> named(List<PlanField> fields, String declared) {
        return fields.stream()
                .filter(field -> field.field().name().equals(declared))
                .findFirst();
    }

    /** The field's values among the rows that pass, the commonest first. A search might not list them all. */
    private List<Candidate> stored(PlanField field, Map<String, ?> where) {
        Map<String, ?> arguments = ImmutableMap.of(
                "where",
                where,
                "group_by",
                List.of(field.inRows()),
                "order_by",
                "count",
                "direction",
                QueryWriter.Direction.DESC,
                "limit",
                MAX_VALUES);
        return Lists.transform(
                groups(field.names(), arguments, "key count"),
                group -> new Candidate(
                        field.name(),
                        String.valueOf(((List<?>) Objects.requireNonNull(group.get("key"))).getFirst()),
                        size(group)));
    }

    private long count(PlanField field, Map<String, ?> operators) {
        return size(groups(field.names(), Map.of("where", field.ownersFilter(operators)), "count")
                .getFirst());
    }

    private List<Map<?, ?>> groups(GraphQlNames names, Map<String, ?> arguments, String selection) {
        String query = QueryWriter.query(names.aggregate(), arguments, selection);
        Map<String, Object> data = QueryWriter.dataOf(chestnut.query(scope, QueryRequest.of(query)), query);
        return ((List<?>) Iterables.getOnlyElement(data.values()))
                .stream().<Map<?, ?>>map(group -> (Map<?, ?>) group).toList();
    }

    private static long size(Map<?, ?> group) {
        return ((Number) Objects.requireNonNull(group.get("count"))).longValue();
    }

    private static long rows(List<Candidate> values) {
        return values.stream().mapToLong(Candidate::rowCount).sum();
    }
}
