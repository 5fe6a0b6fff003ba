package dev.chestnut.server.trustgraph;

import static java.util.stream.Collectors.toSet;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Config;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Schema;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.Schemas;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Lends the default workspace's schemas to the users of the older dialect, where config is global. The engine knows
 * only a tenant's own schemas, so each is copied on use. The copy follows the original until someone changes it.
 */
final class SharedSchemas {
    /** The config type that holds, for each borrowed schema, the definition that was copied. */
    static final String BORROWED = "chestnut-borrowed-schema";

    private final Schemas schemas;
    private final Config config;
    private final ReentrantLock copying = new ReentrantLock();

    SharedSchemas(Schemas schemas, Config config) {
        this.schemas = schemas;
        this.config = config;
    }

    /** A copy that its rows keep from following the original stays as it is, and can still be read. */
    void lendTo(Sender sender) {
        lend(sender, null);
    }

    /** Also fails if this schema's copy can't follow, since rows would replace each other by the wrong key. */
    void lendForWriting(Sender sender, String schema) {
        lend(sender, schema);
    }

    private void lend(Sender sender, @Nullable String written) {
        if (!sender.tenant().equals(sender.configTenant())) {
            copying.lock();
            try {
                copy(sender.configTenant(), sender.tenant(), written);
            } finally {
                copying.unlock();
            }
        }
    }

    private void copy(String lender, String borrower, @Nullable String written) {
        Set<String> offered = names(lender);
        Set<String> held = names(borrower);
        for (String name : offered) {
            String definition = schemas.definition(lender, name);
            if (!held.contains(name)
                    || (isBorrowed(borrower, name) && !definition.equals(schemas.definition(borrower, name)))) {
                try {
                    schemas.put(borrower, SchemaRequest.of(name, definition).withLenient(true));
                    config.put(borrower, BORROWED, name, definition);
                } catch (ChestnutException e) {
                    if (e.code() != ErrorCode.CONFLICT || name.equals(written)) {
                        throw e;
                    }
                }
            }
        }
        for (String name : held) {
            if (!offered.contains(name) && isBorrowed(borrower, name)) {
                schemas.undefine(borrower, name);
                config.delete(borrower, BORROWED, name);
            }
        }
    }

    private boolean isBorrowed(String tenant, String name) {
        return config.get(tenant, BORROWED, name)
                .filter(copied -> copied.equals(schemas.definition(tenant, name)))
                .isPresent();
    }

    private Set<String> names(String tenant) {
        return schemas.list(tenant).stream().map(Schema::name).collect(toSet());
    }
}
