package dev.chestnut.server;

import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A server that holds a data folder.
 *
 * @param token good until that server stops, for every tenant and for managing keys
 */
public record RunningServer(URI url, String token) {

    /** The server that is running on a folder now, if this user may read its token. Uses no network. */
    public static Optional<RunningServer> find(Path dataFolder) {
        return Advertisement.read(dataFolder);
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
