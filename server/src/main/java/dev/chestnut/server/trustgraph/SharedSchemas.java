package dev.chestnut.server.trustgraph;

import static java.util.stream.Collectors.toSet;

import dev.chestnut.api.Config;
import dev.chestnut.api.Schema;
import dev.chestnut.api.Schemas;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;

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

    void lendTo(Sender sender) {
        if (!sender.tenant().equals(sender.configTenant())) {
            copying.lock();
            try {
                copy(sender.configTenant(), sender.tenant());
            } finally {
                copying.unlock();
            }
        }
    }

    private void copy(String lender, String borrower) {
        Set<String> offered = names(lender);
        Set<String> held = names(borrower);
        for (String name : offered) {
            String definition = schemas.definition(lender, name);
            if (!held.contains(name)
                    || (isBorrowed(borrower, name) && !definition.equals(schemas.definition(borrower, name)))) {
                schemas.put(borrower, name, definition);
                config.put(borrower, BORROWED, name, definition);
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
