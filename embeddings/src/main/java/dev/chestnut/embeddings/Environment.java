package dev.chestnut.embeddings;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The environment variables that this module reads, and the connections that follow from them.
 *
 * @param readTimeout how long a server may stay silent once connected
 * @param firstPause how long to wait before a failed request is first sent again
 */
record Environment(Map<String, String> variables, Duration readTimeout, Duration firstPause) {
    static final String HUB_TOKEN_VARIABLE = "HF_TOKEN";

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

    Environment(Map<String, String> variables) {
        this(variables, Duration.ofSeconds(60));
    }

    Environment(Map<String, String> variables, Duration readTimeout) {
        this(variables, readTimeout, Duration.ofMillis(250));
    }

    Optional<String> hubToken() {
        return get(HUB_TOKEN_VARIABLE);
    }

    Path cacheFolder() {
        return get("XDG_CACHE_HOME")
                .map(Path::of)
                .filter(Path::isAbsolute)
                .orElseGet(() -> Path.of(get("HOME").orElse(System.getProperty("user.home")), ".cache"))
                .resolve("chestnut");
    }

    String hubEndpoint() {
        return CharMatcher.is('/').trimTrailingFrom(get("HF_ENDPOINT").orElse("https://huggingface.co"));
    }

    boolean hubIsOffline() {
        return get("HF_HUB_OFFLINE")
                .filter(value -> Set.of("1", "true", "yes", "on").contains(value.toLowerCase(Locale.ROOT)))
                .isPresent();
    }

    Optional<String> key(Endpoint.Api api) {
        return get(api.keyVariable());
    }

    /** A connection that times out, follows no redirect by itself, and goes through the proxy if one is set. */
    HttpURLConnection connect(URI uri) throws IOException {
        if (!Endpoint.isUrl(uri.toString()) || uri.getHost() == null) {
            throw new IOException("not an http or https address");
        }
        Optional<Proxy> proxy = proxyFor(uri);
        URLConnection opened = proxy.isPresent()
                ? uri.toURL().openConnection(proxy.get())
                : uri.toURL().openConnection();
        HttpURLConnection connection = (HttpURLConnection) opened;
        connection.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
        connection.setReadTimeout((int) readTimeout.toMillis());
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("User-Agent", "chestnut");
        connection.setRequestProperty("Accept", "*/*");
        return connection;
    }

    private Optional<Proxy> proxyFor(URI uri) {
        String host = uri.getHost().toLowerCase(Locale.ROOT);
        boolean exempt = LOOPBACK.contains(host)
                || Splitter.on(',')
                        .trimResults(CharMatcher.anyOf(" ."))
                        .splitToStream(inEitherCase("no_proxy").orElse("").toLowerCase(Locale.ROOT))
                        .anyMatch(domain -> domain.equals("*") || host.equals(domain) || host.endsWith("." + domain));
        return inEitherCase(uri.getScheme() + "_proxy")
                .filter(address -> !exempt)
                .map(address -> URI.create(address.contains("://") ? address : "http://" + address))
                .map(proxy -> new InetSocketAddress(proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort()))
                .map(address -> new Proxy(Proxy.Type.HTTP, address));
    }

    private Optional<String> inEitherCase(String name) {
        return get(name.toLowerCase(Locale.ROOT)).or(() -> get(name.toUpperCase(Locale.ROOT)));
    }

    private Optional<String> get(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }
}
