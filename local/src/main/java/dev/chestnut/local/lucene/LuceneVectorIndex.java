package dev.chestnut.local.lucene;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.spi.VectorChecks;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.VectorSpace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.KnnVectorValues;
import org.apache.lucene.index.VectorSimilarityFunction;

/** Vectors in Lucene, in a folder for each space. */
public final class LuceneVectorIndex implements VectorIndex, AutoCloseable {
    private static final String DIMENSION = "dimension";

    final ValueFolders folders;

    /**
     * @param writable true in at most one process at a time. Any number of others may read: they take no lock, create
     *     nothing, and see what the writer has flushed or dropped once they {@link #catchUp}
     */
    public LuceneVectorIndex(Path folder, boolean writable) {
        this(folder, writable, VectorCodec.USUAL_GRAPH_SIZE);
    }

    LuceneVectorIndex(Path folder, boolean writable, int graphSize) {
        folders =
                new ValueFolders(folder, writable, () -> new VectorCodec(graphSize), ValueFolders.defaultWriteBuffer());
    }

    public void catchUp() {
        folders.catchUp();
    }

    @Override
    public List<IndexValue> missing(VectorSpace space, Collection<IndexValue> values) {
        return folders.missing(name(space), values);
    }

    @Override
    public Map<IndexValue, float[]> get(VectorSpace space, Collection<IndexValue> values) {
        return folders.get(name(space), values, LuceneVectorIndex::vectorAt);
    }

    static float[] vectorAt(KeyLookup.Place place, IndexValue value) throws IOException {
        FloatVectorValues vectors = place.segment().getFloatVectorValues(field(value.index()));
        KnnVectorValues.DocIndexIterator position = vectors.iterator();
        if (position.advance(place.doc()) != place.doc()) {
            throw new IllegalStateException("a value has no vector");
        }
        return vectors.vectorValue(position.index()).clone();
    }

    @Override
    public void add(VectorSpace space, List<Entry> entries) {
        if (entries.isEmpty()) {
            return;
        }
        int dimension = VectorChecks.sharedDimension(space, entries);
        folders.write(name(space), writer -> {
            VectorChecks.checkSize(
                    space, dimension, Integer.parseInt(writer.settle(DIMENSION, Integer.toString(dimension))));
            writer.add(
                    entries,
                    Entry::value,
                    entry -> new KnnFloatVectorField(
                            field(entry.value().index()), entry.vector(), VectorSimilarityFunction.DOT_PRODUCT));
        });
    }

    @Override
    public void flush(VectorSpace space) {
        folders.flush(name(space));
    }

    @Override
    public List<Neighbour> nearest(VectorSpace space, Set<String> indexes, float[] vector, int limit) {
        return folders.read(name(space), reader -> nearest(reader, space, indexes, vector, limit));
    }

    static List<Neighbour> nearest(
            IndexReader reader, VectorSpace space, Set<String> indexes, float[] vector, int limit) throws IOException {
        if (limit <= 0) {
            return List.of();
        }
        checkQuerySize(space, reader, vector);
        NearestVectors search = new NearestVectors(VectorChecks.unit(vector), limit);
        for (String index : indexes) {
            search.visit(reader.leaves(), field(index));
        }
        List<Neighbour> nearest = new ArrayList<>();
        for (TopHits.Hit hit : search.hits()) {
            nearest.add(new Neighbour(ValueFolders.valueAt(reader, hit.doc()), NearestVectors.cosine(hit)));
        }
        return nearest;
    }

    private static void checkQuerySize(VectorSpace space, IndexReader reader, float[] vector) {
        if (reader.leaves().isEmpty()) {
            return;
        }
        for (FieldInfo field : reader.leaves().getFirst().reader().getFieldInfos()) {
            if (field.hasVectorValues()) {
                VectorChecks.checkSize(space, vector.length, field.getVectorDimension());
            }
        }
    }

    @Override
    @MustBeClosed
    public Stream<IndexValue> values(VectorSpace space) {
        return folders.values(name(space));
    }

    @Override
    public long count(VectorSpace space) {
        return folders.count(name(space));
    }

    @Override
    public void remove(VectorSpace space, Collection<IndexValue> values) {
        folders.remove(name(space), values);
    }

    @Override
    public boolean isIntact(VectorSpace space) {
        return folders.isIntact(name(space));
    }

    @Override
    public void drop(VectorSpace space) {
        folders.drop(name(space));
    }

    /** Flushes every space. */
    @Override
    public void close() {
        folders.close();
    }

    private static String field(String index) {
        return "vector:" + index;
    }

    static String name(VectorSpace space) {
        return Long.toUnsignedString(space.table().uid()) + "-" + space.number();
    }
}
