package dev.chestnut.core.catalog;

import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Remembers when each file or message without a key first reached a generation, so that its rows keep their place. */
public final class LoadOrder {
    private final Catalog catalog;

    public LoadOrder(Catalog catalog) {
        this.catalog = catalog;
    }

    /** The ordinal that each digest was first given. New ones take theirs from {@code clock}, in order. */
    public Map<String, Long> ordinals(Table table, List<String> digests, LongSupplier clock) {
        String prefix = prefix(table.id(), table.generation());
        Map<String, String> proposed = new HashMap<>();
        digests.forEach(digest -> proposed.put(prefix + digest, Long.toString(clock.getAsLong())));
        Map<String, Long> ordinals = new HashMap<>();
        catalog.putAbsent(proposed)
                .forEach((key, ordinal) -> ordinals.put(key.substring(prefix.length()), Long.parseLong(ordinal)));
        return ordinals;
    }

    /** The ordinal of a digest, or null if it never reached the generation. */
    public @Nullable Long ordinal(Table table, String digest) {
        Catalog.Entry entry = catalog.get(prefix(table.id(), table.generation()) + digest);
        return entry == null ? null : Long.valueOf(entry.value());
    }

    public void forget(TableId table, int generation) {
        catalog.removeAll(prefix(table, generation));
    }

    private static String prefix(TableId table, int generation) {
        return "load/" + table.uid() + "/" + generation + "/";
    }
}
