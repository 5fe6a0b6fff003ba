package dev.chestnut.core.decision;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Decision;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts, lists and undoes one table's decisions, between the API's form and the stored one. */
public record DecisionEdits(DecisionStore store, Snapshot snapshot, Table table) {
    private static final int MOST_INPUT_CHARACTERS = 20_000;
    private static final int MOST_AUTHOR_CHARACTERS = 200;

    public List<Decision> put(List<Decision> decisions) {
        if (!table.id().exists() && !decisions.isEmpty()) {
            throw new ChestnutException(
                    ErrorCode.NOT_FOUND,
                    "The collection \"%s\" has no rows of \"%s\"."
                            .formatted(table.id().collection(), table.name()));
        }
        long now = microseconds(Instant.now());
        // The later in a list is the newer.
        List<StoredDecision> given = each(decisions.size(), i -> read(decisions.get(i), now - decisions.size() + i));
        NamedRows named = NamedRows.of(snapshot.rows(), table, given);
        List<StoredDecision> settled = each(
                given.size(), i -> settle(given.get(i), named, decisions.get(i).gone()));
        update(settled, Set.of(), this::add);
        return IntStream.range(0, settled.size())
                .mapToObj(i -> present(settled.get(i), isGone(given.get(i), named)))
                .toList();
    }

    /** Checks decisions, and gives them as they would be stored at this time, in microseconds. Their rows may be gone. */
    public List<StoredDecision> prepare(List<Decision> decisions, long at) {
        List<StoredDecision> given = each(decisions.size(), i -> read(decisions.get(i), at));
        NamedRows named = NamedRows.of(snapshot.rows(), table, given);
        return each(given.size(), i -> settle(given.get(i), named, true));
    }

    public void apply(DecisionChange change) {
        update(change.made(), change.withdrawn().keySet(), (made, byId) -> {
            byId.values().removeIf(old -> Objects.equals(change.withdrawn().get(old.id()), old.at()));
            Set<Map<String, String>> matched =
                    byId.values().stream().flatMap(this::matchedInput).collect(toCollection(HashSet::new));
            for (StoredDecision decision : made) {
                if (!byId.containsKey(decision.id()) && matchedInput(decision).allMatch(matched::add)) {
                    byId.put(decision.id(), decision);
                }
            }
        });
    }

    /** The input, if the decision says which row it is. */
    private Stream<Map<String, String>> matchedInput(StoredDecision decision) {
        return decision.same() && decision.input() != null
                ? Stream.of(DecisionKeys.identity(table, decision.input()))
                : Stream.of();
    }

    /** @param change is given the new decisions of a shard, and those that it has by id */
    private void update(
            List<StoredDecision> added,
            Set<String> otherIds,
            BiConsumer<List<StoredDecision>, Map<String, StoredDecision>> change) {
        Map<String, List<StoredDecision>> byShard = added.stream()
                .collect(groupingBy(decision -> DecisionKeys.shardOfId(decision.id()), HashMap::new, toList()));
        otherIds.forEach(id -> byShard.putIfAbsent(DecisionKeys.shardOfId(id), List.of()));
        Set<Set<String>> shapes = added.stream()
                .flatMap(decision -> Stream.ofNullable(decision.input()))
                .map(Map::keySet)
                .collect(toSet());
        store.update(
                table.id(),
                byShard.keySet(),
                shapes,
                (shard, byId) -> change.accept(byShard.getOrDefault(shard, List.of()), byId));
    }

    private void add(List<StoredDecision> added, Map<String, StoredDecision> byId) {
        Map<Map<String, String>, String> answers = new HashMap<>();
        for (StoredDecision decision :
                Stream.concat(byId.values().stream(), added.stream()).toList()) {
            if (decision.input() != null && decision.same()) {
                String earlier = answers.put(DecisionKeys.identity(table, decision.input()), decision.id());
                byId.computeIfPresent(earlier, (id, replaced) -> replaced.same() ? null : replaced);
            }
            byId.put(decision.id(), decision);
        }
    }

