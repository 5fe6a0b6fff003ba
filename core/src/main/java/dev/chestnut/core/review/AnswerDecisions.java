package dev.chestnut.core.review;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.chestnut.api.Decision;
import dev.chestnut.api.Review;
import dev.chestnut.core.decision.DecisionChange;
import dev.chestnut.core.decision.DecisionEdits;
import dev.chestnut.core.decision.StoredDecision;
import dev.chestnut.core.decision.TableDecisions;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what answers do to the table's decisions, and how that is taken back. It stores nothing. */
record AnswerDecisions(DecisionEdits edits, Review.Kind kind) {
    /** Every row of a group is compared with this many, and with the first of its part. All pairs could be too many. */
    private static final int MOST_ROWS_TO_COMPARE_WITH = 12;

    /**
     * What an answer did to the decisions.
     *
     * @param made their ids. Their time is the answer's step
     * @param displaced those that it replaced or withdrew, which an undo puts back
     */
    record Effect(List<String> made, List<StoredDecision> displaced) {
        static final Effect NONE = new Effect(List.of(), List.of());
    }

    /**
     * @param earlier the item's last answer
     * @param taken whether, one to one, another item has a row
     */
    record Given(Item item, Answer answer, History.@Nullable Entry earlier, Predicate<Row> taken) {}

    /** @param effects each answer's, in order */
    record Plan(List<Effect> effects, DecisionChange change) {}

    Plan plan(List<Given> answers, long step) {
        TableDecisions before = edits.store().of(edits.table());
        Map<String, StoredDecision> pairs =
                kind == Review.Kind.MATCH ? Map.of() : Maps.uniqueIndex(before.ofPairs(), StoredDecision::id);
        List<List<Decision>> wanted = answers.stream().map(this::decisions).toList();
        List<StoredDecision> prepared =
                edits.prepare(wanted.stream().flatMap(List::stream).toList(), step);
        List<Effect> effects = new ArrayList<>();
        DecisionChange change = new DecisionChange(new HashMap<>(), new ArrayList<>());
        for (int i = 0, from = 0; i < answers.size(); i++) {
            Given given = answers.get(i);
            List<StoredDecision> made =
                    new ArrayList<>(prepared.subList(from, from + wanted.get(i).size()));
            from += made.size();
            Map<String, StoredDecision> standing = kind == Review.Kind.MATCH ? about(before, given.item()) : pairs;
            Set<String> spared = spared(given, made, standing);
            made.removeIf(decision -> spared.contains(decision.id()));
            List<StoredDecision> displaced = displaced(given, made, standing)
                    .filter(decision -> !spared.contains(decision.id()))
                    .toList();
            effects.add(new Effect(made.stream().map(StoredDecision::id).toList(), displaced));
            displaced.forEach(decision -> change.withdrawn().put(decision.id(), decision.at()));
            change.made().addAll(made);
        }
        return new Plan(effects, change);
    }

    static DecisionChange undoing(List<History.Entry> answers) {
        DecisionChange change = new DecisionChange(new HashMap<>(), new ArrayList<>());
        for (History.Entry entry : answers) {
            entry.effect()
                    .made()
                    .forEach(id -> change.withdrawn().put(id, entry.answer().step()));
            change.made().addAll(entry.effect().displaced());
        }
        return change;
    }

    /** Of two equal payments, one may be left without the bill. That doesn't say that such a payment is never that bill. */
    private Set<String> spared(Given given, List<StoredDecision> made, Map<String, StoredDecision> standing) {
        Set<String> spared = new HashSet<>();
        List<Row> rows = given.answer().rows(given.item());
        for (int i = 0;
                i < made.size() && kind == Review.Kind.MATCH && given.answer().pick() == null;
                i++) {
            StoredDecision old = standing.get(made.get(i).id());
            if (old != null && old.same() && given.taken().test(rows.get(i))) {
                spared.add(old.id());
            }
        }
        return spared;
    }

    /**
     * An answer takes the place of the item's last, and of any word on which row its input is. What others have ruled
     * out stays so: such a row is no longer offered, so the answer says nothing of it.
     */
    private Stream<StoredDecision> displaced(
            Given given, List<StoredDecision> made, Map<String, StoredDecision> standing) {
        History.Entry earlier = given.earlier();
        return Streams.concat(
                        made.stream().flatMap(decision -> Stream.ofNullable(standing.get(decision.id()))),
                        Stream.ofNullable(earlier)
                                .flatMap(entry -> entry.effect().made().stream()
                                        .flatMap(id -> Stream.ofNullable(standing.get(id)))
                                        .filter(old ->
                                                old.at() == entry.answer().step())),
                        kind == Review.Kind.MATCH
                                ? standing.values().stream().filter(StoredDecision::same)
                                : Stream.of())
                .distinct();
    }

    /** The decisions about that very input, by id. A field that has been removed is no part of it. */
    private Map<String, StoredDecision> about(TableDecisions decisions, Item item) {
        Map<String, String> input = new HashMap<>(item.compared());
        input.keySet()
                .retainAll(edits.table().columns().stream().map(Column::storage).toList());
        return decisions.about(input).stream()
                .filter(decision ->
                        decision.input() != null && decision.input().keySet().equals(input.keySet()))
                .collect(Collectors.toMap(StoredDecision::id, decision -> decision));
    }

    private List<Decision> decisions(Given given) {
        if (!given.answer().settles()) {
            return List.of();
        }
        List<Row> rows = given.answer().rows(given.item());
        return kind == Review.Kind.MATCH ? ofInput(given.item(), given.answer(), rows) : ofGroup(given.answer(), rows);
    }

    private List<Decision> ofInput(Item item, Answer answer, List<Row> rows) {
        Map<String, String> input = named(item.compared());
        if (input.values().stream().allMatch(String::isBlank)) {
            return List.of();
        }
        Integer pick = answer.pick();
        return (pick == null ? rows : List.of(rows.get(pick)))
                .stream()
                        .map(row -> new Decision(
                                null, input, edits.table().present(row), null, pick != null, by(answer), null, true))
                        .toList();
    }

    /** Rows that are equal in every cell have one name, so nothing can be decided between them. */
    private List<Decision> ofGroup(Answer answer, List<Row> rows) {
        List<Integer> parts = answer.parts();
        List<Map<String, @Nullable Object>> named =
                rows.stream().map(edits.table()::present).toList();
        List<Decision> decisions = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            int part = parts.get(row);
            int first = parts.indexOf(part);
            for (int other = 0; other < row && part != Answer.MOVED; other++) {
                if ((other < MOST_ROWS_TO_COMPARE_WITH || other == first)
                        && parts.get(other) != Answer.MOVED
                        && !named.get(row).equals(named.get(other))) {
                    decisions.add(new Decision(
                            null,
                            null,
                            named.get(other),
                            named.get(row),
                            parts.get(other) == part,
                            by(answer),
                            null,
                            true));
                }
            }
        }
        return decisions;
    }

    private Map<String, String> named(Map<String, String> byStorage) {
        Map<String, String> byName = new HashMap<>();
        for (Column column : edits.table().columns()) {
            String cell = byStorage.get(column.storage());
            if (cell != null) {
                byName.put(column.name(), cell);
            }
        }
        return byName;
    }

    private static @Nullable String by(Answer answer) {
        return answer.by().isEmpty() ? null : answer.by();
    }
}
