package dev.chestnut.core.search;

import dev.chestnut.core.engine.Models;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.port.VectorIndex;
import dev.chestnut.core.query.Selector;
import dev.chestnut.core.rank.ValueMatcher;

/** All that a search reads from. */
record Stores(RowStore rows, Selector selector, VectorIndex vectors, ValueMatcher matcher, Models models) {
    Questions questions(Warnings warnings) {
        return new Questions(matcher, models, warnings);
    }
}
