package dev.chestnut.local.lucene;

import dev.chestnut.core.port.VectorChecks;
import java.io.IOException;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.KnnVectorsWriter;
import org.apache.lucene.codecs.lucene104.Lucene104Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;

/** Lucene's own codec and vector format, with other settings. It keeps their names, so stock Lucene reads the files. */
final class VectorCodec extends Lucene104Codec {
    /** No graph is built for a segment so small that a search for this many would visit all of it: some 4,000 vectors. */
    private static final int GRAPH_THRESHOLD = 500;

    private static final KnnVectorsFormat HNSW = new Lucene99HnswVectorsFormat(
            Lucene99HnswVectorsFormat.DEFAULT_MAX_CONN, Lucene99HnswVectorsFormat.DEFAULT_BEAM_WIDTH, GRAPH_THRESHOLD);

    private static final KnnVectorsFormat WIDE_HNSW = new KnnVectorsFormat(HNSW.getName()) {
        @Override
        public KnnVectorsWriter fieldsWriter(SegmentWriteState state) throws IOException {
            return HNSW.fieldsWriter(state);
        }

        @Override
        public KnnVectorsReader fieldsReader(SegmentReadState state) throws IOException {
            return HNSW.fieldsReader(state);
        }

        @Override
        public int getMaxDimensions(String field) {
            return VectorChecks.MAX_DIMENSION;
        }
    };

    @Override
    public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
        return WIDE_HNSW;
    }
}
