package dev.chestnut.api;

import java.util.List;

/**
 * A named set of data.
 *
 * @param id what a {@link Scope} calls it
 * @param name what people call it
 */
public record CollectionInfo(String id, String name, String description, List<String> tags) {
    public CollectionInfo {
        tags = List.copyOf(tags);
    }

    public static CollectionInfo of(String id) {
        return new CollectionInfo(id, id, "", List.of());
    }
}
