package dev.chestnut.core.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.spi.Catalog;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** One kind of catalog entry, kept as the JSON of a mutable class's fields. */
final class JsonEntries<T> {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .visibility(PropertyAccessor.FIELD, Visibility.ANY)
            .visibility(PropertyAccessor.GETTER, Visibility.NONE)
            .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
            .build();
    private static final Catalog.Entry ABSENT = new Catalog.Entry(0, "{}");

    private final Catalog catalog;
    private final String prefix;
    private final Class<T> type;

    JsonEntries(Catalog catalog, String kind, Class<T> type) {
        this.catalog = catalog;
        this.prefix = kind + "/";
        this.type = type;
    }

    List<String> names() {
        return catalog.keys(prefix).stream()
                .map(key -> URLDecoder.decode(key.substring(prefix.length()), UTF_8))
                .toList();
    }

    /** An entry that doesn't exist is at version 0, and parses as a record with its defaults. */
    Catalog.Entry entry(String name) {
        return Objects.requireNonNullElse(catalog.get(key(name)), ABSENT);
    }

    T read(String name) {
        return parse(entry(name));
    }

    T parse(Catalog.Entry entry) {
        try {
            return MAPPER.readValue(entry.value(), type);
        } catch (JsonProcessingException e) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE, "The catalog is damaged. Restore the data from a backup.", e);
        }
    }

    /** Applies a change, which runs again if another comes first. One that changes nothing writes nothing. */
    void update(String name, Consumer<T> change) {
        while (true) {
            Catalog.Entry entry = entry(name);
            T record = parse(entry);
            String before = write(record);
            change.accept(record);
            String after = write(record);
            if (after.equals(before) || catalog.put(key(name), entry.version(), after)) {
                return;
            }
        }
    }

    private String key(String name) {
        return prefix + URLEncoder.encode(name, UTF_8);
    }

    private String write(T record) {
        try {
            return MAPPER.writeValueAsString(record);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
