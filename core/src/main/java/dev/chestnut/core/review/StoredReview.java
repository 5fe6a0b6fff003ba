package dev.chestnut.core.review;

import com.google.common.collect.Iterators;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldEvidence;
import dev.chestnut.api.Review;
import dev.chestnut.api.ReviewItem;
import dev.chestnut.api.ReviewPage;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one review, with its rows under the table's present field names. It lives for one call. */
public final class StoredReview {
    final ReviewEntries entries;
    final Table table;
    final Head head;

    /** An item as it stands. */
    record State(int number, Item item, Answer answer, History history) {
        List<Row> rows() {
            return answer.rows(item);
        }
    }

    /** What the answers add up to. */
    private record Tally(Review review, BitSet settled, List<Integer> reopened) {}

    StoredReview(ReviewEntries entries, Table table, Head head) {
        this.entries = entries;
        this.table = table;
        this.head = head;
    }

    public static List<Review> list(Catalog catalog, Snapshot snapshot) {
        return tables(snapshot)
                .flatMap(table ->
                        ReviewEntries.all(catalog, table.id()).stream().flatMap(entries -> open(entries, table)))
                .map(StoredReview::describe)
                .sorted(Comparator.comparing((Review review) -> Instant.parse(review.created()))
                        .reversed())
                .toList();
    }

    public static StoredReview find(Catalog catalog, Snapshot snapshot, String id) {
        return tables(snapshot)
                .flatMap(table -> open(new ReviewEntries(catalog, table.id(), id), table))
                .findFirst()
                .orElseThrow(() -> new ChestnutException(
                        ErrorCode.NOT_FOUND,
                        "The collection \"%s\" has no such review. It may have been deleted."
                                .formatted(snapshot.scope().collection())));
    }

    /** Removes every review of a table that has been deleted. */
    public static void forget(Catalog catalog, TableId table) {
        catalog.removeAll(ReviewEntries.folder(table));
    }

    private static Stream<Table> tables(Snapshot snapshot) {
        return snapshot.tables().stream().filter(table -> table.id().exists());
    }

    private static Stream<StoredReview> open(ReviewEntries entries, Table table) {
        return entries.head().filter(Head::finished).map(head -> new StoredReview(entries, table, head)).stream();
    }

    public Table table() {
        return table;
    }

    public Review describe() {
        return tally().review();
    }

    public void delete() {
        entries.delete();
    }

    public ReviewPage page(ReviewPage.Request request) {
        Tally tally = tally();
        Integer wanted = request.item();
        Review.Queue queue = request.queue();
        if (wanted != null) {
            boolean isDoubt = state(wanted).item().verdict() != Verdict.MATCHED
                    || tally.reopened().contains(wanted);
            queue = isDoubt ? Review.Queue.DOUBTS : Review.Queue.MATCHED;
        } else if (queue == null) {
            queue = tally.review().doubts() > 0 || head.sure() == 0 ? Review.Queue.DOUBTS : Review.Queue.MATCHED;
        }
        int size = queue == Review.Queue.DOUBTS
                ? tally.review().doubts()
                : tally.review().sure();
        int place = request.place() != null && wanted == null
                ? Math.clamp(request.place(), 0, Math.max(0, size - 1))
                : Math.max(
                        0,
                        Iterators.indexOf(
                                numbers(queue, tally).iterator(),
                                number -> wanted == null ? !tally.settled().get(number) : wanted.equals(number)));
        int offset = place - place % ReviewPage.SIZE;
        Map<Integer, Map<Integer, History>> answers = new HashMap<>();
        Holders holders = new Holders(entries, head);
        List<ReviewItem> items = numbers(queue, tally)
                .skip(offset)
                .limit(ReviewPage.SIZE)
                .map(number -> present(
                        state(
                                number,
                                entries.item(number),
                                answers.computeIfAbsent(number / ReviewEntries.ANSWERS_OF_A_BLOCK, entries::answers)),
                        holders))
                .toList();
        return new ReviewPage(tally.review(), queue, offset, place, items);
    }

    /** Gives each item in the file's order, with its stored rows. */
    public void forEach(BiConsumer<ReviewItem, List<Row>> action) {
        Holders holders = new Holders(entries, head);
        blocks().forEach(block -> block.forEach(state -> action.accept(present(state, holders), state.rows())));
    }

    /** Every item, a block of answers at a time. */
    Stream<List<State>> blocks() {
        return IntStream.range(0, blockCount()).mapToObj(this::block);
    }

    int blockCount() {
        return Math.ceilDiv(head.doubts() + head.sure(), ReviewEntries.ANSWERS_OF_A_BLOCK);
    }

