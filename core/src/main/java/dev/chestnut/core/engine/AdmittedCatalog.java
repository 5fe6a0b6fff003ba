package dev.chestnut.core.engine;

import dev.chestnut.core.spi.Catalog;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The catalog for those who use nothing else, such as keys: each use is a call of its own. */
public record AdmittedCatalog(Catalog catalog, Calls calls) implements Catalog {

    @Override
    public @Nullable Entry get(String key) {
        return calls.read(() -> Optional.ofNullable(catalog.get(key))).orElse(null);
    }

    @Override
    public List<String> keys(String prefix) {
        return calls.read(() -> catalog.keys(prefix));
    }

    @Override
    public boolean put(String key, long expectedVersion, String value) {
        return calls.write(() -> catalog.put(key, expectedVersion, value));
    }

    @Override
    public Map<String, String> putAbsent(Map<String, String> entries) {
        return calls.write(() -> catalog.putAbsent(entries));
    }

    @Override
    public void removeAll(String prefix) {
        calls.write(() -> {
            catalog.removeAll(prefix);
            return true;
        });
    }
}
