package dev.chestnut.server.v1;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Progress;
import dev.chestnut.server.http.Call;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;

/** Stops a call that changes nothing when its client has gone. A load is not watched: stopping would leave it half done. */
final class ClientWatch {
    private ClientWatch() {}

    /** The progress for a call whose request has been read whole. */
    static Progress over(Call call, Progress progress) {
        return (step, done, total) -> {
            progress.update(step, done, total);
            if (progress instanceof EventStream events ? events.isClientGone() : hasHungUp(call)) {
                throw new ChestnutException(ErrorCode.UNAVAILABLE, "The client has gone away.");
            }
        };
    }

    static EndPoint connectionOf(Call call) {
        return ServletContextRequest.getServletContextRequest(call.context().req())
                .getServletChannel()
                .getEndPoint();
    }

    /** A plain reply has nothing to send until the work is done, so only a read can find that the connection has ended. */
    private static boolean hasHungUp(Call call) {
        HttpServletResponse response = call.context().res();
        if (response.isCommitted()) {
            // From here on, a write fails.
            return false;
        }
        try {
            int read = connectionOf(call).fill(BufferUtil.allocate(1));
            if (read > 0) {
                // That byte began a pipelined request, which the client will send again on a new connection.
                response.setHeader("Connection", "close");
            }
            return read < 0;
        } catch (IOException reset) {
            return true;
        }
    }
}
