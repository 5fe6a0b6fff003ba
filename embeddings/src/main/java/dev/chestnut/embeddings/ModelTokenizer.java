package dev.chestnut.embeddings;

import static ai.djl.huggingface.tokenizers.jni.TokenizersLibrary.LIB;

import java.io.IOException;
import java.nio.file.Files;

/**
 * Hugging Face's tokenizer, through DJL's JNI binding. DJL's own wrapper is passed over: it reports usage, probes for
 * CUDA and logs, and it copies eight arrays for each text where one is needed. Safe for many threads until closed.
 */
final class ModelTokenizer implements AutoCloseable {
    private static final int MAX_TOKENS = 512;

    /** The library splits all of a text before it truncates, so a huge one is cut first, far past the last token. */
    private static final int MAX_CHARACTERS_PER_TOKEN = 32;

    private final long handle;
    private final int maxTokens;
    private final String prompt;

    ModelTokenizer(ModelFolder folder) throws IOException {
        prompt = folder.prompt();
        String definition = Files.readString(folder.tokenizer());
        try {
            handle = LIB.createTokenizerFromString(definition);
        } catch (RuntimeException e) {
            throw new IOException("%s can't be read (%s)".formatted(folder.tokenizer(), e.getMessage()), e);
        }
        int configured = folder.maxTokens().orElse(LIB.getMaxLength(handle));
        maxTokens = configured > 0 ? Math.clamp(configured, 8, MAX_TOKENS) : MAX_TOKENS;
        LIB.disablePadding(handle);
        LIB.setTruncation(handle, maxTokens, "LONGEST_FIRST", 0);
    }

    long[] tokens(String text) {
        long encoding = LIB.encode(handle, prompt + Texts.head(text, maxTokens * MAX_CHARACTERS_PER_TOKEN), true);
        try {
            return LIB.getTokenIds(encoding);
        } finally {
            LIB.deleteEncoding(encoding);
        }
    }

    @Override
    public void close() {
        LIB.deleteTokenizer(handle);
    }
}
