package dev.chestnut.core.query;

import com.google.common.hash.Hashing;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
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
    private final List<FieldType> types;

    private Cursors(Table table, List<FieldType> types, List<?> order) {
        this.tag = checksum(Json.write(List.of(table.name(), types.getFirst(), order)));
        this.types = types;
    }

    static Cursors of(Table table, Order order) {
        List<Object> described = new ArrayList<>(List.of(nameOf(order.attribute()), order.descending()));
        order.thenBy()
                .forEach(next -> described.add(
                        List.of(nameOf(next.attribute()), next.attribute().type(), next.descending())));
        return new Cursors(
                table, order.keys().stream().map(key -> key.attribute().type()).toList(), described);
    }

    /** The storage name outlives a rename, and so does the cursor. */
    private static Object nameOf(Attribute attribute) {
        return switch (attribute) {
            case Attribute.Stored(Column column) -> List.of(column.storage());
            case DatePart(Column column, String part) -> List.of(column.storage(), part);
            default -> attribute.label();
        };
    }

    /** For rows ranked by these conditions, where a position's value is the score. */
    static Cursors ofRanking(Table table, List<Filter.FieldText> matches) {
        List<List<String>> texts = matches.stream()
                .map(match -> List.of(match.column().storage(), match.text()))
                .toList();
        return new Cursors(table, List.of(FieldType.FLOAT), texts);
    }

    String write(Order.Position position) {
        List<@Nullable String> parts = new ArrayList<>(List.of(tag, position.id()));
        parts.add(text(position.value()));
        position.thenBy().forEach(value -> parts.add(text(value)));
        parts.add(checksum(Json.write(parts)));
        String json = Json.write(parts);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(json.getBytes(StandardCharsets.UTF_8));
    }

    Order.Position read(String cursor) {
        @Nullable String[] parts;
        try {
            parts = Json.MAPPER.readValue(Base64.getUrlDecoder().decode(cursor), String[].class);
        } catch (IOException | IllegalArgumentException e) {
            throw damaged(cursor);
        }
        if (parts == null
                || parts.length < 4
                || !checksum(Json.write(Arrays.copyOf(parts, parts.length - 1))).equals(parts[parts.length - 1])) {
            throw damaged(cursor);
        }
        if (!tag.equals(parts[0])) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "The cursor in \"after\" belongs to another schema or order. Keep order_by, direction, then_by and"
                            + " matches the same on every page, or start again without \"after\".");
        }
        String id = parts[1];
        if (id == null || parts.length != types.size() + 3) {
            throw damaged(cursor);
        }
        List<@Nullable Object> values = new ArrayList<>();
        for (FieldType type : types) {
            String text = parts[2 + values.size()];
            Object value = text == null ? null : Values.parse(type, text);
            if (text != null && value == null) {
                throw damaged(cursor);
            }
            values.add(value);
        }
        return new Order.Position(values.getFirst(), id, values.subList(1, values.size()));
    }

    private static @Nullable String text(@Nullable Object value) {
        return value == null ? null : Values.text(value);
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
