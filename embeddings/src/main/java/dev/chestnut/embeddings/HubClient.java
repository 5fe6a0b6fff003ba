package dev.chestnut.embeddings;

import com.google.common.net.UrlEscapers;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sends single requests for a model's files to the hub. */
final class HubClient {
    private static final int MAX_REDIRECTS = 5;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final Environment environment;

    /** @param commit the version of the model that the hub answered from, if it said */
    record Reply(HttpURLConnection http, @Nullable String commit) implements AutoCloseable {
        @Override
        public void close() {
            http.disconnect();
        }
    }

    HubClient(Environment environment) {
        this.environment = environment;
    }

    /** Asks for a file from a byte onwards. Throws if the model is gated. */
    Reply get(String model, String file, long from) throws IOException {
        Optional<String> token = environment.hubToken();
        if (token.filter(text -> !text.matches("\\p{Graph}+")).isPresent()) {
            throw Unavailable.because(
                    model, Environment.HUB_TOKEN_VARIABLE + " holds a space or another character that no token has");
        }
        URI uri = URI.create(environment.hubEndpoint() + "/" + model + "/resolve/main/"
                + UrlEscapers.urlFragmentEscaper().escape(file).replace("?", "%3F"));
        Reply reply = follow(uri, from, token);
        if (token.isPresent() && reply.http().getResponseCode() == HttpURLConnection.HTTP_UNAUTHORIZED) {
            // A token that has expired must not keep a public model from loading.
            reply.close();
            reply = follow(uri, from, Optional.empty());
        }
        if ("GatedRepo".equals(reply.http().getHeaderField("X-Error-Code"))) {
            reply.close();
            throw Unavailable.because(
                    model,
                    "it is gated%s. Accept its terms at %s/%s, and put a token of that account in %s"
                            .formatted(
                                    token.isPresent() ? ", and the token gives no access to it" : "",
                                    host(),
                                    model,
                                    Environment.HUB_TOKEN_VARIABLE));
        }
        return reply;
    }

    /** The hub's address, without any password. */
    String host() {
        return environment.hubEndpoint().replaceFirst("^\\w+://([^/]*@)?", "");
    }

    private Reply follow(URI first, long from, Optional<String> token) throws IOException {
        URI uri = first;
        String commit = null;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            HttpURLConnection reply = environment.connect(uri);
            // Large files are served by other hosts, which must not see the token.
            if (token.isPresent() && isSameOrigin(first, uri)) {
                reply.setRequestProperty("Authorization", "Bearer " + token.get());
            }
            if (from > 0) {
                reply.setRequestProperty("Range", "bytes=" + from + "-");
            }
            int status = reply.getResponseCode();
            commit = commit != null ? commit : reply.getHeaderField("X-Repo-Commit");
            if (!REDIRECTS.contains(status) || reply.getHeaderField("Location") == null) {
                return new Reply(reply, commit);
            }
            URI next = uri.resolve(reply.getHeaderField("Location"));
            reply.disconnect();
            if ("https".equals(uri.getScheme()) && !"https".equals(next.getScheme())) {
                throw new IOException("a redirect away from HTTPS");
            }
            uri = next;
        }
        throw new IOException("too many redirects");
    }

    private static boolean isSameOrigin(URI a, URI b) {
        return Objects.equals(a.getScheme(), b.getScheme()) && Objects.equals(a.getRawAuthority(), b.getRawAuthority());
    }
}
