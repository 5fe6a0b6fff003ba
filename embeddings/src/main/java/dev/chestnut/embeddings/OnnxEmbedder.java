package dev.chestnut.embeddings;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import com.google.common.annotations.VisibleForTesting;
import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chestnut.core.spi.Embedder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A model that runs in this process. Texts of equal token length share a batch, so no time goes on padding, and each
 * core runs batches of its own.
 */
final class OnnxEmbedder implements Embedder {
    /** Enough rows for efficient matrix products, and few enough that a batch's working memory stays in cache. */
    private static final int TOKENS_PER_BATCH = 256;

    /** How many texts' tokens are held at once. */
    private static final int TEXTS_PER_ROUND = 8192;

    private final String model;
    private final String fingerprint;
    private final ModelTokenizer tokenizer;
    private final OnnxGraph graph;
    private final ParallelJobs jobs = new ParallelJobs(Runtime.getRuntime().availableProcessors());
    private final Supplier<Boolean> batchable = Suppliers.memoize(this::ignoresBatchMates);

    /** Freeing native memory under a running call would crash the process. */
    private final ReadWriteLock use = new ReentrantReadWriteLock();

    private volatile boolean closed;

    record Text(int position, long[] tokens) {}

    private OnnxEmbedder(String model, String fingerprint, ModelTokenizer tokenizer, OnnxGraph graph) {
        this.model = model;
        this.fingerprint = fingerprint;
        this.tokenizer = tokenizer;
        this.graph = graph;
    }

    static OnnxEmbedder open(String model, ModelFolder folder, Cache cache) throws IOException {
        String fingerprint = folder.fingerprint(cache);
        try {
            OrtEnvironment runtime = NativeLibraries.load(cache);
            ModelTokenizer tokenizer = new ModelTokenizer(folder);
            try {
                OnnxGraph graph = folder.graph().load(cache, path -> new OnnxGraph(model, runtime, folder, path));
                return new OnnxEmbedder(model, fingerprint, tokenizer, graph);
            } catch (IOException | OrtException | RuntimeException e) {
                tokenizer.close();
                throw e;
            }
        } catch (OrtException | LinkageError e) {
            throw Unavailable.because(model, "ONNX Runtime can't load it (" + Unavailable.describe(e) + ")", e);
        }
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        use.readLock().lock();
        try {
            Map<String, float[]> vectors = HashMap.newHashMap(texts.size());
            Iterables.partition(new LinkedHashSet<>(texts), TEXTS_PER_ROUND).forEach(round -> {
                float[][] made = embedRound(round);
                IntStream.range(0, made.length).forEach(i -> vectors.put(round.get(i), made[i]));
            });
            // Equal texts are embedded once, but each gets a vector of its own, which the caller may change.
            return texts.stream().map(vectors::get).map(float[]::clone).toList();
        } finally {
            use.readLock().unlock();
        }
    }

    private float[][] embedRound(List<String> texts) {
        checkOpen();
        float[][] vectors = new float[texts.size()][];
        jobs.forEach(batches(texts), batch -> {
            checkOpen();
            List<float[]> made = graph.run(batch.stream().map(Text::tokens).toList());
            for (int i = 0; i < batch.size(); i++) {
                vectors[batch.get(i).position()] = made.get(i);
            }
        });
        return vectors;
    }

    /** The longest texts come first, so that the cores finish together. */
    @VisibleForTesting
    List<List<Text>> batches(List<String> texts) {
        Text[] tokenized = new Text[texts.size()];
        jobs.forEach(
                IntStream.range(0, texts.size()).boxed().toList(),
                i -> tokenized[i] = new Text(i, tokenizer.tokens(texts.get(i))));
        Map<Integer, List<Text>> byLength = new TreeMap<>(Comparator.reverseOrder());
        for (Text text : tokenized) {
            byLength.computeIfAbsent(text.tokens().length, length -> new ArrayList<>())
                    .add(text);
        }
        List<List<Text>> batches = new ArrayList<>();
        byLength.forEach((length, group) -> {
            int size = group.size() > 1 && batchable.get() ? Math.ceilDiv(TOKENS_PER_BATCH, Math.max(1, length)) : 1;
            batches.addAll(Lists.partition(group, size));
        });
        return batches;
    }

    /** A dynamically quantized model scales a whole batch together, so it must be given one text at a time. */
    private boolean ignoresBatchMates() {
        long[] text = tokenizer.tokens("chestnut street");
        long[] mate = Arrays.copyOf(tokenizer.tokens("1906: who, if not we? Quartz zebras!"), text.length);
        float[] alone = graph.run(List.of(text)).getFirst();
        float[] together = graph.run(List.of(text, mate)).getFirst();
        for (int i = 0; i < alone.length; i++) {
            if (Math.abs(alone[i] - together[i]) > 1e-5) {
                return false;
            }
        }
        return true;
    }

    private void checkOpen() {
        if (closed) {
            throw Unavailable.because(model, "it has been closed");
        }
    }

    @Override
    public String fingerprint() {
        return fingerprint;
    }

    /** Calls in progress fail at their next batch. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        use.writeLock().lock();
        try (graph;
                tokenizer) {
            jobs.close();
        } finally {
            use.writeLock().unlock();
        }
    }
}
