/** Embedding models: ONNX in this process, or a server that speaks OpenAI's embeddings API. Start at {@link Embedders}. */
package dev.chestnut.embeddings;
