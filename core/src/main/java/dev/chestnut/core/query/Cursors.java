package dev.chestnut.core.query;

import com.google.common.hash.Hashing;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Table;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns positions in one order into URL-safe text and back. A cursor holds no state on the server, and carries a tag
 * of its order and a checksum, so that using it with another order, or miscopying it, is an error and not a wrong page.
 */
final class Cursors {
    private final String tag;
    private final FieldType type;

    private Cursors(Table table, FieldType type, List<?> order) {
        String described = Json.write(List.of(table.name(), type, order));
        this.tag = checksum(described);
        this.type = type;
    }

    static Cursors of(Table table, Order order) {
        // The storage name outlives a rename, and so does the cursor.
        Object by = order.attribute() instanceof Attribute.Stored stored
                ? List.of(stored.column().storage())
                : order.attribute().label();
        return new Cursors(table, order.attribute().type(), List.of(by, order.descending()));
    }

    /** For rows ranked by these conditions, where a position's value is the score. */
    static Cursors ofRanking(Table table, List<Filter.FieldText> matches) {
        List<List<String>> texts = matches.stream()
                .map(match -> List.of(match.column().storage(), match.text()))
                .toList();
        return new Cursors(table, FieldType.FLOAT, texts);
    }

    String write(Order.Position position) {
        String value = position.value() == null ? null : Values.text(position.value());
        String json = Json.write(sealed(tag, position.id(), value));
        return Base64.getUrlEncoder().withoutPadding().encodeToString(json.getBytes(StandardCharsets.UTF_8));
    }

    Order.Position read(String cursor) {
        @Nullable String[] parts;
        try {
            parts = Json.MAPPER.readValue(Base64.getUrlDecoder().decode(cursor), String[].class);
        } catch (IOException | IllegalArgumentException e) {
            throw damaged(cursor);
        }
        if (parts == null || parts.length != 4 || !Arrays.equals(parts, sealed(parts[0], parts[1], parts[2]))) {
            throw damaged(cursor);
        }
        if (!tag.equals(parts[0])) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "The cursor in \"after\" belongs to another schema or order. Keep order_by, direction and matches"
                            + " the same on every page, or start again without \"after\".");
        }
        String id = parts[1];
        String text = parts[2];
        Object value = text == null ? null : Values.parse(type, text);
        if (id == null || (text != null && value == null)) {
            throw damaged(cursor);
        }
        return new Order.Position(value, id);
    }

    private static @Nullable String[] sealed(@Nullable String tag, @Nullable String id, @Nullable String value) {
        return new @Nullable String[] {tag, id, value, checksum(Json.write(Arrays.asList(tag, id, value)))};
    }

    private static String checksum(String text) {
        return Hashing.crc32().hashString(text, StandardCharsets.UTF_8).toString();
    }

    private static ChestnutException damaged(String cursor) {
        return new ChestnutException(
                ErrorCode.INVALID_REQUEST,
                "%s is not a cursor. Give \"after\" a row's _cursor, or the reply's next_cursor, unchanged."
                        .formatted(Quoted.of(cursor)));
    }
}
