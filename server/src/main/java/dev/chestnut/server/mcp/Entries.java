package dev.chestnut.server.mcp;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Builds a part of a reply, in order, and leaves out whatever has nothing to say. */
final class Entries {
    private final Map<String, Object> entries = new LinkedHashMap<>();

    Entries put(String name, Object value) {
        entries.put(name, value);
        return this;
    }

    Entries unlessEmpty(String name, String text) {
        return text.isEmpty() ? this : put(name, text);
    }

    Entries unlessEmpty(String name, Collection<?> items) {
        return items.isEmpty() ? this : put(name, items);
    }

    Entries unlessEmpty(String name, Map<String, ?> items) {
        return items.isEmpty() ? this : put(name, items);
    }

    Map<String, Object> map() {
        return entries;
    }
}
