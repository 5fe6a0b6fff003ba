package dev.chestnut.server.reconcile;

import static java.util.stream.Collectors.joining;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Schema;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What people are shown of a table and its rows. */
final class Names {
    private static final Pattern NAME_LIKE = Pattern.compile("name|title", Pattern.CASE_INSENSITIVE);
    private static final int DESCRIBED_FIELDS = 4;
    private static final int DESCRIBED_CHARACTERS = 60;

    private final Schema schema;
    private final Field field;

    Names(Schema schema) {
        this.schema = schema;
        this.field = schema.fields().stream()
                .min(Comparator.comparing((Field each) -> each.type() != FieldType.STRING)
                        .thenComparing(each -> !NAME_LIKE.matcher(each.name()).find())
                        .thenComparing(
                                each -> !schema.indexes().contains(new IndexDefinition(List.of(each.name()), true)))
                        .thenComparing(each -> schema.key().contains(each.name())))
                .orElseThrow();
    }

    /** The field that holds a row's name. */
    Field field() {
        return field;
    }

    /** The table is the one type of all its rows. */
    Map<String, String> type() {
        return Map.of("id", schema.name(), "name", schema.name());
    }

    /** Never empty, as the specification demands. */
    String of(Entity entity) {
        String name = text(entity.values().get(field.name()));
        return name.isBlank() ? entity.id() : name;
    }

    /** The first other values, which tell namesakes apart. */
    String description(Entity entity) {
        return schema.fields().stream()
                .filter(each -> !each.equals(field))
                .map(each -> text(entity.values().get(each.name())))
                .filter(text -> !text.isBlank())
                .limit(DESCRIBED_FIELDS)
                .map(text -> StringUtils.abbreviate(text, DESCRIBED_CHARACTERS))
                .collect(joining(" · "));
    }

    static String text(@Nullable Object value) {
        return value == null ? "" : value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }
}
