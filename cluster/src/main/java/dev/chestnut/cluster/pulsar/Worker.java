package dev.chestnut.cluster.pulsar;

/** The kinds of worker, under TrustGraph's names for its processors. */
public enum Worker {
    ROW_WRITER("rows-write-cassandra", "rows-write", TopicKind.ROWS),
    SPELLING_WRITER("row-spellings-write-qdrant", "row-spellings-write", TopicKind.ROWS),
    EMBEDDER("row-embeddings", "row-embeddings", TopicKind.ROWS),
    VECTOR_WRITER("row-embeddings-write-qdrant", "row-embeddings-write", TopicKind.VECTORS),
    ROWS_RESPONDER("rows-query-cassandra", "rows-query", TopicKind.ROWS_REQUESTS),
    VECTORS_RESPONDER("row-embeddings-query-qdrant", "row-embeddings-query", TopicKind.VECTORS_REQUESTS);

    private final String id;
    private final String processor;
    private final TopicKind input;

    Worker(String id, String processor, TopicKind input) {
        this.id = id;
        this.processor = processor;
        this.input = input;
    }

    /** What {@code chestnut worker} calls it. */
    public String id() {
        return id;
    }

    TopicKind input() {
        return input;
    }

    /** The same as TrustGraph's, so that a worker takes up where its processor left off. */
    String subscription(Address address) {
        return String.join(
                "--", processor, address.toString().replace(":", "--"), input.isPersistent() ? "input" : "request");
    }
}
