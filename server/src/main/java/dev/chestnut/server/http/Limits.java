package dev.chestnut.server.http;

import java.time.Duration;

/**
 * How much a server takes on.
 *
 * @param jsonBytes the size of one JSON body or socket message
 * @param uploadBytes the size of all files in one request
 * @param requests requests in flight, a socket's and open imports included
 * @param idle how long an HTTP connection may stay silent
 * @param drain how long a stopping server waits for requests in flight
 */
public record Limits(
        int jsonBytes, long uploadBytes, int requests, int sockets, int connections, Duration idle, Duration drain) {
    public static final Limits DEFAULTS =
            new Limits(50 << 20, 16L << 30, 256, 512, 2048, Duration.ofMinutes(1), Duration.ofMinutes(5));
}
