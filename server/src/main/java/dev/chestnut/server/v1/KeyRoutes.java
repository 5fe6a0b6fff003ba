package dev.chestnut.server.v1;

import static io.javalin.http.HandlerType.DELETE;
import static io.javalin.http.HandlerType.GET;
import static io.javalin.http.HandlerType.POST;

import dev.chestnut.api.ApiKey;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Keys;
import dev.chestnut.api.NewKey;
import dev.chestnut.api.Option;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Call;
import dev.chestnut.server.http.Caller;
import dev.chestnut.server.http.Gatekeeper;
import dev.chestnut.server.http.Json;
import dev.chestnut.server.http.Routes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Keys. A read-write key lists and revokes those of its tenant. It makes none, so revoking it ends its holder's access. */
final class KeyRoutes {
    private final Keys keys;
    private final Gatekeeper gatekeeper;
    private final ReentrantLock revoking = new ReentrantLock();

    record Session(
            String tenant,
            boolean readOnly,
            boolean keysRequired,
            @Nullable ApiKey key) {}

    KeyRoutes(Keys keys, Gatekeeper gatekeeper) {
        this.keys = keys;
        this.gatekeeper = gatekeeper;
    }

    void addTo(Routes routes) {
        routes.forReaders(GET, "/v1/session", this::session);
        routes.forWriters(GET, "/v1/keys", call -> call.reply(Map.of("keys", visibleTo(call.caller()))));
        routes.forWriters(POST, "/v1/keys", this::create);
        routes.forWriters(DELETE, "/v1/keys/{id}", this::revoke);
    }

    private void session(Call call) throws IOException {
        Caller caller = call.caller();
        call.reply(new Session(call.tenant(), caller.readOnly(), !gatekeeper.isOpen(), caller.key()));
    }

    private void create(Call call) throws IOException {
        if (call.caller().key() != null) {
            throw new ChestnutException(
                    ErrorCode.FORBIDDEN,
                    "A key can't make keys. Run \"chestnut keys create\" on the server's data folder, without "
                            + Option.URL + ".");
        }
        Arguments body = call.arguments();
        String name = body.optionalText("name").orElse("");
        boolean readOnly = body.optional("read_only", Boolean.class).orElse(false);
        body.refuseOthers();
        NewKey created = keys.create(call.tenant(), name, readOnly);
        call.context().status(201);
        call.reply(created);
    }

    private void revoke(Call call) {
        String id = call.path("id");
        revoking.lock();
        try {
            if (call.caller().key() != null) {
                requireRevocable(id, call.caller());
            }
            keys.revoke(id);
        } finally {
            revoking.unlock();
        }
        call.replyWithNothing();
    }

    private void requireRevocable(String id, Caller caller) {
        if (visibleTo(caller).stream().noneMatch(key -> key.id().equals(id))) {
            throw new ChestnutException(
                    ErrorCode.NOT_FOUND, "This tenant has no key with the id " + Json.text(id) + ".");
        }
        if (keys.list().size() == 1) {
            throw new ChestnutException(
                    ErrorCode.FORBIDDEN,
                    "This is the last key, and without it the server would next start open to every local caller."
                            + " Run \"chestnut keys revoke\" on the server's data folder, without " + Option.URL + ".");
        }
    }

    private List<ApiKey> visibleTo(Caller caller) {
        ApiKey own = caller.key();
        return keys.list().stream()
                .filter(key -> own == null || key.tenant().equals(own.tenant()))
                .toList();
    }
}
