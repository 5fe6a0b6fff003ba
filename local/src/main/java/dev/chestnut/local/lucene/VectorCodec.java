package dev.chestnut.local.lucene;

import dev.chestnut.core.spi.VectorChecks;
import java.io.IOException;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.KnnVectorsWriter;
import org.apache.lucene.codecs.lucene104.Lucene104Codec;
import org.apache.lucene.codecs.lucene104.Lucene104HnswScalarQuantizedVectorsFormat;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;
import org.apache.lucene.util.quantization.QuantizedByteVectorValues.ScalarEncoding;

/**
 * Stores each vector whole, and again as a bit for each of its numbers. This is Lucene's own codec and format with other
 * settings. It keeps their names, so stock Lucene reads the files.
 */
final class VectorCodec extends Lucene104Codec {
    /** A graph takes half as long to build as its texts take to embed, and below this size a scan of bits is as quick. */
    static final int USUAL_GRAPH_SIZE = 200_000;

    private final KnnVectorsFormat format;

    /** @param graphSize the fewest vectors that a segment has a graph for */
    VectorCodec(int graphSize) {
        // Lucene is told it as the number of results for which a search would visit the whole of such a graph.
        int results = (int) (graphSize / Math.log(graphSize));
        KnnVectorsFormat stock = new Lucene104HnswScalarQuantizedVectorsFormat(
                ScalarEncoding.SINGLE_BIT_QUERY_NIBBLE,
                Lucene99HnswVectorsFormat.DEFAULT_MAX_CONN,
                Lucene99HnswVectorsFormat.DEFAULT_BEAM_WIDTH,
                /* numMergeWorkers= */ 1,
                /* mergeExec= */ null,
                results);
        format = new KnnVectorsFormat(stock.getName()) {
            @Override
            public KnnVectorsWriter fieldsWriter(SegmentWriteState state) throws IOException {
                return stock.fieldsWriter(state);
            }

            @Override
            public KnnVectorsReader fieldsReader(SegmentReadState state) throws IOException {
                return stock.fieldsReader(state);
            }

            @Override
            public int getMaxDimensions(String field) {
                return VectorChecks.MAX_DIMENSION;
            }
        };
    }

    @Override
    public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
        return format;
    }
}
