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
record Endpoint(URI uri, @Nullable String model, Api api) {
    private static final Pattern SCHEME = Pattern.compile("https?://", Pattern.CASE_INSENSITIVE);
    private static final Pattern HARMLESS_QUERY = Pattern.compile("api-version=[\\w.-]+");

    /** Each has a key of its own, since the two may be different people's servers. */
    enum Api {
        EMBEDDINGS("/embeddings", "CHESTNUT_MODEL_KEY", "is stored with the table"),
        CHAT("/chat/completions", "CHESTNUT_LANGUAGE_MODEL_KEY", "is shown in messages");

        private final String path;
        private final String keyVariable;
        private final String exposure;

        Api(String path, String keyVariable, String exposure) {
            this.path = path;
            this.keyVariable = keyVariable;
            this.exposure = exposure;
        }

        String keyVariable() {
            return keyVariable;
        }
    }

    static boolean isUrl(String name) {
        return SCHEME.matcher(name).lookingAt();
    }

    static Endpoint parse(String url) {
        return parse(url, Api.EMBEDDINGS);
    }

    /** No refusal quotes the URL, as it may hold a key. */
    static Endpoint parse(String url, Api api) {
        if (!isUrl(url)) {
            throw refusal(api, "must start with http:// or https://");
        }
        URI given;
        try {
            given = new URI(url).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw refusal(api, "is malformed (" + e.getReason() + ")");
        }
        if (given.getHost() == null) {
            throw refusal(api, "has no host");
        }
        String query = given.getRawQuery();
        if (given.getRawUserInfo() != null
                || (query != null && !HARMLESS_QUERY.matcher(query).matches())) {
            throw refusal(api, api.exposure + ", so it may hold no password or query");
        }
        String path = CharMatcher.is('/').trimTrailingFrom(given.getRawPath());
        if (!path.endsWith(api.path)) {
            path = (path.isEmpty() ? "/v1" : path) + api.path;
        }
        String origin = (given.getScheme() + "://" + given.getRawAuthority()).toLowerCase(Locale.ROOT);
        String model = given.getRawFragment();
        return new Endpoint(
                URI.create(origin + path + (query == null ? "" : "?" + query)),
                model == null || model.isEmpty() ? null : model,
                api);
    }

    /** The same for every way of writing this URL. */
    String name() {
        return model == null ? uri.toString() : uri + "#" + model;
    }

    private static ChestnutException refusal(Api api, String fault) {
        return new ChestnutException(
                ErrorCode.INVALID_REQUEST,
                "The model's URL %s. Write it as https://host/v1#model-name, and put any key in %s."
                        .formatted(fault, api.keyVariable));
    }
}
