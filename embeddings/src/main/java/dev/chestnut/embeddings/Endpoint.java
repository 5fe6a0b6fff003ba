package dev.chestnut.embeddings;

import com.google.common.base.CharMatcher;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A model's URL, such as {@code http://localhost:11434/v1#all-minilm}.
 *
 * @param uri where requests go
 * @param model what the server calls the model; null for a server that has only one
 */
record Endpoint(URI uri, @Nullable String model) {
    private static final Pattern SCHEME = Pattern.compile("https?://", Pattern.CASE_INSENSITIVE);
    private static final Pattern HARMLESS_QUERY = Pattern.compile("api-version=[\\w.-]+");

    static boolean isUrl(String name) {
        return SCHEME.matcher(name).lookingAt();
    }

    /** No refusal quotes the URL, as it may hold a key. */
    static Endpoint parse(String url) {
        URI given;
        try {
            given = new URI(url).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw refusal("is malformed (" + e.getReason() + ")");
        }
        if (given.getHost() == null) {
            throw refusal("has no host");
        }
        String query = given.getRawQuery();
        if (given.getRawUserInfo() != null
                || (query != null && !HARMLESS_QUERY.matcher(query).matches())) {
            throw refusal("is stored with the table, so it may hold no password or query");
        }
        String path = CharMatcher.is('/').trimTrailingFrom(given.getRawPath());
        if (!path.endsWith("/embeddings")) {
            path = (path.isEmpty() ? "/v1" : path) + "/embeddings";
        }
        String origin = (given.getScheme() + "://" + given.getRawAuthority()).toLowerCase(Locale.ROOT);
        String model = given.getRawFragment();
        return new Endpoint(
                URI.create(origin + path + (query == null ? "" : "?" + query)),
                model == null || model.isEmpty() ? null : model);
    }

    /** The same for every way of writing this URL. */
    String name() {
        return model == null ? uri.toString() : uri + "#" + model;
    }

    private static ChestnutException refusal(String fault) {
        return new ChestnutException(
                ErrorCode.INVALID_REQUEST,
                "The model's URL %s. Write it as https://host/v1#model-name, and put any key in %s."
                        .formatted(fault, Environment.KEY_VARIABLE));
    }
}
