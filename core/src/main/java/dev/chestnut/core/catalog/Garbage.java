package dev.chestnut.core.catalog;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;

/** Something stored that nothing refers to any more. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Garbage.Generation.class, name = "generation"),
    @JsonSubTypes.Type(value = Garbage.ExactIndex.class, name = "index"),
    @JsonSubTypes.Type(value = Garbage.Vectors.class, name = "vectors"),
    @JsonSubTypes.Type(value = Garbage.Spellings.class, name = "spellings")
})
public sealed interface Garbage {

    TableId table();

    record Generation(TableId table, int generation) implements Garbage {}

    record ExactIndex(TableId table, int generation, String index) implements Garbage {}

    record Vectors(VectorSpace space) implements Garbage {
        @Override
        public TableId table() {
            return space.table();
        }
    }

    /** A deleted table's spelling index, and its pending work. */
    record Spellings(TableId table) implements Garbage {}
}
