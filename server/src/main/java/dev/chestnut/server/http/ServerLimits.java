package dev.chestnut.server.http;

import java.time.Duration;

/**
 * How much a server takes on.
 *
 * @param jsonBytes the size of one JSON body or socket message
 * @param uploadBytes the size of all files in one request
 * @param requests requests in flight, those sent over sockets included
 * @param idle how long an HTTP connection may stay silent, and a socket leave a reply unread
 * @param drain how long a stopping server waits for requests in flight
 */
public record ServerLimits(
        int jsonBytes, long uploadBytes, int requests, int sockets, int connections, Duration idle, Duration drain) {
    public static final ServerLimits DEFAULTS = new ServerLimits(
            (int) Math.min(50 << 20, jsonThatFitsTheHeap()),
            16L << 30,
            256,
            512,
            2048,
            Duration.ofMinutes(1),
            Duration.ofMinutes(5));

    /** The heap that a request needs for JSON of this {@linkplain Json#weight weight}. A heavier one is never parsed. */
    public static long memoryForJson(long weight) {
        return 16 * Math.min(weight, jsonThatFitsTheHeap());
    }

    /** Parsed JSON takes ten to twenty times the room of its text, and the engine needs room for it too. */
    static long jsonThatFitsTheHeap() {
        return Runtime.getRuntime().maxMemory() / 48;
    }
}
