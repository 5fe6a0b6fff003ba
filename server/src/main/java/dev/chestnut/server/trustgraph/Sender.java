package dev.chestnut.server.trustgraph;

import dev.chestnut.api.ApiKey;
import dev.chestnut.api.Scope;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Caller;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who sent a request, and the tenant that it names. Old clients always name one, so a key overrules it in silence. */
record Sender(
        Caller caller, @Nullable String workspace, @Nullable String user) {
    private static final String DEFAULT_USER = "trustgraph";

    /** {@code outerWorkspace} comes from a socket's envelope or URL. */
    static Sender of(Caller caller, @Nullable String outerWorkspace, Arguments request) {
        String workspace = Optional.ofNullable(outerWorkspace)
                .filter(name -> !name.isEmpty())
                .or(() -> name(request, "workspace"))
                .orElse(null);
        return new Sender(caller, workspace, name(request, "user").orElse(null));
    }

    /** Whose rows and collections the request is about. */
    String tenant() {
        boolean byUser = caller.key() == null && workspace == null;
        return byUser && user != null && !user.equals(DEFAULT_USER) ? user : configTenant();
    }

    /** Whose config the request sees. In the older dialect, all users share one. */
    String configTenant() {
        ApiKey key = caller.key();
        if (key != null) {
            return key.tenant();
        }
        return workspace != null ? workspace : Scope.DEFAULT_NAME;
    }

    Scope scope(Arguments request) {
        return new Scope(tenant(), name(request, "collection").orElse(Scope.DEFAULT_NAME));
    }

    /** TrustGraph's clients send empty text for a name that was not given. */
    static Optional<String> name(Arguments request, String key) {
        return request.optionalText(key).filter(name -> !name.isEmpty());
    }

    /** TrustGraph's gateway also takes a limit that is written as text. */
    static Optional<Integer> limit(Arguments request) {
        return request.optional("limit")
                .map(given -> request.convert(
                        "limit",
                        given instanceof String text && text.strip().matches("-?\\d{1,9}")
                                ? Integer.valueOf(text.strip())
                                : given,
                        Integer.class));
    }
}
