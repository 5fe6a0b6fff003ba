package dev.chestnut.api;

import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/**
 * A row store, embedded or behind a URL. Safe for use by many threads.
 *
 * <p>Every failure is a {@link ChestnutException}. A write that returns is on disk.
 *
 * <p>Rows come back as maps from field name to value, holding every field of the schema in order: {@code Integer}
 * for integer, {@code BigDecimal} for float, {@code Boolean}, {@code null} where absent, and {@code String} for the
 * rest. That includes long, so that its digits survive any JSON reader.
 */
public interface Chestnut extends AutoCloseable {

    /** Reads files into one table. Nothing is stored unless every file is readable and its rows fit. */
    LoadReport load(Scope scope, List<Input> inputs, LoadOptions options, Progress progress);

    /** Stores rows under an existing schema. A row with the key of a stored one replaces it. */
    WriteReport write(Scope scope, WriteRequest request);

    /**
     * Removes the rows that pass a filter, and returns how many.
     *
     * @param where a GraphQL filter, as parsed JSON
     */
    long delete(Scope scope, String schema, Map<String, ?> where);

    /** Runs GraphQL. A fault in the query is in the result's errors, and is not thrown. */
    QueryResult query(Scope scope, QueryRequest request);

    /** Finds the stored values that a text most likely means, with their rows. */
    SearchResult search(Scope scope, SearchRequest request);

    /** Finds the values nearest to each vector by plain cosine, and joins the lists. Matches carry no rows. */
    List<Match> nearest(Scope scope, NearestRequest request);

    /** Embeds texts with the model that new tables get. */
    List<float[]> embed(List<String> texts);

    /** Finds the best stored rows for each of the given rows, which map column name to text. Keeps their order. */
    List<RowMatch> match(Scope scope, MatchRequest request, List<Map<String, String>> rows);

    /** As {@link #match}, for every row of a file. Writes the result to {@code out} and leaves it open. */
    MatchSummary matchFile(Scope scope, MatchFileRequest request, Input input, OutputStream out, Progress progress);

    /** Writes a table's rows to {@code out}, leaves it open, and returns how many. */
    long export(Scope scope, ExportRequest request, OutputStream out);

    Schemas schemas();

    CollectionCatalog collections();

    Keys keys();

    Config config();

    Rejections rejections();

    /** Every table of a tenant, with the work that it still owes. */
    Status status(String tenant);

    /** Throws {@code UNAVAILABLE}, with the reason, while a fault such as a full disk is known to stop every write. */
    void checkHealth();

    /** Finishes the work that a collection owes: index backfills, spelling and vectors. */
    CatchUpReport catchUp(Scope scope, CatchUpRequest request, Progress progress);

    /** Compares every index of a tenant with its rows. Writes may go on meanwhile. */
    CheckReport check(String tenant, Progress progress);

    /** As {@link #check}, and rebuilds from the rows whatever it finds wrong. */
    CheckReport repair(String tenant, Progress progress);

    /** Waits for calls in flight. Owed work is kept for the next start. */
    @Override
    void close();
}
