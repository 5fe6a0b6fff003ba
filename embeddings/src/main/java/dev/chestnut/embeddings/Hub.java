package dev.chestnut.embeddings;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Fetches models from Hugging Face into the cache. A model's folder appears by one rename, once all its files are
 * whole, so a folder that is there is never asked about again.
 */
final class Hub {
    static final Map<String, String> MINI_LM_DIGESTS = Map.of(
            "onnx/model.onnx", "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
            "tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0");

    private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,95}/\\w[\\w.-]{0,95}");
    private static final int MAX_REDIRECTS = 5;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    /** File locks keep processes apart, but not the threads of one. */
    private static final Map<Path, Object> MONITORS = new ConcurrentHashMap<>();

    private final Environment environment;
    private final Cache cache;
    private final Consumer<String> notices;
    private final Map<String, Map<String, String>> pins;

    /** @param pins for some models, every file that is needed and its SHA-256 */
    Hub(Environment environment, Cache cache, Consumer<String> notices, Map<String, Map<String, String>> pins) {
        this.environment = environment;
        this.cache = cache;
        this.notices = notices;
        this.pins = pins;
    }

    static boolean isName(String model) {
        return NAME.matcher(model).matches();
    }

    /** The model's folder in the cache, fetched if it is missing or fails its checksums. */
    Path folder(String model) throws IOException {
        Path folder = cache.models().resolve(model);
        if (isWhole(model, folder)) {
            return folder;
        }
        if (environment.hubIsOffline()) {
            throw Unavailable.because(model, "it is not in " + cache.models() + ", and HF_HUB_OFFLINE is set");
        }
        synchronized (MONITORS.computeIfAbsent(folder, key -> new Object())) {
            try (FileChannel lock = openLock(model, hiddenSibling(folder, "lock"))) {
                if (lock.tryLock() == null) {
                    notices.accept("Waiting for another process to fetch the model " + model + ".");
                    lock.lock();
                }
                if (!isWhole(model, folder)) {
                    install(model, folder);
                }
            }
        }
        return folder;
    }

    private FileChannel openLock(String model, Path file) {
        try {
            Files.createDirectories(file.getParent());
            return FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw Unavailable.because(
                    model, "%s can't be written. Set XDG_CACHE_HOME to a folder that can".formatted(cache.root()), e);
        }
    }

    private boolean isWhole(String model, Path folder) throws IOException {
        for (Map.Entry<String, String> pin : pins.getOrDefault(model, Map.of()).entrySet()) {
            Path file = folder.resolve(pin.getKey());
            if (!Files.isRegularFile(file) || !cache.sha256(file).equals(pin.getValue())) {
                return false;
            }
        }
        return Files.isRegularFile(folder.resolve(ModelFolder.TOKENIZER));
    }

    private void install(String model, Path folder) throws IOException {
        Path partial = hiddenSibling(folder, "partial");
        delete(partial);
        try {
            fetchAll(model, partial);
            delete(folder);
            Files.move(partial, folder, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            delete(partial);
        }
    }

    private void fetchAll(String model, Path folder) throws IOException {
        String graph = ModelFolder.GRAPHS.stream()
                .filter(file -> fetch(model, file, folder))
                .findFirst()
                .orElseThrow(() ->
                        lacks(model, "no such model with an ONNX build. Check the name, or export it to a folder"));
        if (!fetch(model, ModelFolder.TOKENIZER, folder)) {
            throw lacks(model, "no tokenizer.json for it");
        }
        Map<String, String> digests = pins.get(model);
        if (digests == null) {
            List.of(graph + ModelFolder.WEIGHTS_SUFFIX, ModelFolder.POOLING, ModelFolder.LENGTH, ModelFolder.MODULES)
                    .forEach(optional -> fetch(model, optional, folder));
            return;
        }
        for (Map.Entry<String, String> pin : digests.entrySet()) {
            Path file = folder.resolve(pin.getKey());
            if (!Files.exists(file) || !Cache.digest(file).equals(pin.getValue())) {
                throw Unavailable.because(
                        model,
                        "the %s from %s has the wrong SHA-256, and was discarded".formatted(pin.getKey(), host()));
            }
        }
    }

    /** Whether the hub has the file. */
    private boolean fetch(String model, String file, Path folder) {
        try {
            HttpURLConnection reply =
                    get(URI.create(environment.hubEndpoint() + "/" + model + "/resolve/main/" + file));
            try {
                return save(model, file, reply, folder);
            } finally {
                reply.disconnect();
            }
        } catch (IOException | IllegalArgumentException e) {
            throw Unavailable.because(
                    model,
                    "it could not be fetched from %s (%s). Check the network, or set HF_ENDPOINT to a mirror"
                            .formatted(host(), Unavailable.describe(e)),
                    e);
        }
    }

    private boolean save(String model, String file, HttpURLConnection reply, Path folder) throws IOException {
        int status = reply.getResponseCode();
        // The hub answers 401 for a model that doesn't exist, so as not to reveal the private ones.
        if (status == HttpURLConnection.HTTP_NOT_FOUND || status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            return false;
        }
        if (status != HttpURLConnection.HTTP_OK) {
            throw new IOException("HTTP " + status);
        }
        long length = reply.getContentLengthLong();
        if (ModelFolder.GRAPHS.contains(file)) {
            String size = length < 0 ? "" : " (" + Math.ceilDiv(length, 1_000_000) + " MB)";
            notices.accept(
                    "Fetching the model %s%s from %s, once, into %s.".formatted(model, size, host(), cache.models()));
        }
        Path target = folder.resolve(file);
        try (InputStream body = reply.getInputStream()) {
            Cache.writeWhole(body::transferTo, target);
        } catch (IOException e) {
            throw new IOException("the download was cut short: " + Unavailable.describe(e), e);
        }
        if (length >= 0 && Files.size(target) != length) {
            throw new IOException("the download was cut short");
        }
        return true;
    }

    private HttpURLConnection get(URI first) throws IOException {
        URI uri = first;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            HttpURLConnection reply = environment.connect(uri);
            if (!REDIRECTS.contains(reply.getResponseCode()) || reply.getHeaderField("Location") == null) {
                return reply;
            }
            URI next = uri.resolve(reply.getHeaderField("Location"));
            reply.disconnect();
            if ("https".equals(uri.getScheme()) && !"https".equals(next.getScheme())) {
                throw new IOException("a redirect away from HTTPS");
            }
            uri = next;
        }
        throw new IOException("too many redirects");
    }

    private RuntimeException lacks(String model, String what) {
        return Unavailable.because(model, host() + " has " + what);
    }

    private String host() {
        return environment.hubEndpoint().replaceFirst("^\\w+://([^/]*@)?", "");
    }

    /** No model's name begins with a dot, so this is never another's folder. */
    private static Path hiddenSibling(Path folder, String purpose) {
        return folder.resolveSibling("." + folder.getFileName() + "." + purpose);
    }

    private static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
