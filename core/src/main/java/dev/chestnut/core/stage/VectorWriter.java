package dev.chestnut.core.stage;

import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.VectorSpace;

/** Makes values findable by their meaning. */
public final class VectorWriter {
    private final VectorIndex vectors;

    VectorWriter(VectorIndex vectors) {
        this.vectors = vectors;
    }

    public void write(ValueEmbedder.Embedded embedded) {
        vectors.add(embedded.space(), embedded.entries());
    }

    /** What was written is not done until this returns. */
    public void commit(Table table) {
        VectorSpace space = table.spaceToFill();
        if (space != null) {
            vectors.flush(space);
        }
    }
}
