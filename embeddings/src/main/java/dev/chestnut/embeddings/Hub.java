package dev.chestnut.embeddings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Joiner;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.chestnut.api.ChestnutException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Fetches models from Hugging Face into the cache. A model's folder appears by one rename, once all its files are
 * whole, so a folder that is there is never asked about again.
 */
final class Hub {
    static final Map<String, String> MINI_LM_DIGESTS = Map.of(
            "onnx/model.onnx", "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
            "tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0");

    private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,95}/\\w[\\w.-]{0,95}");
    private static final String CARD = "README.md";
    private static final Pattern BASE_MODEL =
            Pattern.compile("^base_model:\\s*(?:-\\s*)?[\"']?(" + NAME + ")", Pattern.MULTILINE);

    /** Marks a folder whose settings and weights were all asked for. Version 0.1 fetched only some of them. */
    private static final String COMPLETE = ".complete";

    /** File locks keep processes apart, but not the threads of one. */
    private static final Map<Path, Object> MONITORS = new ConcurrentHashMap<>();

    private final Environment environment;
    private final HubClient client;
    private final Cache cache;
    private final Consumer<String> notices;
    private final Map<String, Map<String, String>> pins;

    /** @param pins for some models, every file that is needed and its SHA-256 */
    Hub(Environment environment, Cache cache, Consumer<String> notices, Map<String, Map<String, String>> pins) {
        this.environment = environment;
        this.client = new HubClient(environment);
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
        if (isWhole(model, folder) && (isComplete(model, folder) || environment.hubIsOffline())) {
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
                } else if (!isComplete(model, folder)) {
                    complete(model, folder);
                }
            } catch (ChestnutException e) {
                if (!isWhole(model, folder)) {
                    throw e;
                }
                // The files at hand may be all that it needs. If they are not, opening them says what is missing.
                notices.accept("Going on with the cached files, as the rest can't be had. " + e.getMessage());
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

    private boolean isComplete(String model, Path folder) {
        return pins.containsKey(model) || Files.exists(folder.resolve(COMPLETE));
    }

    private void install(String model, Path folder) throws IOException {
        Download download = download(model, folder);
        fetching(model, () -> {
            fetchGraphAndTokenizer(model, download);
            if (!pins.containsKey(model)) {
                fetchRest(model, download, download.files());
            }
        });
        for (Map.Entry<String, String> pin : pins.getOrDefault(model, Map.of()).entrySet()) {
            Path file = download.files().resolve(pin.getKey());
            if (!Files.exists(file) || !Cache.digest(file).equals(pin.getValue())) {
                download.discard();
                throw Unavailable.because(
                        model,
                        "the %s from %s has the wrong SHA-256, and was discarded"
                                .formatted(pin.getKey(), client.host()));
            }
        }
        Files.write(download.files().resolve(COMPLETE), new byte[0]);
        if (Files.exists(folder)) {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        Files.move(download.files(), folder, StandardCopyOption.ATOMIC_MOVE);
        download.discard();
    }

    /** Adds the files that a folder lacks, and replaces none. */
    private void complete(String model, Path folder) throws IOException {
        Download download = download(model, folder);
        fetching(model, () -> fetchRest(model, download, folder));
        Files.createDirectories(download.files());
        try (Stream<Path> all = Files.walk(download.files())) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                Path target = folder.resolve(download.files().relativize(file));
                if (!Files.exists(target)) {
                    Files.createDirectories(target.getParent());
                    Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
                }
            }
        }
        Files.write(folder.resolve(COMPLETE), new byte[0]);
        download.discard();
    }

    private Download download(String model, Path folder) {
        return new Download(client, environment, model, hiddenSibling(folder, "download"));
    }

    @FunctionalInterface
    private interface Fetching {
        void run() throws IOException;
    }

    private void fetching(String model, Fetching steps) {
        try {
            try {
                steps.run();
            } catch (Download.Outdated discarded) {
                steps.run();
            }
        } catch (IOException | IllegalArgumentException e) {
            throw Unavailable.because(
                    model,
                    "it could not be fetched from %s (%s). Check the network, or set HF_ENDPOINT to a mirror"
                            .formatted(client.host(), Unavailable.describe(e)),
                    e);
        }
    }

    private void fetchGraphAndTokenizer(String model, Download download) throws IOException {
        boolean found = false;
        for (String graph : ModelFolder.GRAPHS) {
            found = found || download.fetch(model, graph, announcement("the model " + model));
        }
        if (!found) {
            throw lacks(
                    model,
                    download,
                    "no such model with an ONNX build. Check the name, set HF_TOKEN if the model is private, or export it to a folder");
        }
        if (!download.fetch(ModelFolder.TOKENIZER)) {
            throw lacks(model, download, "no tokenizer.json for it");
        }
    }

    /** Fetches the settings, and the weights that the graph in {@code folder} refers to. */
    private void fetchRest(String model, Download download, Path folder) throws IOException {
        Path graph = ModelFolder.graphIn(model, folder);
        for (Path weights : weightsOf(model, graph, folder, download)) {
            String file = Joiner.on('/').join(folder.relativize(weights));
            if (!Files.exists(weights) && !download.fetch(model, file, announcement(file + " of " + model))) {
                throw lacks(model, download, "no " + Unavailable.quote(file) + ", which its graph needs");
            }
        }
        for (String file : List.of(ModelFolder.LENGTH, ModelFolder.MODULES, Prompts.FILE, ModelFolder.ARCHITECTURE)) {
            download.fetch(file);
        }
        if (!download.fetch(ModelFolder.POOLING) && download.fetch(CARD)) {
            Optional<String> original = original(
                    model, new String(Files.readAllBytes(download.files().resolve(CARD)), UTF_8));
            if (original.isPresent()) {
                for (String file : List.of(ModelFolder.MODULES, Prompts.FILE, ModelFolder.POOLING)) {
                    download.fetch(original.get(), file, bytes -> {});
                }
            }
        }
    }

    /** A graph that is refused is not kept, so that the next attempt sees the hub's latest. */
    private static List<Path> weightsOf(String model, Path graph, Path folder, Download download) throws IOException {
        try {
            return ExternalWeights.of(model, graph, folder);
        } catch (ChestnutException refused) {
            download.discard();
            throw refused;
        }
    }

    /**
     * The model that this one is a conversion of, which has the settings that conversions leave out. A fine-tuned model
     * names a base model too, but may pool differently, so the base only counts if the two share their name.
     */
    private static Optional<String> original(String model, String card) {
        return BASE_MODEL
                .matcher(card)
                .results()
                .map(match -> match.group(1))
                .filter(base -> shortName(base).equals(shortName(model)))
                .findFirst();
    }

    private static String shortName(String model) {
        return model.substring(model.indexOf('/') + 1).toLowerCase(Locale.ROOT).replaceFirst("[-_]onnx$", "");
    }

    /** Tells of a large file once, however many attempts it takes. */
    private LongConsumer announcement(String what) {
        AtomicBoolean told = new AtomicBoolean();
        return bytes -> {
            if (!told.getAndSet(true)) {
                String size = bytes < 0 ? "" : " (" + Math.ceilDiv(bytes, 1_000_000) + " MB)";
                notices.accept(
                        "Fetching %s%s from %s, once, into %s.".formatted(what, size, client.host(), cache.models()));
            }
        };
    }

    private ChestnutException lacks(String model, Download download, String what) throws IOException {
        download.discard();
        return Unavailable.because(model, client.host() + " has " + what);
    }

    /** No model's name begins with a dot, so this is never another's folder. */
    private static Path hiddenSibling(Path folder, String purpose) {
        return folder.resolveSibling("." + folder.getFileName() + "." + purpose);
    }
}
