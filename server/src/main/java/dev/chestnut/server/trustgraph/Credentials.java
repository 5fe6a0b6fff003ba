package dev.chestnut.server.trustgraph;

import dev.chestnut.server.http.Caller;
import dev.chestnut.server.http.Gatekeeper;
import io.javalin.http.Context;
import io.javalin.websocket.WsContext;
import java.util.Objects;

/** What a socket's client presented. It is checked anew for every message, so a revoked key stops at once. */
record Credentials(Gatekeeper gatekeeper, String token, boolean local) {
    private static final String ATTRIBUTE = Credentials.class.getName();

    /** Reads an upgrade request, and leaves the result for {@link #of}. */
    static Credentials offeredIn(Context upgrade, Gatekeeper gatekeeper) {
        String token = Objects.requireNonNullElse(
                upgrade.queryParam("token"), Gatekeeper.bearerToken(upgrade.header("Authorization")));
        Credentials credentials = new Credentials(gatekeeper, token, Gatekeeper.isLocal(upgrade.req()));
        upgrade.attribute(ATTRIBUTE, credentials);
        return credentials;
    }

    static Credentials of(WsContext socket) {
        return Objects.requireNonNull(socket.attribute(ATTRIBUTE));
    }

    Credentials withToken(String other) {
        return new Credentials(gatekeeper, other, local);
    }

    Caller identify() {
        return gatekeeper.identify(token, local);
    }

    @Override
    public String toString() {
        return "Credentials";
    }
}
