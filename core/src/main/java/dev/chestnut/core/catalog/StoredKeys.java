package dev.chestnut.core.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.chestnut.api.ApiKey;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Keys;
import dev.chestnut.api.NewKey;
import dev.chestnut.core.schema.Names;
import dev.chestnut.core.spi.Catalog;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keys in the catalog. A token is 256 random bits, so a plain hash of it can't be searched backwards. */
public final class StoredKeys implements Keys {
    private static final String ENTRY = "all";
    private static final int TOKEN_BYTES = 32;
    private static final int ID_DIGITS = 12;

    private final JsonEntries<KeysRecord> entries;
    private volatile @Nullable Cached cached;

    static final class KeysRecord {
        final Map<String, ApiKey> byHash = new LinkedHashMap<>();
    }

    private record Cached(Catalog.Entry entry, Map<String, ApiKey> byHash) {}

    public StoredKeys(Catalog catalog) {
        this.entries = new JsonEntries<>(catalog, "keys", KeysRecord.class);
    }

    @Override
    public NewKey create(String tenant, String name, boolean readOnly) {
        Names.check("tenant", tenant);
        if (!name.isEmpty()) {
            Names.check("key", name);
        }
        byte[] secret = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(secret);
        String token = TOKEN_PREFIX + Base64.getUrlEncoder().withoutPadding().encodeToString(secret);
        String hash = hash(token);
        ApiKey key = new ApiKey(
                hash.substring(0, ID_DIGITS),
                tenant,
                name,
                readOnly,
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
        entries.update(ENTRY, keys -> keys.byHash.put(hash, key));
        return new NewKey(key, token);
    }

    @Override
    public List<ApiKey> list() {
        return List.copyOf(byHash().values());
    }

    @Override
    public void revoke(String id) {
        entries.update(ENTRY, keys -> {
            if (!keys.byHash.values().removeIf(key -> key.id().equals(id))) {
                throw new ChestnutException(
                        ErrorCode.NOT_FOUND, "No key has that id. \"chestnut keys list\" shows the ids.");
            }
        });
    }

    @Override
    public Optional<ApiKey> verify(String token) {
        return Optional.ofNullable(byHash().get(hash(token)));
    }

    @Override
    public boolean required() {
        return !byHash().isEmpty();
    }

    private Map<String, ApiKey> byHash() {
        Catalog.Entry entry = entries.entry(ENTRY);
        Cached known = cached;
        if (known == null || !known.entry().equals(entry)) {
            known = new Cached(entry, entries.parse(entry).byHash);
            cached = known;
        }
        return known.byHash();
    }

    private static String hash(String token) {
        return Hashing.sha256().hashString(token, UTF_8).toString();
    }
}
