package dev.chestnut.api;

import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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

    /**
     * Stores rows under an existing schema. A row with the key of a stored one replaces it, and rows without a key are
     * added. While a load is replacing the table, this fails with {@code CONFLICT}, as do deletes and other loads.
     */
    WriteReport write(Scope scope, WriteRequest request);

    /**
     * Removes the rows that pass a filter, and returns how many.
     *
     * @param where a GraphQL filter, as parsed JSON
     */
    default long delete(Scope scope, String schema, Map<String, ?> where) {
        return delete(scope, schema, where, Long.MAX_VALUE);
    }

    /** Likewise, but removes none and fails with {@code CONFLICT} if more than {@code maxRows} pass. */
    long delete(Scope scope, String schema, Map<String, ?> where, long maxRows);

    /** Runs GraphQL. A fault in the query is in the result's errors, and is not thrown. */
    QueryResult query(Scope scope, QueryRequest request);

    /**
     * Answers a question with GraphQL that a language model plans, or asks back if it is unsure. Fails with
     * {@code MODEL_UNAVAILABLE} unless this Chestnut, or its server, was given a language model.
     */
    AskResult ask(Scope scope, AskRequest request);

    /** What GraphQL calls each of a tenant's schemas and their fields, in any collection. Sorted by schema. */
    List<GraphQlNames> graphQlNames(String tenant);

    /** Finds the stored values that a text most likely means, with their rows. */
    SearchResult search(Scope scope, SearchRequest request);

    /** Completes what a person is typing, with the fewest typos first and then the commonest values. No model runs. */
    List<Suggestion> suggest(Scope scope, SuggestRequest request);

    /** Finds the values nearest to each vector by plain cosine, and joins the lists. Matches carry no rows. */
    List<Match> nearest(Scope scope, NearestRequest request);

    /** Embeds texts with the model that new tables get. */
    List<float[]> embed(List<String> texts);

    /** Finds the best stored rows for each of the given rows, which map column name to text. Keeps their order. */
    List<RowMatch> match(Scope scope, MatchRequest request, List<Map<String, String>> rows);

    /** As {@link #match}, for every row of a file. Writes the result to {@code out} and leaves it open. */
    default MatchSummary matchFile(
            Scope scope, MatchFileRequest request, Input input, OutputStream out, Progress progress) {
        return matchFile(scope, request, input, out, null, progress);
    }

    /** Likewise, and from the same run it writes the stored rows that pass the filter and that no input row matched. */
    MatchSummary matchFile(
            Scope scope,
            MatchFileRequest request,
            Input input,
            OutputStream out,
            @Nullable UnmatchedFile unmatched,
            Progress progress);

    /** Groups the rows of a table that are one thing. It changes nothing. */
    DuplicatesResult duplicates(Scope scope, DuplicatesRequest request, Progress progress);

    /** As {@link #duplicates}, for any number of groups. Writes them to {@code out} and leaves it open. */
    DuplicatesSummary duplicatesFile(Scope scope, DuplicatesFileRequest request, OutputStream out, Progress progress);

    /** Writes a table's rows to {@code out}, leaves it open, and returns how many. */
    long export(Scope scope, ExportRequest request, OutputStream out);

    /**
     * Runs work that needs {@code bytes} of heap, once other calls have left room for it. Those bytes, and the results of
     * the calls that the work makes on its thread, count against the memory budget until the outermost such work returns.
     * A server wraps each request in this, so that results which wait to be sent can't fill the heap. A client, whose
     * calls use another process's memory, just runs the work.
     */
    default <T> T withMemory(long bytes, Supplier<T> work) {
        return work.get();
    }

    Schemas schemas();

    CollectionCatalog collections();

    Decisions decisions();

    Keys keys();

    Config config();

    Rejections rejections();

    Reviews reviews();

    /** Every table of a tenant, with its pending work. */
    Status status(String tenant);

    /** Throws {@code UNAVAILABLE}, with the reason, while a fault such as a full disk is known to stop every write. */
    void checkHealth();

    /** Finishes a collection's pending work: index backfills, spelling and vectors. */
    CatchUpReport catchUp(Scope scope, CatchUpRequest request, Progress progress);

    /** Compares every index of a tenant with its rows. Writes may go on meanwhile. */
    CheckReport check(String tenant, Progress progress);

    /** As {@link #check}, and rebuilds from the rows whatever it finds wrong. */
    CheckReport repair(String tenant, Progress progress);

    /** Waits for calls in flight. Pending work is kept for the next start. */
    @Override
    void close();
}