    public List<Decision> list() {
        List<StoredDecision> all = store.of(table).all();
        NamedRows named = NamedRows.of(snapshot.rows(), table, all);
        return all.stream()
                .map(decision -> present(decision, isGone(decision, named)))
                .toList();
    }

    public long delete(List<String> ids) {
        TableDecisions now = store.of(table);
        Map<String, List<String>> byShard = ids.stream().distinct().collect(groupingBy(DecisionKeys::shardOfId));
        byShard.keySet().removeIf(shard -> !now.hasShard(shard));
        Map<String, Integer> deleted = new HashMap<>();
        store.update(table.id(), byShard.keySet(), Set.of(), (shard, byId) -> {
            int before = byId.size();
            byShard.getOrDefault(shard, List.of()).forEach(byId::remove);
            deleted.put(shard, before - byId.size());
        });
        return deleted.values().stream().mapToLong(count -> count).sum();
    }

    /** Says which of the decisions is at fault. */
    private static List<StoredDecision> each(int count, IntFunction<StoredDecision> step) {
        List<StoredDecision> results = new ArrayList<>();
        try {
            IntStream.range(0, count).forEach(i -> results.add(step.apply(i)));
        } catch (ChestnutException e) {
            throw new ChestnutException(
                    e.code(), "Decision %s: %s Nothing was stored.".formatted(results.size() + 1, e.getMessage()), e);
        }
        return results;
    }

    /** With its rows as they were given, and no id yet. */
    private StoredDecision read(Decision decision, long now) {
        if ((decision.input() == null) == (decision.other() == null)) {
            throw invalid("It needs either \"input\", or a second stored row as \"other\".");
        }
        if (decision.by() != null && decision.by().length() > MOST_AUTHOR_CHARACTERS) {
            throw invalid("\"by\" may have %s characters.".formatted(MOST_AUTHOR_CHARACTERS));
        }
        try {
            return new StoredDecision(
                    "",
                    decision.input() == null ? null : input(decision.input()),
                    name(decision.row()),
                    decision.other() == null ? null : name(decision.other()),
                    decision.same(),
                    decision.by(),
                    decision.at() == null ? now : microseconds(Instant.parse(decision.at())));
        } catch (DateTimeException e) {
            throw invalid("\"at\" must be an instant such as 2031-05-09T14:30:00Z.");
        }
    }

    private Map<String, String> input(Map<String, ?> given) {
        Map<String, String> cells = cells(given);
        if (cells.values().stream().map(DecisionKeys::fold).allMatch(String::isEmpty)) {
            throw invalid("Its input is blank.");
        }
        if (cells.values().stream().mapToLong(String::length).sum() > MOST_INPUT_CHARACTERS) {
            throw invalid("Its input may have %s characters.".formatted(MOST_INPUT_CHARACTERS));
        }
        return cells;
    }

    private Map<String, String> name(Map<String, ?> given) {
        Map<String, String> cells = cells(given);
        if (cells.isEmpty()) {
            throw invalid("Its row is empty. Give the row's key or, without one, its cells.");
        }
        List<String> key = table.key().stream().map(Column::storage).toList();
        if (!key.isEmpty() && cells.keySet().containsAll(key)) {
            cells.keySet().retainAll(key);
        }
        for (Column column : table.columns()) {
            String text = cells.get(column.storage());
            if (text != null && !text.isEmpty() && Values.parse(column.type(), text) == null) {
                throw invalid("\"%s\" is not of type %s, as \"%s\" is."
                        .formatted(text, column.type().id(), column.name()));
            }
            cells.computeIfPresent(column.storage(), (field, cell) -> NamedRows.identity(column, cell));
        }
        return cells;
    }

