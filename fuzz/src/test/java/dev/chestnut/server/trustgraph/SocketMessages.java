package dev.chestnut.server.trustgraph;

import static dev.chestnut.fuzz.Oracles.expectEqual;

import com.google.common.reflect.Reflection;
import dev.chestnut.api.Chestnut;
import dev.chestnut.server.http.Admission;
import dev.chestnut.server.http.Caller;
import dev.chestnut.server.http.Failures;
import dev.chestnut.server.http.Gatekeeper;
import dev.chestnut.server.http.Notices;
import dev.chestnut.server.http.ServerLimits;
import dev.chestnut.server.http.Spool;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.UpgradeRequest;

/** Hands messages to what stands behind the gateway's WebSockets. */
public record SocketMessages(
        Chestnut chestnut, Gatekeeper gatekeeper, Admission admission, Failures failures, Notices notices) {

    public void importRows(String text) {
        ImportMessage message = ImportMessage.parse(text, new Caller(null), null);
        int done = new Importer(chestnut, schemas(), failures, notices).store(List.of(message), true);
        expectEqual(done, 1, "A message is dealt with");
    }

    /** Waits for the reply, so a message that gets none is found as one that takes too long. */
    public String request(byte[] bytes) throws IOException {
        CompletableFuture<String> reply = new CompletableFuture<>();
        MultiplexedSocket socket = new MultiplexedSocket(
                session(reply),
                new Credentials(gatekeeper, gatekeeper.ownerToken(), true),
                new Services(chestnut, schemas()),
                admission,
                failures,
                ServerLimits.DEFAULTS,
                chestnut);
        try (Spool message = new Spool()) {
            message.write(bytes);
            socket.onMessage(message);
        }
        return reply.join();
    }

    private SharedSchemas schemas() {
        return new SharedSchemas(chestnut.schemas(), chestnut.config());
    }

    private static Session session(CompletableFuture<String> reply) {
        StringBuilder text = new StringBuilder();
        return Reflection.newProxy(Session.class, (session, method, arguments) -> {
            if (method.getName().equals("sendPartialText")) {
                text.append(arguments[0]);
                ((Callback) arguments[2]).succeed();
                if ((Boolean) arguments[1]) {
                    reply.complete(text.toString());
                }
            }
            return method.getName().equals("getUpgradeRequest")
                    ? Reflection.newProxy(UpgradeRequest.class, (request, header, name) -> null)
                    : null;
        });
    }
}
