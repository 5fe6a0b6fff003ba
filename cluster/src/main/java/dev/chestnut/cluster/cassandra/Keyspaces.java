package dev.chestnut.cluster.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.spi.Catalog;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each tenant a keyspace of its own: the one that TrustGraph would use, unless that is taken. */
final class Keyspaces {
    private static final int HASH_DIGITS = 12;

    private final Ddl ddl;
    private final Catalog names;
    private final CassandraSettings settings;
    private final Map<String, String> ready = new ConcurrentHashMap<>();

    Keyspaces(Ddl ddl, Catalog names, CassandraSettings settings) {
        this.ddl = ddl;
        this.names = names;
        this.settings = settings;
    }

    /** The tenant's keyspace, made if need be. */
    String claim(String tenant) {
        String keyspace = ready.get(tenant);
        if (keyspace == null) {
            keyspace = recorded(tenant).orElseGet(() -> choose(tenant));
            ddl.ensure(keyspace, Ddl.TENANT);
            ready.put(tenant, keyspace);
        }
        return keyspace;
    }

    /** The keyspace that is the tenant's, or would become so, if it has TrustGraph's tables. This makes nothing. */
    Optional<String> withRows(String tenant) {
        String usual = usualName(tenant);
        return recorded(tenant)
                .or(() -> Optional.of(usual).filter(name -> isUsable(name) && names.get("keyspace/" + name) == null))
                .filter(keyspace -> ddl.columns(keyspace).keySet().containsAll(List.of("rows", "row_partitions")));
    }

    private Optional<String> recorded(String tenant) {
        return Optional.ofNullable(names.get(tenantKey(tenant))).map(Catalog.Entry::value);
    }

    private String choose(String tenant) {
        String name = usualName(tenant);
        if (!isUsable(name) || !putAbsent("keyspace/" + name, tenant).equals(tenant)) {
            String stem = name.startsWith("system") ? "r_" + name : name;
            String hash = Hashing.sha256().hashString(tenant, UTF_8).toString().substring(0, HASH_DIGITS);
            name = Ascii.truncate(stem, Ddl.LONGEST_NAME - HASH_DIGITS - 1, "") + "_" + hash;
            if (!putAbsent("keyspace/" + name, tenant).equals(tenant)) {
                throw new ChestnutException(
                        ErrorCode.CONFLICT,
                        "The keyspace %s belongs to another tenant than \"%s\". Use another name."
                                .formatted(name, tenant));
            }
        }
        return putAbsent(tenantKey(tenant), name);
    }

    private String usualName(String tenant) {
        String cleaned = tenant.replaceAll("[^A-Za-z0-9_]", "_").toLowerCase(Locale.ROOT);
        return settings.tenantPrefix() + (Character.isLetter(cleaned.charAt(0)) ? cleaned : "r_" + cleaned);
    }

    /** TrustGraph's older {@code rows} table has no {@code row_id}, and can't hold two rows with one value. */
    private boolean isUsable(String name) {
        if (name.length() > Ddl.LONGEST_NAME
                || name.equals("system")
                || name.startsWith("system_")
                || name.equals(settings.keyspace())) {
            return false;
        }
        Set<String> columns = ddl.columns(name).get("rows");
        return columns.isEmpty() || columns.containsAll(List.of("index_name", "row_id"));
    }

    private String putAbsent(String key, String value) {
        return requireNonNull(names.putAbsent(Map.of(key, value)).get(key));
    }

    private static String tenantKey(String tenant) {
        return "tenant/" + URLEncoder.encode(tenant, UTF_8);
    }
}