    private Map<String, String> cells(Map<String, ?> given) {
        Map<String, String> cells = new TreeMap<>();
        given.forEach((field, value) -> {
            Column column = table.column(field);
            String text = Values.nfc(text(value));
            cells.put(column.storage(), column.type() == FieldType.STRING ? text : text.strip());
        });
        return cells;
    }

    private static String text(@Nullable Object value) {
        return switch (value) {
            case null -> "";
            case Map<?, ?> map -> Json.write(map);
            case Collection<?> list -> Json.write(list);
            case Number number
            when Values.parse(FieldType.FLOAT, number.toString()) instanceof BigDecimal plain -> Values.text(plain);
            default -> value.toString();
        };
    }

    private StoredDecision settle(StoredDecision given, NamedRows named, boolean mayBeGone) {
        Map<String, String> row = wholeName(given.row(), named, mayBeGone);
        if (given.input() != null) {
            String id = DecisionKeys.idOfInput(table, given.input(), row);
            return new StoredDecision(id, given.input(), row, null, given.same(), given.by(), given.at());
        }
        Map<String, String> other = wholeName(Objects.requireNonNull(given.other()), named, mayBeGone);
        if (row.equals(other) && !given.same()) {
            throw invalid(
                    table.key().isEmpty()
                            ? "Rows that are equal in every cell can't be told apart in a table without a key."
                            : "A row can't differ from itself.");
        }
        return new StoredDecision(
                DecisionKeys.idOfPair(row, other), null, row, other, given.same(), given.by(), given.at());
    }

    private Map<String, String> wholeName(Map<String, String> given, NamedRows named, boolean mayBeGone) {
        List<Map<String, String>> names = named.get(given).stream()
                .map(row -> NamedRows.nameOf(table, row))
                .distinct()
                .toList();
        if (names.size() > 1) {
            throw invalid("%s rows of \"%s\" have %s. Give %s."
                    .formatted(
                            names.size(),
                            table.name(),
                            Json.write(fields(given, true)),
                            table.key().isEmpty() ? "more of the row's cells" : "the row's key"));
        }
        if (names.isEmpty() && !mayBeGone) {
            throw new ChestnutException(
                    ErrorCode.NOT_FOUND,
                    "\"%s\" has no row %s.".formatted(table.name(), Json.write(fields(given, true))));
        }
        return names.isEmpty() ? given : names.getFirst();
    }

    private boolean isGone(StoredDecision decision, NamedRows named) {
        return named.get(decision.row()).isEmpty()
                || (decision.other() != null && named.get(decision.other()).isEmpty())
                || (decision.input() != null
                        && fields(decision.input(), false).size()
                                < decision.input().size());
    }

    private Decision present(StoredDecision decision, boolean gone) {
        return new Decision(
                decision.id(),
                decision.input() == null ? null : fields(decision.input(), false),
                fields(decision.row(), true),
                decision.other() == null ? null : fields(decision.other(), true),
                decision.same(),
                decision.by(),
                Instant.EPOCH.plus(decision.at(), ChronoUnit.MICROS).toString(),
                gone);
    }

    /** By today's names, in the table's order. An input is shown as text, since it need not fit its field's type. */
    private Map<String, @Nullable Object> fields(Map<String, String> cells, boolean typed) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (Column column : table.columns()) {
            String text = cells.get(column.storage());
            if (text != null) {
                MemoryBudget.current().reserve(2 * Footprint.of(text));
                Object value = text.isEmpty() ? null : Values.parse(column.type(), text);
                fields.put(column.name(), !typed ? text : value == null ? null : Values.present(column.type(), value));
            }
        }
        return fields;
    }

    private static long microseconds(Instant instant) {
        return TimeUnit.MICROSECONDS.convert(Duration.between(Instant.EPOCH, instant));
    }

    private static ChestnutException invalid(String problem) {
        return new ChestnutException(ErrorCode.INVALID_REQUEST, problem);
    }
}
