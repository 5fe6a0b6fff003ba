package dev.chestnut.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import java.net.URLEncoder;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path, and its query, which under {@code /v1} names the tenant. */
record Route(String path, String query) {
    /** What a server, or a proxy before it, may refuse or resolve in a path however it is escaped. */
    private static final Pattern UNFIT_FOR_A_PATH = Pattern.compile("[/\\\\\\p{Cntrl}]|^\\.\\.?$");

    static final Route HEALTH = new Route("/health", "");

    static Route of(String tenant, String resource) {
        return new Route("/v1/" + resource, "tenant=" + escape("tenant", tenant));
    }

    /** For what belongs to no tenant in particular. */
    static Route of(String resource) {
        return of(Scope.DEFAULT_NAME, resource);
    }

    static Route of(Scope scope) {
        return of(scope.tenant(), "collections").named("collection", scope.collection());
    }

    Route then(String segment) {
        return new Route(path + "/" + segment, query);
    }

    /** Adds a name that a user chose. {@code parameter} is what the server calls that part of the path. */
    Route named(String parameter, String name) {
        String escaped = escape(parameter, name);
        return UNFIT_FOR_A_PATH.matcher(name).find()
                ? new Route(path + "/-", query + "&" + parameter + "=" + escaped)
                : then(escaped);
    }

    /** Adds the precondition of a deletion, unless there is none. */
    Route limitedTo(long maxRows) {
        return maxRows == Long.MAX_VALUE ? this : with("max_rows", maxRows);
    }

    Route with(String parameter, @Nullable Object value) {
        return value == null
                ? this
                : new Route(path, query + "&" + parameter + "=" + URLEncoder.encode(value.toString(), UTF_8));
    }

    String pathAndQuery() {
        return path + "?" + query;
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
        return URLEncoder.encode(name, UTF_8).replace("+", "%20");
    }
}
