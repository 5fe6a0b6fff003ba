package dev.chestnut.fuzz;

import static dev.chestnut.fuzz.Oracles.expect;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import com.google.common.reflect.Reflection;
import dev.chestnut.api.Chestnut;
import dev.chestnut.cluster.pulsar.PulsarMessages;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpTester;

/**
 * Where a message goes, and then its body. That is {@code socket}, {@code import}, {@code pulsar} and its properties,
 * or a method and a path. The body of an {@code UPLOAD} is a line of options and then a file.
 */
public final class WireTarget {
    private static final Pattern REQUEST = Pattern.compile("(GET|POST|PUT|DELETE|UPLOAD) /[!-~]*");

    private static volatile Chestnut store = Stores.filled();
    private static final LocalServer SERVER = new LocalServer(current(Chestnut.class, () -> store));

    private WireTarget() {}

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        Lines lines = Lines.of(input);
        String to = lines.first();
        boolean refused = false;
        try {
            if (to.equals("socket")) {
                refused = isError(SERVER.sockets().request(lines.rest()));
            } else if (to.equals("import")) {
                SERVER.sockets().importRows(lines.text());
            } else if (to.startsWith("pulsar")) {
                PulsarMessages.check(store, to, lines.rest());
            } else {
                refused = !REQUEST.matcher(to).matches() || isRefused(send(to, lines.rest()));
            }
            SERVER.expectNoFault();
        } finally {
            if (!refused) {
                // So that a finding never depends on the inputs before it.
                store.close();
                store = Stores.filled();
            }
        }
    }

    private static HttpTester.Response send(String request, byte[] body) throws Exception {
        if (!request.startsWith("UPLOAD")) {
            return SERVER.send(request, "application/json", body);
        }
        Lines parts = Lines.of(body);
        String upload = """
                --part\r
                Content-Disposition: form-data; name="options"\r
                \r
                %s\r
                --part\r
                Content-Disposition: form-data; name="file"; filename="t"\r
                \r
                %s\r
                --part--\r
                """.formatted(parts.first(), parts.text());
        return SERVER.send(
                request.replaceFirst("UPLOAD", "POST"), "multipart/form-data; boundary=part", upload.getBytes(UTF_8));
    }

    private static boolean isRefused(HttpTester.Response reply) throws IOException {
        SERVER.expectNoFault();
        expect(reply != null && reply.getStatus() < 500, "The server failed", reply);
        boolean isJson = String.valueOf(reply.get("Content-Type")).startsWith("application/json");
        return (isJson && isError(reply.getContent())) || reply.getStatus() >= 400;
    }

    private static boolean isError(String reply) throws IOException {
        JsonNode error = Json.MAPPER.readTree(reply).path("error");
        // An error with a number for its code is JSON-RPC's, in the words of the MCP library.
        if (error.path("code").isTextual()) {
            SERVER.expectNoFault();
            expect(
                    Oracles.isClear(
                            error.path("code").asText(), error.path("message").asText()),
                    "Unclear",
                    error);
        }
        return error.isObject();
    }

    /** Stands for the store of the moment, or a part of it, since a server takes too long to start for each input. */
    private static <T> T current(Class<T> type, Supplier<?> target) {
        return Reflection.newProxy(type, (proxy, method, arguments) -> {
            Supplier<Object> call = () -> {
                try {
                    return method.invoke(target.get(), arguments);
                } catch (InvocationTargetException e) {
                    Throwables.throwIfUnchecked(e.getCause());
                    throw new AssertionError(e);
                } catch (IllegalAccessException e) {
                    throw new LinkageError(method.toString(), e);
                }
            };
            Class<?> part = method.getReturnType();
            boolean isPart = part.isInterface() && part.getPackage().equals(Chestnut.class.getPackage());
            return isPart ? current(part, call) : call.get();
        });
    }
}
