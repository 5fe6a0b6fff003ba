package dev.chestnut.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import java.net.URLEncoder;

/** A path under {@code /v1}, and the tenant that it is asked for. */
record Route(String tenant, String path) {

    static Route of(String tenant, String resource) {
        return new Route(tenant, "/v1/" + resource);
    }

    /** For what belongs to no tenant in particular. */
    static Route of(String resource) {
        return of(Scope.DEFAULT_NAME, resource);
    }

    static Route of(Scope scope) {
        return of(scope.tenant(), "collections").named("collection", scope.collection());
    }

    Route then(String segment) {
        return new Route(tenant, path + "/" + segment);
    }

    /** Adds a name that a user chose. {@code kind} is what it names, for the message. */
    Route named(String kind, String name) {
        return then(escape(kind, name));
    }

    String pathAndQuery() {
        return path + "?tenant=" + escape("tenant", tenant);
    }

    private static String escape(String kind, String name) {
        if (name.isBlank()) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "A " + kind + " needs a name that is not blank.");
        }
        if (!UTF_8.newEncoder().canEncode(name)) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "A " + kind + "'s name holds half of a surrogate pair, which is not text.");
        }
        return URLEncoder.encode(name, UTF_8).replace("+", "%20").replace(".", "%2E");
    }
}
