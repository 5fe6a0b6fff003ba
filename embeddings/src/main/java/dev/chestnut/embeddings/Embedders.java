package dev.chestnut.embeddings;

import dev.chestnut.core.spi.Embedder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Opens a model by its hub name, its folder or its URL. Safe for many threads. */
public final class Embedders implements Embedder.Source {
    public static final String DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2";

    private static final Set<String> DEFAULT_ALIASES =
            Set.of("all-minilm-l6-v2", "sentence-transformers/all-minilm-l6-v2", "xenova/all-minilm-l6-v2");

    private final Environment environment;
    private final Cache cache;
    private final Hub hub;
    private final Consumer<String> notices;

    /** @param notices takes one line when a download begins, or has to be waited for, and for each text that a model refuses */
    public Embedders(Consumer<String> notices) {
        this(notices, new Environment(System.getenv()));
    }

    Embedders(Consumer<String> notices, Environment environment) {
        this.environment = environment;
        this.notices = notices;
        this.cache = new Cache(environment.cacheFolder());
        this.hub = new Hub(environment, cache, notices, Map.of(DEFAULT_MODEL, Hub.MINI_LM_DIGESTS));
    }

    /**
     * The name to store for what a user typed, which means the same model from any working folder. A URL that could
     * hold a key is refused.
     */
    public static String canonicalName(String model) {
        String name = model.strip();
        if (Endpoint.isUrl(name)) {
            return Endpoint.parse(name).name();
        }
        if (DEFAULT_ALIASES.contains(name.toLowerCase(Locale.ROOT))) {
            return DEFAULT_MODEL;
        }
        if (name.equals("none")) {
            return name;
        }
        Path folder = path(name.startsWith("~/") ? System.getProperty("user.home") + name.substring(1) : name);
        boolean isFolder =
                folder.isAbsolute() || name.startsWith(".") || (!name.isEmpty() && Files.isDirectory(folder));
        if (!isFolder && !Hub.isName(name)) {
            throw Unavailable.because(name, "it is not a folder, a URL, or a hub name such as " + DEFAULT_MODEL);
        }
        return isFolder ? folder.toAbsolutePath().normalize().toString() : name;
    }

    @Override
    public Embedder open(String model) {
        // A stored hub name stays one, even if the working folder has a folder of that name.
        boolean storedHubName = Hub.isName(model) && !DEFAULT_ALIASES.contains(model.toLowerCase(Locale.ROOT));
        String name = storedHubName ? model : canonicalName(model);
        if (Endpoint.isUrl(name)) {
            return new UrlEmbedder(Endpoint.parse(name), environment, notices);
        }
        try {
            return OnnxEmbedder.open(name, ModelFolder.read(name, folderOf(name), cache), cache);
        } catch (IOException e) {
            throw Unavailable.because(name, e);
        }
    }

    private Path folderOf(String name) throws IOException {
        return Hub.isName(name) ? hub.folder(name) : path(name);
    }

    private static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw Unavailable.because(name, e);
        }
    }
}
