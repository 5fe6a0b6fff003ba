package dev.chestnut.core.candidate;

import dev.chestnut.core.model.Models;
import dev.chestnut.core.query.Selector;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.spi.VectorReader;

/** A snapshot's readers, and what a search uses with them. */
public record SearchContext(
        RowReader rows, Selector selector, VectorReader vectors, ValueMatcher matcher, Models models) {
    public Questions questions(Warnings warnings) {
        return new Questions(matcher, models, warnings);
    }
}
