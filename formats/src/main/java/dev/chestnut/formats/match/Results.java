package dev.chestnut.formats.match;

import dev.chestnut.core.search.RowMatcher;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The file of results, written as they come. */
interface Results {
    void write(List<@Nullable String> input, RowMatcher.Result result);

    /** Ends the file and flushes the stream. */
    void finish();
}
