package dev.chestnut.server.trustgraph;

import dev.chestnut.server.http.Caller;
import dev.chestnut.server.http.Gatekeeper;
import io.javalin.http.Context;
import java.util.Objects;

/** What a socket's client presented. It is checked anew for every message, so a revoked key stops at once. */
record Credentials(Gatekeeper gatekeeper, String token, boolean local) {

    static Credentials offeredIn(Context upgrade, Gatekeeper gatekeeper) {
        String token = Objects.requireNonNullElse(
                upgrade.queryParam("token"), Gatekeeper.bearerToken(upgrade.header("Authorization")));
        return new Credentials(gatekeeper, token, gatekeeper.isLocal(upgrade.req()));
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
