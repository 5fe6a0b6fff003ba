package dev.chestnut.core.decision;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.catalog.StoredChoices;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each table's decisions among its choices in the catalog, so they go when it does. Safe for many threads.
 *
 * <p>They lie in up to 128 shards, and all those about one input are in one. A head entry names the shards, each with a
 * token that is changed after the shard is. So a read of a table without decisions costs one missing key, a search reads
 * one shard for each field, and no process parses a shard twice.
 */
public final class DecisionStore {
    private static final String HEAD = "head";
    private static final long CACHED_CHARACTERS =
            Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 64);

    /** @param shapes each set of fields that some input has */
    record Head(Map<String, String> tokens, Set<Set<String>> shapes) {
        static final Head EMPTY = new Head(Map.of(), Set.of());
    }

    record Entries(List<StoredDecision> decisions) {}

    /** Its decisions by {@link DecisionKeys#bucket}. Those about two rows are under the empty text. */
    record Shard(ImmutableListMultimap<String, StoredDecision> byBucket, int characters) {}

    private final Catalog catalog;
    private final Cache<String, Shard> byToken = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(CACHED_CHARACTERS)
            .<String, Shard>weigher((token, shard) -> shard.characters())
            .softValues()
            .build();

    public DecisionStore(Catalog catalog) {
        this.catalog = catalog;
    }

    /** A table's decisions, with every one that had been stored by now. */
    public TableDecisions of(Table table) {
        Head head = table.id().exists() ? head(catalog.get(key(table.id(), HEAD))) : Head.EMPTY;
        return new TableDecisions(
                table, head, name -> shard(table.id(), name, head.tokens().get(name)));
    }

    private Shard shard(TableId table, String name, @Nullable String token) {
        if (token == null) {
            return new Shard(ImmutableListMultimap.of(), 0);
        }
        Shard shard = byToken.getIfPresent(token);
        if (shard == null) {
            Catalog.Entry entry = catalog.get(key(table, name));
            shard = new Shard(
                    Multimaps.index(
                            decisions(entry), each -> each.input() == null ? "" : DecisionKeys.bucket(each.input())),
                    entry == null ? 0 : entry.value().length());
            byToken.put(token, shard);
        }
        return shard;
    }

    /**
     * Changes some shards, each of them atomically.
     *
     * @param change is given a shard's name and its decisions by id, and runs again if another change comes first
     */
    void update(
            TableId table,
            Collection<String> shards,
            Set<Set<String>> shapes,
            BiConsumer<String, Map<String, StoredDecision>> change) {
        if (shards.isEmpty()) {
            return;
        }
        for (String name : shards) {
            replace(key(table, name), entry -> {
                Map<String, StoredDecision> byId = new LinkedHashMap<>();
                decisions(entry).forEach(decision -> byId.put(decision.id(), decision));
                change.accept(name, byId);
                return new Entries(List.copyOf(byId.values()));
            });
        }
        replace(key(table, HEAD), entry -> {
            Head before = head(entry);
            Head after = new Head(new TreeMap<>(before.tokens()), new LinkedHashSet<>(before.shapes()));
            shards.forEach(name -> after.tokens().put(name, UUID.randomUUID().toString()));
            after.shapes().addAll(shapes);
            return after;
        });
    }

    private void replace(String key, Function<Catalog.@Nullable Entry, Record> change) {
        Catalog.Entry entry;
        do {
            entry = catalog.get(key);
        } while (!catalog.put(key, entry == null ? 0 : entry.version(), Json.write(change.apply(entry))));
    }

    private static Head head(Catalog.@Nullable Entry entry) {
        return entry == null ? Head.EMPTY : parse(entry, Head.class);
    }

    private static List<StoredDecision> decisions(Catalog.@Nullable Entry entry) {
        return entry == null ? List.of() : parse(entry, Entries.class).decisions();
    }

    private static <T> T parse(Catalog.Entry entry, Class<T> type) {
        try {
            return Json.MAPPER.readValue(entry.value(), type);
        } catch (JsonProcessingException e) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE, "The catalog is damaged. Restore the data from a backup.", e);
        }
    }

    private static String key(TableId table, String name) {
        return StoredChoices.folder(table) + "/decisions/" + name;
    }
}
