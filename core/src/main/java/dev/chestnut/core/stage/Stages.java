package dev.chestnut.core.stage;

import dev.chestnut.core.catalog.SkippedValues;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.model.Models;
import dev.chestnut.core.spi.Ports;

/** The stages over one set of stores. */
public record Stages(
        Tenants tenants,
        BatchWriter rowWriter,
        SpellingWriter spellingWriter,
        ValueEmbedder embedder,
        VectorWriter vectorWriter) {

    public static Stages over(Ports ports, Tenants tenants, Models models) {
        return new Stages(
                tenants,
                new BatchWriter(tenants, ports.rows()),
                new SpellingWriter(ports.spelling()),
                new ValueEmbedder(tenants, ports.vectors(), models, new SkippedValues(ports.catalog())),
                new VectorWriter(ports.vectors()));
    }
}
