package dev.chestnut.local.lucene;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.index.IndexReader;

/** Spelling in Lucene, in a folder for each table. */
public final class LuceneSpellingIndex implements SpellingIndex, AutoCloseable {
    final ValueFolders folders;

    /**
     * @param writable true in at most one process at a time. Any number of others may read: they take no lock, create
     *     nothing, and see what the writer has flushed or dropped once they {@link #catchUp}
     */
    public LuceneSpellingIndex(Path folder, boolean writable) {
        this(folder, writable, ValueFolders.defaultWriteBuffer());
    }

    LuceneSpellingIndex(Path folder, boolean writable, long writeBuffer) {
        folders = new ValueFolders(folder, writable, Codec::getDefault, writeBuffer);
    }

    public void catchUp() {
        folders.catchUp();
    }

    @Override
    public List<IndexValue> missing(TableId table, Collection<IndexValue> values) {
        return folders.missing(name(table), values);
    }

    @Override
    public void add(TableId table, List<Entry> entries) {
        if (!entries.isEmpty()) {
            folders.write(name(table), writer -> writer.addSpellings(entries));
        }
    }

    @Override
    public void flush(TableId table) {
        folders.flush(name(table));
    }

    @Override
    public List<IndexValue> candidates(TableId table, Set<String> indexes, List<String> terms, int limit) {
        return folders.read(name(table), reader -> candidates(reader, indexes, terms, limit));
    }

    static List<IndexValue> candidates(IndexReader reader, Set<String> indexes, List<String> terms, int limit)
            throws IOException {
        if (limit <= 0) {
            return List.of();
        }
        List<IndexValue> values = new ArrayList<>();
        for (TopHits.Hit hit : new SpellingSearch(QueryTerms.find(reader, indexes, terms), limit).run()) {
            values.add(ValueFolders.valueAt(reader, hit.doc()));
        }
        return values;
    }

    @Override
    @MustBeClosed
    public Stream<IndexValue> values(TableId table) {
        return folders.values(name(table));
    }

    @Override
    public long count(TableId table) {
        return folders.count(name(table));
    }

    @Override
    public void remove(TableId table, Collection<IndexValue> values) {
        folders.remove(name(table), values);
    }

    @Override
    public boolean isIntact(TableId table) {
        return folders.isIntact(name(table));
    }

    @Override
    public void drop(TableId table) {
        folders.drop(name(table));
    }

    /** Flushes every table. */
    @Override
    public void close() {
        folders.close();
    }

    static String name(TableId table) {
        return Long.toUnsignedString(table.uid());
    }
}
