package dev.chestnut.core.review;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Review;
import dev.chestnut.api.ReviewAnswer;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.decision.DecisionEdits;
import dev.chestnut.core.decision.DecisionStore;
import dev.chestnut.core.decision.NamedRows;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.review.Steps.Step;
import dev.chestnut.core.review.StoredReview.State;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one step in a review: an answer, an acceptance of many items, or the undoing of an earlier step. */
public final class Reviewer {
    private final StoredReview review;
    private final Snapshot snapshot;
    private final AnswerDecisions decisions;
    private final Steps steps;
    private final String by;
    private final boolean ofGroups;

    /** The time in microseconds, which a browser's numbers still hold exactly. */
    private final long step = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());

    /** As of {@link #version}, and read when first needed. */
    private @Nullable Holders holders;

    private long version = -1;

    /** @param decides false for a group that only loses rows, of which nobody has said that they differ */
    private record Change(State before, Answer after, boolean decides) {
        Change(State before, Answer after) {
            this(before, after, true);
        }
    }

    public Reviewer(StoredReview review, Snapshot snapshot, DecisionStore store, String by) {
        DecisionEdits edits = new DecisionEdits(store, snapshot, review.table);
        this.decisions = new AnswerDecisions(edits, review.head.kind());
        this.steps = new Steps(review.entries, edits);
        this.review = review;
        this.snapshot = snapshot;
        this.by = by;
        this.ofGroups = review.head.kind() == Review.Kind.DUPLICATES;
    }

    public long answer(ReviewAnswer given) {
        if (Stream.of(given.pick() != null, given.none(), given.parts() != null, given.row() != null, given.reopen())
                        .filter(set -> set)
                        .count()
                != 1) {
            throw invalid("An answer needs exactly one of pick, none, parts, row and reopen.");
        }
        take(() -> plan(changes(review.state(given.item()), given)));
        return step;
    }

    private List<Change> changes(State state, ReviewAnswer given) {
        if (given.reopen()) {
            return List.of(reopening(state));
        }
        if (ofGroups) {
            return given.row() != null
                    ? join(state, stored(given.row()))
                    : List.of(new Change(state, split(state, given)));
        }
        Change picking = new Change(state, pick(state, given));
        Integer holder = holder(state.number(), picking.after().picked(state.item()));
        return holder == null ? List.of(picking) : List.of(reopening(review.state(holder)), picking);
    }

    private Change reopening(State state) {
        return new Change(state, state.answer().reopened(step, by));
    }

    public long accept(double minScore) {
        if (!(minScore >= 0 && minScore <= 1)) {
            throw invalid("A score is from 0 to 1.");
        }
        IntStream.range(0, review.blockCount()).forEach(block -> take(() -> plan(accepting(block, minScore))));
        return step;
    }

    private List<Change> accepting(int block, double minScore) {
        List<Change> changes = new ArrayList<>();
        for (State state : review.block(block)) {
            if (state.answer().step() != 0
                    || !state.item().acceptable()
                    || state.item().score() < minScore) {
                continue;
            }
            Answer after = ofGroups
                    ? Answer.ofGroup(step, by, List.of(), state.answer().parts())
                    : Answer.ofRow(step, by, List.of(), 0);
            if (holder(state.number(), after.picked(state.item())) == null) {
                holders().add(state.number(), after.picked(state.item()));
                changes.add(new Change(state, after));
            }
        }
        return changes;
    }

    public void undo(long undone) {
        finishPending();
        List<Integer> numbers = review.entries.answeredBlocks().stream()
                .flatMap(block -> madeBy(undone, review.entries.answers(block)).stream())
                .toList();
        Lists.partition(numbers, ReviewEntries.ANSWERS_OF_A_BLOCK).forEach(some -> take(() -> undoing(undone, some)));
    }

    private Step undoing(long undone, List<Integer> numbers) {
        Map<Integer, History> before = new HashMap<>();
        numbers.stream()
                .map(number -> number / ReviewEntries.ANSWERS_OF_A_BLOCK)
                .distinct()
                .forEach(block -> before.putAll(review.entries.answers(block)));
        before.keySet().retainAll(Set.copyOf(numbers));
        before.keySet().retainAll(Set.copyOf(madeBy(undone, before)));
        Map<Integer, History> after = Map.copyOf(Maps.transformValues(before, History::withoutLatest));
        after.forEach((number, history) -> {
            Integer holder = holder(number, picked(number, history));
            if (holder != null && !after.containsKey(holder)) {
                throw new ChestnutException(
                        ErrorCode.CONFLICT,
                        "That can't be undone, since row %s of the file has been given the stored row."
                                .formatted(holder + 1));
            }
        });
        return new Step(
                after,
                AnswerDecisions.undoing(before.values().stream()
                        .map(history -> history.entries().getLast())
                        .toList()));
    }

    private @Nullable String picked(int number, History history) {
        if (!history.entries().isEmpty()) {
            return history.entries().getLast().picked();
        }
        return ofGroups || history.first() != Verdict.MATCHED
                ? null
                : review.entries.item(number).rows().getFirst().row().id();
    }

    /** Finishes a step that a crash or a failed write cut short. */
    public void finishPending() {
        take(() -> Step.NONE);
    }

    private void take(Supplier<Step> plan) {
        version = steps.take(current -> {
            if (current != version) {
                holders = null;
            }
            return plan.get();
        });
    }

    private Holders holders() {
        if (holders == null) {
            holders = new Holders(review.entries, review.head);
        }
        return holders;
    }

    /** One to one, the other item that has this row. */
    private @Nullable Integer holder(int number, @Nullable String row) {
        return row == null ? null : holders().otherThan(number, row);
    }

    /** The items that a step answered. It fails if one has a later answer. */
    private static List<Integer> madeBy(long step, Map<Integer, History> answers) {
        List<Integer> numbers = new ArrayList<>();
        answers.forEach((number, history) -> {
            if (history.latest().step() == step) {
                numbers.add(number);
            } else if (history.entries().stream()
                    .anyMatch(entry -> entry.answer().step() == step)) {
                throw new ChestnutException(
                        ErrorCode.CONFLICT, "That can't be undone, since a later answer has taken its place.");
            }
        });
        return numbers;
    }

    private Answer pick(State state, ReviewAnswer given) {
        List<Row> added = new ArrayList<>(state.answer().added());
        Integer pick = given.pick();
        if (given.parts() != null) {
            throw invalid("Only a group has parts. Give a pick.");
        } else if (given.row() != null) {
            Row row = stored(given.row());
            pick = placeOf(row, state);
            if (pick < 0) {
                pick = state.rows().size();
                added.add(row);
            }
        } else if (pick != null && (pick < 0 || pick >= state.rows().size())) {
            throw invalid("The item has no candidate %s.".formatted(pick));
        }
        return Answer.ofRow(step, by, added, pick);
    }

    private Answer split(State state, ReviewAnswer given) {
        List<Integer> before = state.answer().parts();
        List<Integer> parts =
                given.none() ? IntStream.range(0, before.size()).boxed().toList() : given.parts();
        if (parts == null || parts.size() != before.size()) {
            throw invalid("The group needs a part for each of its %s rows.".formatted(before.size()));
        }
        List<Integer> after = IntStream.range(0, parts.size())
                .mapToObj(place -> before.get(place) == Answer.MOVED ? Answer.MOVED : parts.get(place))
                .toList();
        if (Collections.frequency(after, Answer.MOVED) != Collections.frequency(before, Answer.MOVED)) {
            throw invalid("A part's number is 0 or more.");
        }
        return Answer.ofGroup(step, by, state.answer().added(), after);
    }

    /** A row is in one group at most, so it leaves the one that it is in, and its duplicates there come with it. */
    private List<Change> join(State state, Row row) {
        if (placeOf(row, state) >= 0) {
            throw invalid("That row is in this group already.");
        }
        List<Change> changes = new ArrayList<>();
        List<Row> added = new ArrayList<>(state.answer().added());
        State other = review.blocks()
                .flatMap(List::stream)
                .filter(each -> placeOf(row, each) >= 0)
                .findFirst()
                .orElse(null);
        if (other == null) {
            added.add(row);
        } else {
            List<Row> rows = other.rows();
            List<Integer> left = new ArrayList<>(other.answer().parts());
            int moving = left.get(placeOf(row, other));
            for (int place = 0; place < rows.size(); place++) {
                if (left.get(place) == moving) {
                    added.add(rows.get(place));
                    left.set(place, Answer.MOVED);
                }
            }
            changes.add(
                    new Change(other, Answer.ofGroup(step, by, other.answer().added(), left), false));
        }
        List<Integer> parts = new ArrayList<>(state.answer().parts());
        int first =
                parts.stream().filter(part -> part != Answer.MOVED).findFirst().orElse(0);
        parts.addAll(Collections.nCopies(added.size() - state.answer().added().size(), first));
        changes.add(new Change(state, Answer.ofGroup(step, by, added, parts)));
        return changes;
    }

    /** A keyless row's id changes with its file, so it is known by its cells. Gives -1 if the item lacks the row. */
    private int placeOf(Row row, State state) {
        List<Row> rows = state.rows();
        boolean keyed = !review.table.key().isEmpty();
        return IntStream.range(0, rows.size())
                .filter(place -> !ofGroups || state.answer().parts().get(place) != Answer.MOVED)
                .filter(place -> keyed
                        ? rows.get(place).id().equals(row.id())
                        : rows.get(place).cells().equals(row.cells()))
                .findFirst()
                .orElse(-1);
    }

    private Row stored(Map<String, ?> given) {
        Table table = review.table;
        List<Column> columns = table.key().isEmpty() ? table.columns() : table.key();
        Map<String, String> name = new HashMap<>();
        columns.forEach(column -> name.put(column.storage(), Objects.toString(given.get(column.name()), "")));
        return new NamedRows(snapshot.rows(), table, List.of(name))
                .get(name).stream()
                        .findFirst()
                        .orElseThrow(() -> new ChestnutException(
                                ErrorCode.NOT_FOUND, "\"%s\" has no such row.".formatted(table.name())));
    }

    private Step plan(List<Change> changes) {
        AnswerDecisions.Plan plan = decisions.plan(
                changes.stream().filter(Change::decides).map(this::given).toList(), step);
        Iterator<AnswerDecisions.Effect> effects = plan.effects().iterator();
        Map<Integer, History> answers = new HashMap<>();
        for (Change change : changes) {
            State state = change.before();
            answers.put(
                    state.number(),
                    state.history()
                            .with(new History.Entry(
                                    change.after(),
                                    change.decides() ? effects.next() : AnswerDecisions.Effect.NONE,
                                    change.after().picked(state.item()))));
        }
        return new Step(answers, plan.change());
    }

    private AnswerDecisions.Given given(Change change) {
        State state = change.before();
        List<History.Entry> earlier = state.history().entries();
        return new AnswerDecisions.Given(
                state.item(),
                change.after(),
                earlier.isEmpty() ? null : earlier.getLast(),
                row -> holder(state.number(), row.id()) != null);
    }

    private static ChestnutException invalid(String message) {
        return new ChestnutException(ErrorCode.INVALID_REQUEST, message);
    }
}
