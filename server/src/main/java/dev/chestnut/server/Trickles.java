package dev.chestnut.server;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;

/**
 * Closes the connections that send one request's headers or body a few bytes at a time, which the idle timeout never
 * catches. A request that is being answered sends nothing, and a busy connection begins new ones.
 */
final class Trickles implements LifeCycle.Listener {
    private static final int MIN_BYTES_PER_SECOND = 1000;

    /** One slow period may only be the tail of a body, so it takes two in a row. */
    private record Seen(long requests, long bytes, boolean slow) {}

    private final ServerConnector connector;
    private final Duration period;
    private Map<Connection, Seen> seen = Map.of();

    /** {@code period} is the idle timeout, so a client that keeps its connection sends something in each. */
    Trickles(ServerConnector connector, Duration period) {
        this.connector = connector;
        this.period = period;
    }

    @Override
    public void lifeCycleStarted(LifeCycle started) {
        connector.getScheduler().schedule(this::sweep, period);
    }

    private void sweep() {
        Map<Connection, Seen> now = new HashMap<>();
        for (EndPoint endPoint : connector.getConnectedEndPoints()) {
            Connection connection = endPoint.getConnection();
            // A WebSocket is rightly kept open by its pings.
            if (connection instanceof ConnectionMetaData) {
                Seen before = seen.getOrDefault(connection, new Seen(-1, 0, false));
                long requests = connection.getMessagesIn();
                long bytes = connection.getBytesIn();
                boolean slow = requests == before.requests()
                        && bytes > before.bytes()
                        && bytes - before.bytes() < MIN_BYTES_PER_SECOND * period.toMillis() / 1000;
                if (slow && before.slow()) {
                    endPoint.close();
                }
                now.put(connection, new Seen(requests, bytes, slow));
            }
        }
        seen = now;
        connector.getScheduler().schedule(this::sweep, period);
    }
}
