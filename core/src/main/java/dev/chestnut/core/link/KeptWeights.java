package dev.chestnut.core.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.hash.Hashing;
import dev.chestnut.core.catalog.StoredChoices;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What files have taught, for each table and set of fields. It lies among the table's choices in the catalog, by storage
 * names, so it outlasts a rename and a replacement, and goes when the table does.
 */
public final class KeptWeights {
    /** A change to the levels or the terms needs a new number. Weights under the old one are then simply not found. */
    private static final String LAYOUT = "link-1-";

    private static final int NAME_LENGTH = 16;

    private final Catalog catalog;
    private final Consumer<Consumer<Catalog>> writer;

    /** @param writer runs a change to the catalog, or drops it where nothing may be written */
    public KeptWeights(Catalog catalog, Consumer<Consumer<Catalog>> writer) {
        this.catalog = catalog;
        this.writer = writer;
    }

    Optional<LinkWeights> read(Table table, LinkTable linked) {
        return new StoredChoices(catalog).readText(table.id(), name(linked)).map(json -> {
            try {
                return Json.MAPPER.readValue(json, LinkWeights.class);
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    void keep(Table table, LinkTable linked, LinkWeights weights) {
        writer.accept(open -> new StoredChoices(open).writeText(table.id(), name(linked), Json.write(weights)));
    }

    /** The kinds are in it, since a field that is retyped or refilled may come to have other levels. */
    private static String name(LinkTable linked) {
        List<?> parts = Stream.of(
                        linked.shape.on().stream().map(Column::storage).toList(),
                        linked.shape.same().stream()
                                .map(Column::storage)
                                .sorted()
                                .toList(),
                        linked.stored.fields.stream().map(field -> field.kind).toList())
                .toList();
        return LAYOUT
                + Hashing.sha256()
                        .hashString(Json.write(parts), UTF_8)
                        .toString()
                        .substring(0, NAME_LENGTH);
    }
}
