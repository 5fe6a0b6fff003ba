package dev.chestnut.core.review;

import com.google.common.collect.Lists;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Doubt;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldEvidence;
import dev.chestnut.api.Review;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.link.Duplicates;
import dev.chestnut.core.link.Links;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stores a new review's items as they come. Closing it before {@link #finish} removes them. */
public final class ReviewWriter implements AutoCloseable {
    private static final int CHARACTERS_OF_A_WRITE = 1 << 20;

    /** A review that is still unfinished after this long was left by a process that died. */
    private static final Duration ABANDONED = Duration.ofDays(1);

    /** An item's place in a queue. The lowest comes first. */
    private record Place(int number, boolean matched, double rank) {}

    private final Table table;
    private final ReviewEntries entries;
    private final Head started;
    private final Histogram histogram = new Histogram(List.of());
    private final List<Place> places = new ArrayList<>();
    private final Map<String, Integer> claims = new HashMap<>();
    private final List<Item> block = new ArrayList<>();
    private final Map<String, String> unwritten = new HashMap<>();
    private int unwrittenCharacters;
    private boolean finished;

    public ReviewWriter(Catalog catalog, Table table, Review.Kind kind, boolean oneToOne, String name, String by) {
        if (!table.id().exists()) {
            throw new ChestnutException(
                    ErrorCode.NOT_FOUND,
                    "The collection \"%s\" has no table \"%s\"."
                            .formatted(table.id().collection(), table.name()));
        }
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        for (ReviewEntries other : ReviewEntries.all(catalog, table.id())) {
            other.head()
                    .filter(head -> !head.finished()
                            && Instant.parse(head.created()).plus(ABANDONED).isBefore(now))
                    .ifPresent(head -> other.delete());
        }
        this.table = table;
        this.entries = new ReviewEntries(catalog, table.id(), UUID.randomUUID().toString());
        this.started =
                new Head(kind, oneToOne, name, by, now.toString(), List.of(), List.of(), 0, 0, List.of(), List.of());
        entries.putHead(started);
    }

    public void add(List<@Nullable String> input, Map<String, String> compared, Links.Result result) {
        List<Item.Member> rows = result.found().stream()
                .map(found -> new Item.Member(
                        found.row(), found.match().score(), stored(found.match().evidence())))
                .toList();
        double score = rows.isEmpty() ? 0 : result.found().getFirst().match().score();
        add(new Item(
                new ArrayList<>(input),
                compared,
                result.judgement().verdict(),
                result.judgement().reason(),
                score,
                rows));
    }

    public void add(Duplicates.Group group) {
        List<List<FieldEvidence>> evidence = group.evidence();
        List<Item.Member> rows = IntStream.range(0, group.rows().size())
                .mapToObj(place -> new Item.Member(
                        group.rows().get(place),
                        null,
                        stored(place == 0 || evidence == null ? null : evidence.get(place - 1))))
                .toList();
        add(new Item(List.of(), Map.of(), group.verdict(), null, group.score(), rows));
    }

    /** @param compared each column's field, or null */
    public Review finish(List<String> columns, List<@Nullable Column> compared, List<String> warnings) {
        endBlock();
        places.sort(Comparator.comparingDouble(Place::rank));
        int doubts = putOrder(Review.Queue.DOUBTS);
        int sure = putOrder(Review.Queue.MATCHED);
        List<@Nullable String> storages = new ArrayList<>();
        compared.forEach(column -> storages.add(column == null ? null : column.storage()));
        Head head = new Head(
                started.kind(),
                started.oneToOne(),
                started.name(),
                started.by(),
                started.created(),
                columns,
                storages,
                doubts,
                sure,
                histogram.bins(),
                warnings);
        if (head.oneToOne()) {
            putClaims(head);
        }
        flush();
        entries.putHead(head);
        finished = true;
        return new StoredReview(entries, table, head).describe();
    }

    @Override
    public void close() {
        if (!finished) {
            entries.delete();
        }
    }

    private void add(Item item) {
        if (started.oneToOne() && item.verdict() == Verdict.MATCHED) {
            claims.put(item.rows().getFirst().row().id(), places.size());
        }
        places.add(new Place(places.size(), item.verdict() == Verdict.MATCHED, rank(item)));
        histogram.add(item.bin(), item.verdict(), item.acceptable(), 1);
        block.add(item);
        if (block.size() == ReviewEntries.ITEMS_OF_A_BLOCK) {
            endBlock();
        }
    }

    /** The most useful come first, and the ambiguous before those with no match. */
    private static double rank(Item item) {
        return (item.verdict() == Verdict.NONE ? 1 : 0) - Doubt.usefulness(item.score());
    }

    private List<FieldEvidence> stored(@Nullable List<FieldEvidence> evidence) {
        return evidence == null
                ? List.of()
                : evidence.stream()
                        .map(each -> new FieldEvidence(
                                each.field() == null
                                        ? null
                                        : table.column(each.field()).storage(),
                                each.agreement(),
                                each.weight(),
                                each.conflict()))
                        .toList();
    }

    private void endBlock() {
        if (!block.isEmpty()) {
            put(entries.itemsKey((places.size() - 1) / ReviewEntries.ITEMS_OF_A_BLOCK), new ReviewEntries.Items(block));
            block.clear();
        }
    }

    private int putOrder(Review.Queue queue) {
        List<Integer> numbers = places.stream()
                .filter(place -> place.matched() == (queue == Review.Queue.MATCHED))
                .map(Place::number)
                .toList();
        List<List<Integer>> blocks = Lists.partition(numbers, ReviewEntries.PLACES_OF_A_BLOCK);
        for (int each = 0; each < blocks.size(); each++) {
            put(entries.orderKey(queue, each), new ReviewEntries.Order(blocks.get(each)));
        }
        return numbers.size();
    }

    private void putClaims(Head head) {
        List<Map<String, Integer>> blocks = new ArrayList<>();
        IntStream.range(0, head.claimsBlocks()).forEach(each -> blocks.add(new HashMap<>()));
        claims.forEach((row, number) -> blocks.get(head.claimsBlock(row)).put(row, number));
        for (int each = 0; each < blocks.size(); each++) {
            put(entries.claimsKey(each), new ReviewEntries.Claims(blocks.get(each)));
        }
    }

    private void put(String key, Object value) {
        String json = Json.write(value);
        unwritten.put(key, json);
        unwrittenCharacters += json.length();
        if (unwrittenCharacters >= CHARACTERS_OF_A_WRITE) {
            flush();
        }
    }

    private void flush() {
        entries.catalog().putAbsent(unwritten);
        unwritten.clear();
        unwrittenCharacters = 0;
    }
}