    List<State> block(int block) {
        Map<Integer, History> answers = entries.answers(block);
        List<State> states = new ArrayList<>();
        int from = block * ReviewEntries.ANSWERS_OF_A_BLOCK;
        while (states.size() < Math.min(ReviewEntries.ANSWERS_OF_A_BLOCK, head.doubts() + head.sure() - from)) {
            for (Item item : entries.items((from + states.size()) / ReviewEntries.ITEMS_OF_A_BLOCK)) {
                states.add(state(from + states.size(), item, answers));
            }
        }
        return states;
    }

    State state(int number) {
        if (number < 0 || number >= head.doubts() + head.sure()) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "The review has no item %s.".formatted(number));
        }
        return state(number, entries.item(number), entries.answers(number / ReviewEntries.ANSWERS_OF_A_BLOCK));
    }

    private State state(int number, Item item, Map<Integer, History> answers) {
        History history = answers.get(number);
        return history == null
                ? new State(number, item, Answer.ofLinker(head.kind(), item), History.of(item))
                : new State(number, item, history.latest(), history);
    }

    /** A reopened item leaves the matched ones, and heads the doubts. */
    private Stream<Integer> numbers(Review.Queue queue, Tally tally) {
        Set<Integer> reopened = Set.copyOf(tally.reopened());
        Stream<Integer> stored = IntStream.range(0, Math.ceilDiv(head.size(queue), ReviewEntries.PLACES_OF_A_BLOCK))
                .boxed()
                .flatMap(block -> entries.order(queue, block).stream());
        return queue == Review.Queue.DOUBTS
                ? Stream.concat(tally.reopened().stream(), stored)
                : stored.filter(number -> !reopened.contains(number));
    }

    private Tally tally() {
        Histogram histogram = new Histogram(head.histogram());
        BitSet settled = new BitSet();
        List<Integer> reopened = new ArrayList<>();
        int reviewed = 0;
        Review.Change last = null;
        for (int block : entries.answeredBlocks()) {
            for (Map.Entry<Integer, History> entry : entries.answers(block).entrySet()) {
                History history = entry.getValue();
                Answer answer = history.latest();
                histogram.add(history.bin(), history.first(), history.acceptable(), -1);
                histogram.add(history.bin(), answer.verdict(), false, 1);
                settled.set(entry.getKey(), answer.settles());
                if (history.reopened()) {
                    reopened.add(entry.getKey());
                }
                if (answer.settles() && (history.first() != Verdict.MATCHED || history.reopened())) {
                    reviewed++;
                }
                if (last == null || answer.step() > last.step()) {
                    last = new Review.Change(answer.step(), entry.getKey());
                }
            }
        }
        List<@Nullable String> compared = new ArrayList<>();
        head.compared()
                .forEach(storage ->
                        compared.add(column(storage).map(Column::name).orElse(null)));
        Review review = new Review(
                entries.id(),
                head.kind(),
                table.name(),
                head.name(),
                head.by(),
                head.created(),
                head.columns(),
                compared,
                histogram.total(),
                head.doubts() + reopened.size(),
                reviewed,
                head.sure() - reopened.size(),
                histogram.bins(),
                last,
                head.warnings());
        return new Tally(review, settled, reopened);
    }

    private ReviewItem present(State state, Holders holders) {
        Item item = state.item();
        Answer answer = state.answer();
        List<ReviewItem.Candidate> rows = Stream.concat(
                        item.rows().stream(), answer.added().stream().map(row -> new Item.Member(row, null, List.of())))
                .map(member -> new ReviewItem.Candidate(
                        table.present(member.row()),
                        member.score(),
                        named(member.evidence()),
                        holders.otherThan(state.number(), member.row().id())))
                .toList();
        return new ReviewItem(
                state.number(),
                item.input(),
                answer.verdict(),
                answer.settles() ? null : item.reason(),
                item.score(),
                rows,
                answer.pick(),
                answer.parts(),
                answer.settles(),
                answer.settles() ? answer.by() : "");
    }

    /** The evidence of a field that has been removed is left out. */
    private List<FieldEvidence> named(List<FieldEvidence> evidence) {
        return evidence.stream()
                .flatMap(each -> each.field() == null
                        ? Stream.of(each)
                        : column(each.field())
                                .map(column -> new FieldEvidence(
                                        column.name(), each.agreement(), each.weight(), each.conflict()))
                                .stream())
                .toList();
    }

    Optional<Column> column(@Nullable String storage) {
        return table.columns().stream()
                .filter(column -> column.storage().equals(storage))
                .findFirst();
    }
}
