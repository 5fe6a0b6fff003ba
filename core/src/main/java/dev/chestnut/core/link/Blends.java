package dev.chestnut.core.link;

import com.google.common.io.Resources;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The {@link Blend}s that every table starts from, with coefficients that all fields share. */
public record Blends(List<Double> linking, List<Double> duplicates) {

    /** Those that {@code scripts/bench train-links} wrote. */
    public static Blends bundled() {
        try {
            return Json.MAPPER.readValue(
                    Resources.toString(Resources.getResource(Blends.class, "blends.json"), StandardCharsets.UTF_8),
                    Blends.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
