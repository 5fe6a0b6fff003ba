package dev.chestnut.embeddings;

import java.nio.FloatBuffer;

/** How the vectors of a text's tokens become one vector. */
enum Pooling {
    MEAN("mean", "pooling_mode_mean_tokens"),
    FIRST("cls", "pooling_mode_cls_token"),
    LAST("lasttoken", "pooling_mode_lasttoken"),
    MAX("max", "pooling_mode_max_tokens");

    /** A sentence-transformers configuration either names its mode or turns on its switch. */
    final String mode;

    final String setting;

    Pooling(String mode, String setting) {
        this.mode = mode;
        this.setting = setting;
    }

    /** Reads the next text's vectors from a model's output. The result's length is arbitrary. */
    float[] pool(FloatBuffer output, int tokens, int dimension) {
        float[] pooled = new float[dimension];
        float[] token = new float[dimension];
        output.get(pooled);
        for (int t = 1; t < tokens; t++) {
            output.get(token);
            for (int i = 0; i < dimension; i++) {
                pooled[i] = switch (this) {
                    case MEAN -> pooled[i] + token[i];
                    case FIRST -> pooled[i];
                    case LAST -> token[i];
                    case MAX -> Math.max(pooled[i], token[i]);
                };
            }
        }
        return pooled;
    }
}
