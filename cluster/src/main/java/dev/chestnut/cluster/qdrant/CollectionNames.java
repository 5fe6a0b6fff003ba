package dev.chestnut.cluster.qdrant;

import static java.util.Objects.requireNonNull;

import dev.chestnut.core.spi.Catalog;
import java.util.Map;
import java.util.Optional;

/** The catalog's record of each owner's collection, and of who holds each usual name. */
final class CollectionNames {
    private static final String NOBODY = "";

    record Named(String name, int dimension) {
        static Named parse(String text) {
            int space = text.indexOf(' ');
            return new Named(text.substring(0, space), Integer.parseInt(text.substring(space + 1)));
        }

        private String format() {
            return name + " " + dimension;
        }
    }

    private final Catalog catalog;

    CollectionNames(Catalog catalog) {
        this.catalog = catalog;
    }

    Optional<Named> find(CollectionOwner owner) {
        return Optional.ofNullable(catalog.get(recordKey(owner))).map(entry -> Named.parse(entry.value()));
    }

    /** Gives the owner its usual name if that is free, and otherwise its spare one. Of two that race, the first stands. */
    Named choose(CollectionOwner owner, int dimension, boolean usualNameExists) {
        String usual = owner.usualName(dimension);
        boolean claimed = !usualNameExists && claim(usual, owner);
        Named wanted = new Named(claimed ? usual : owner.spareName(dimension), dimension);
        String key = recordKey(owner);
        Named chosen = Named.parse(
                requireNonNull(catalog.putAbsent(Map.of(key, wanted.format())).get(key)));
        if (claimed && !chosen.equals(wanted)) {
            release(usual, owner);
        }
        return chosen;
    }

    boolean isAnothers(String name, CollectionOwner owner) {
        Catalog.Entry holder = catalog.get(holderKey(name));
        return holder != null
                && !holder.value().equals(NOBODY)
                && !holder.value().equals(owner.alias());
    }

    /**
     * Removes the owner's record before freeing its name. A crash in between then leaves a name unused, and never
     * shared by two owners.
     */
    void forget(CollectionOwner owner, String name) {
        catalog.removeAll(folder(owner));
        release(name, owner);
    }

    private boolean claim(String name, CollectionOwner owner) {
        while (true) {
            Catalog.Entry holder = catalog.get(holderKey(name));
            if (holder != null && !holder.value().equals(NOBODY)) {
                return holder.value().equals(owner.alias());
            }
            if (catalog.put(holderKey(name), holder == null ? 0 : holder.version(), owner.alias())) {
                return true;
            }
        }
    }

    /** The entry is blanked and not removed, because only a put can be made conditional on who holds the name. */
    private void release(String name, CollectionOwner owner) {
        Catalog.Entry holder = catalog.get(holderKey(name));
        if (holder != null && holder.value().equals(owner.alias())) {
            catalog.put(holderKey(name), holder.version(), NOBODY);
        }
    }

    private static String folder(CollectionOwner owner) {
        return "alias/" + owner.alias() + "/";
    }

    private static String recordKey(CollectionOwner owner) {
        return folder(owner) + "collection";
    }

    private static String holderKey(String name) {
        return "collection/" + name + "/holder";
    }
}
