package dev.chestnut.parquet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.chestnut.api.FieldType;
import dev.chestnut.formats.read.CellText;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.row.PqInterval;
import dev.hardwood.row.PqList;
import dev.hardwood.row.PqMap;
import dev.hardwood.row.PqStruct;
import dev.hardwood.row.PqVariant;
import dev.hardwood.row.PqVariantObject;
import dev.hardwood.schema.SchemaNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What Parquet's types and values are as fields and cells. */
final class ParquetValues {
    private ParquetValues() {}

    /** Null for a column that can hold only nulls. */
    static @Nullable FieldType type(SchemaNode node) {
        if (!(node instanceof SchemaNode.PrimitiveNode column) || node.repetitionType() == RepetitionType.REPEATED) {
            return FieldType.STRING;
        }
        return switch (column.logicalType()) {
            case LogicalType.NullType nulls -> null;
            case LogicalType.IntType whole -> FieldType.INTEGER;
            case LogicalType.DecimalType decimal -> decimal.scale() == 0 ? FieldType.INTEGER : FieldType.FLOAT;
            case LogicalType.Float16Type half -> FieldType.FLOAT;
            case LogicalType.DateType date -> FieldType.DATE;
            case LogicalType.TimeType time -> FieldType.TIME;
            case LogicalType.TimestampType timestamp -> FieldType.TIMESTAMP;
            case LogicalType.UuidType uuid -> FieldType.UUID;
            case null -> type(column.type());
            default -> FieldType.STRING;
        };
    }

    private static FieldType type(PhysicalType physical) {
        return switch (physical) {
            case BOOLEAN -> FieldType.BOOLEAN;
            case INT32, INT64 -> FieldType.INTEGER;
            case INT96 -> FieldType.TIMESTAMP;
            case FLOAT, DOUBLE -> FieldType.FLOAT;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> FieldType.STRING;
        };
    }

    static @Nullable String text(@Nullable Object value, SchemaNode node) {
        if (value instanceof String text) {
            return text;
        }
        if (node instanceof SchemaNode.PrimitiveNode && !(value instanceof PqList)) {
            return value == null ? null : CellText.of(scalar(value, node));
        }
        JsonNode json = json(value, node);
        return json.isNull() ? null : json.isTextual() ? json.asText() : json.toString();
    }

    /** Mends what the library leaves to its caller: numbers without a sign, and old timestamps, which have no zone. */
    private static Object scalar(Object value, @Nullable SchemaNode node) {
        if (!(node instanceof SchemaNode.PrimitiveNode column)) {
            return value;
        }
        boolean unsigned = column.logicalType() instanceof LogicalType.IntType whole && !whole.isSigned();
        return switch (value) {
            case Byte number when unsigned -> Byte.toUnsignedInt(number);
            case Short number when unsigned -> Short.toUnsignedInt(number);
            case Integer number when unsigned -> Integer.toUnsignedLong(number);
            case Long number when unsigned -> new BigDecimal(Long.toUnsignedString(number));
            case Instant instant
            when column.type() == PhysicalType.INT96 -> LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
            case PqInterval span ->
                "P" + span.months() + "M" + span.days() + "DT" + BigDecimal.valueOf(span.milliseconds(), 3) + "S";
            default -> value;
        };
    }

    private static JsonNode json(@Nullable Object value, @Nullable SchemaNode node) {
        SchemaNode.GroupNode group = node instanceof SchemaNode.GroupNode known ? known : null;
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return switch (value) {
            case null -> nodes.nullNode();
            case PqList list -> {
                SchemaNode element = group != null && group.isList() ? group.getListElement() : node;
                ArrayNode array = nodes.arrayNode();
                list.values().forEach(each -> array.add(json(each, element)));
                yield array;
            }
            case PqMap map -> {
                ObjectNode object = nodes.objectNode();
                for (PqMap.Entry entry : map.getEntries()) {
                    JsonNode key = json(entry.getKey(), group == null ? null : group.getMapKey());
                    object.set(
                            key.isTextual() ? key.asText() : key.toString(),
                            json(
                                    entry.isValueNull() ? null : entry.getValue(),
                                    group == null ? null : group.getMapValue()));
                }
                yield object;
            }
            case PqStruct struct -> {
                ObjectNode object = nodes.objectNode();
                for (int i = 0; i < struct.getFieldCount(); i++) {
                    SchemaNode member = group != null && i < group.children().size()
                            ? group.children().get(i)
                            : null;
                    object.set(struct.getFieldName(i), json(struct.isNull(i) ? null : struct.getValue(i), member));
                }
                yield object;
            }
            case PqVariant variant -> json(variant);
            default -> {
                Object scalar = scalar(value, node);
                String text = CellText.of(scalar);
                boolean bare = scalar instanceof Boolean
                        || (scalar instanceof Number && text != null && !text.endsWith("Infinity"));
                yield text == null
                        ? nodes.nullNode()
                        : bare ? nodes.rawValueNode(new RawValue(text)) : nodes.textNode(text);
            }
        };
    }

    private static JsonNode json(@Nullable PqVariant variant) {
        if (variant == null) {
            return JsonNodeFactory.instance.nullNode();
        }
        return switch (variant.type()) {
            case OBJECT -> {
                ObjectNode object = JsonNodeFactory.instance.objectNode();
                PqVariantObject members = variant.asObject();
                for (int i = 0; i < members.getFieldCount(); i++) {
                    object.set(members.getFieldName(i), json(members.getVariant(members.getFieldName(i))));
                }
                yield object;
            }
            case ARRAY -> {
                ArrayNode array = JsonNodeFactory.instance.arrayNode();
                variant.asArray().forEach(each -> array.add(json(each)));
                yield array;
            }
            case NULL -> json(null, null);
            case BOOLEAN_TRUE, BOOLEAN_FALSE -> json(variant.asBoolean(), null);
            case INT8, INT16, INT32 -> json(variant.asInt(), null);
            case INT64 -> json(variant.asLong(), null);
            case FLOAT -> json(variant.asFloat(), null);
            case DOUBLE -> json(variant.asDouble(), null);
            case DECIMAL4, DECIMAL8, DECIMAL16 -> json(variant.asDecimal(), null);
            case DATE -> json(variant.asDate(), null);
            case TIME_NTZ -> json(variant.asTime(), null);
            case TIMESTAMP, TIMESTAMP_NANOS -> json(variant.asTimestamp(), null);
            case TIMESTAMP_NTZ, TIMESTAMP_NTZ_NANOS -> json(variant.asLocalTimestamp(), null);
            case STRING -> json(variant.asString(), null);
            case BINARY -> json(variant.asBinary(), null);
            case UUID -> json(variant.asUuid(), null);
        };
    }
}
