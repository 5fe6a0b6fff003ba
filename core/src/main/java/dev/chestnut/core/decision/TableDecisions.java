package dev.chestnut.core.decision;

import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** One table's decisions, as one call sees them. They are read as they are needed. Safe for many threads. */
public final class TableDecisions {
    private static final Comparator<StoredDecision> OLDEST_FIRST =
            Comparator.comparingLong(StoredDecision::at).thenComparing(StoredDecision::id);

    private final Table table;
    private final DecisionStore.Head head;
    private final Function<String, DecisionStore.Shard> reader;
    private final Map<String, DecisionStore.Shard> read = new ConcurrentHashMap<>();

    TableDecisions(Table table, DecisionStore.Head head, Function<String, DecisionStore.Shard> reader) {
        this.table = table;
        this.head = head;
        this.reader = reader;
    }

    /** Equal for two views of a table only if they have the same decisions. */
    public Object version() {
        return head;
    }

    /** What has been decided about a text that is looked for in any one of these fields. */
    public Answer aboutText(RowReader rows, Collection<Column> fields, String text, Predicate<Row> eligible) {
        if (!hasInputs()) {
            return Answer.NONE;
        }
        List<StoredDecision> found = fields.stream()
                .flatMap(field -> about(Map.of(field.storage(), text)).stream())
                .sorted(OLDEST_FIRST.reversed())
                .toList();
        return Answer.of(found, NamedRows.of(rows, table, found), eligible);
    }

    /** Whether some decided input may have a field that is not among these. */
    public boolean namesOtherThan(List<Column> fields) {
        List<String> names = fields.stream().map(Column::storage).toList();
        return !head.shapes().stream().allMatch(names::containsAll);
    }

    /** False if no input has ever been decided. */
    public boolean hasInputs() {
        return !head.shapes().isEmpty();
    }

    /**
     * The decisions whose every cell this input has. The first has the last word: those that name more fields come
     * first, and then the newer.
     *
     * @param input text by storage name. A field that it lacks is blank
     */
    public List<StoredDecision> about(Map<String, String> input) {
        List<StoredDecision> found = new ArrayList<>();
        for (Set<String> shape : head.shapes()) {
            if (shape.stream().noneMatch(input::containsKey)) {
                continue;
            }
            Map<String, String> part = new HashMap<>();
            shape.forEach(field -> part.put(field, input.getOrDefault(field, "")));
            String bucket = DecisionKeys.bucket(part);
            for (StoredDecision decision :
                    shard(DecisionKeys.shardOfBucket(bucket)).byBucket().get(bucket)) {
                if (decision.input() != null
                        && DecisionKeys.identity(table, decision.input()).equals(DecisionKeys.identity(table, part))) {
                    found.add(decision);
                }
            }
        }
        found.sort(Comparator.<StoredDecision>comparingInt(decision ->
                        decision.input() == null ? 0 : decision.input().size())
                .thenComparing(OLDEST_FIRST)
                .reversed());
        return found;
    }

    /** Those about an input, oldest first. */
    public List<StoredDecision> ofInputs() {
        return inShards(name -> !name.startsWith(DecisionKeys.OF_PAIRS));
    }

    /** Those about two stored rows, oldest first. */
    public List<StoredDecision> ofPairs() {
        return inShards(name -> name.startsWith(DecisionKeys.OF_PAIRS));
    }

    boolean hasShard(String name) {
        return head.tokens().containsKey(name);
    }

    List<StoredDecision> all() {
        return inShards(name -> true);
    }

    private List<StoredDecision> inShards(Predicate<String> wanted) {
        return head.tokens().keySet().stream()
                .filter(wanted)
                .flatMap(name -> shard(name).byBucket().values().stream())
                .sorted(OLDEST_FIRST)
                .toList();
    }

    private DecisionStore.Shard shard(String name) {
        return read.computeIfAbsent(name, reader);
    }
}
