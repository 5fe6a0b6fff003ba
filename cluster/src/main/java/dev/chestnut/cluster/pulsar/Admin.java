package dev.chestnut.cluster.pulsar;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import dev.chestnut.cluster.tls.TrustedCertificates;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;

/** Makes the tenant and namespaces of a new Pulsar, over its admin API. */
final class Admin {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final PulsarSettings settings;
    private final URI url;

    Admin(PulsarSettings settings, URI url) {
        this.settings = settings;
        this.url = url;
    }

    void createNamespaces() {
        try (HttpClient http = HttpClient.newBuilder()
                .sslContext(TrustedCertificates.of(settings.trustedCertificates()))
                .followRedirects(HttpClient.Redirect.NORMAL)
                .version(HttpClient.Version.HTTP_1_1)
                .build()) {
            String clusters = send(http, request("clusters").GET());
            send(http, put("tenants/" + settings.tenant(), "{\"allowedClusters\": " + clusters + "}"));
            for (String namespace : Arrays.stream(TopicKind.values())
                    .map(TopicKind::namespace)
                    .distinct()
                    .toList()) {
                send(http, put("namespaces/" + settings.tenant() + "/" + namespace, "{}"));
            }
        } catch (IOException e) {
            throw failure(Objects.requireNonNullElse(e.getMessage(), "nothing answers there"), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("the request was interrupted", e);
        }
    }

    private HttpRequest.Builder put(String path, String json) {
        return request(path).header("Content-Type", "application/json").PUT(HttpRequest.BodyPublishers.ofString(json));
    }

    private HttpRequest.Builder request(String path) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(url.resolve("/admin/v2/" + path)).timeout(TIMEOUT);
        return settings.token() == null ? request : request.header("Authorization", "Bearer " + settings.token());
    }

    @CanIgnoreReturnValue
    private String send(HttpClient http, HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() >= HttpURLConnection.HTTP_MULT_CHOICE
                && response.statusCode() != HttpURLConnection.HTTP_CONFLICT) {
            throw new IOException("it answered " + response.statusCode());
        }
        return response.body();
    }

    private ChestnutException failure(String reason, Exception cause) {
        return new ChestnutException(
                ErrorCode.UNAVAILABLE,
                "Cannot make the namespaces of the Pulsar tenant \"%s\" at %s: %s. Check %s."
                        .formatted(settings.tenant(), url, reason, Option.PULSAR_ADMIN_URL),
                cause);
    }
}
