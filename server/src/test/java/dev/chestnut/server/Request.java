package dev.chestnut.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;

/** One HTTP request of a test. */
public final class Request {
    private final String method;
    private final HttpRequest.Builder builder;
    private BodyPublisher body = BodyPublishers.noBody();

    Request(String method, URI uri) {
        this.method = method;
        this.builder = HttpRequest.newBuilder(uri).timeout(ServerTest.PATIENCE);
    }

    @CanIgnoreReturnValue
    public Request header(String name, String value) {
        builder.header(name, value);
        return this;
    }

    @CanIgnoreReturnValue
    public Request key(String token) {
        return header("Authorization", "Bearer " + token);
    }

    @CanIgnoreReturnValue
    public Request body(String text) {
        return body(text.getBytes(UTF_8));
    }

    @CanIgnoreReturnValue
    public Request body(byte[] bytes) {
        body = BodyPublishers.ofByteArray(bytes);
        return this;
    }

    /** Sends the body without saying how long it is. */
    @CanIgnoreReturnValue
    public Request chunked() {
        body = BodyPublishers.fromPublisher(body);
        return this;
    }

    /** A form such as {@code curl -F file=@NAME -F options=JSON} sends. */
    @CanIgnoreReturnValue
    public Request upload(String name, String content, String options) {
        return header("Content-Type", "multipart/form-data; boundary=cut")
                .body("--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"" + name + "\"\r\n\r\n"
                        + content + "\r\n--cut\r\nContent-Disposition: form-data; name=\"options\"\r\n\r\n"
                        + ServerTest.json(options) + "\r\n--cut--\r\n");
    }

    @CanIgnoreReturnValue
    public Reply send() {
        HttpResponse<String> response = ServerTest.HTTP
                .sendAsync(builder.method(method, body).build(), BodyHandlers.ofString())
                .join();
        return new Reply(response.statusCode(), response.headers(), response.body());
    }
}
