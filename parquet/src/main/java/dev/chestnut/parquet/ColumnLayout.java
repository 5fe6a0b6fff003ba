package dev.chestnut.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timeType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.uuidType;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Timestamp;
import dev.chestnut.core.schema.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Sees all of a column's values, and then chooses a Parquet type that alters none of them. Text is the last resort. */
final class ColumnLayout {
    private static final int LONG_DIGITS = 18;

    /** The most that other programs read as a decimal. */
    private static final int DECIMAL_DIGITS = 38;

    private static final int WIDE_BYTES = 16;
    private static final int NANOS_PER_MICRO = 1000;

    /** The whole years that a count of nanoseconds reaches. */
    private static final int FIRST_NANO_YEAR = 1679;

    private static final int LAST_NANO_YEAR = 2260;

    private final String name;
    private FieldType type;
    private boolean isEmpty = true;
    private int wholeDigits;
    private int scale;
    private int leastScale = Integer.MAX_VALUE;
    private boolean fitsLong = true;
    private boolean fitsDouble = true;
    private boolean hasNanos;
    private boolean fitsNanos = true;
    private boolean hasOffset;
    private boolean allInUtc = true;

    /** How a column's values are written, and whether that loses their last zeros or their offsets. */
    record Encoding(PrimitiveType type, BiConsumer<ColumnWriter, Object> writer, boolean losesSpellings) {}

    ColumnLayout(Field field) {
        this.name = field.name();
        this.type = field.type();
    }

    String name() {
        return name;
    }

    /** The field's type, or another if the values are not of it. */
    FieldType type() {
        return type;
    }

    void add(Object cell) {
        FieldType own = switch (cell) {
            case Number number -> add(new BigDecimal(number.toString()));
            case Boolean flag -> FieldType.BOOLEAN;
            case LocalDate date -> FieldType.DATE;
            case LocalTime time -> {
                hasNanos |= time.toNanoOfDay() % NANOS_PER_MICRO != 0;
                yield FieldType.TIME;
            }
            case Timestamp time -> add(time);
            default -> type == FieldType.UUID && Values.parse(type, cell.toString()) != null ? type : FieldType.STRING;
        };
        type = isEmpty || own == type || (isNumber(own) && isNumber(type)) ? own : FieldType.STRING;
        isEmpty = false;
    }

    private FieldType add(BigDecimal number) {
        int decimals = Math.max(0, number.scale());
        int digits = number.precision() - number.scale();
        wholeDigits = Math.max(wholeDigits, digits);
        scale = Math.max(scale, decimals);
        leastScale = Math.min(leastScale, decimals);
        fitsLong &= digits <= LONG_DIGITS || number.toBigInteger().bitLength() < Long.SIZE;
        fitsDouble = fitsDouble
                && Double.isFinite(number.doubleValue())
                && BigDecimal.valueOf(number.doubleValue()).compareTo(number) == 0;
        boolean fitsInt = digits < 10 || number.toBigInteger().bitLength() < Integer.SIZE;
        if (scale > 0 || type == FieldType.FLOAT) {
            return FieldType.FLOAT;
        }
        return type == FieldType.LONG || !fitsInt ? FieldType.LONG : FieldType.INTEGER;
    }

    private FieldType add(Timestamp time) {
        hasNanos |= time.local().toLocalTime().toNanoOfDay() % NANOS_PER_MICRO != 0;
        fitsNanos &= time.local().getYear() >= FIRST_NANO_YEAR && time.local().getYear() <= LAST_NANO_YEAR;
        hasOffset |= time.offset() != null;
        allInUtc &= ZoneOffset.UTC.equals(time.offset());
        return FieldType.TIMESTAMP;
    }

    private static boolean isNumber(FieldType type) {
        return type == FieldType.INTEGER || type == FieldType.LONG || type == FieldType.FLOAT;
    }

    Encoding encoding() {
        TimeUnit unit = hasNanos ? TimeUnit.NANOS : TimeUnit.MICROS;
        long nanosPerUnit = hasNanos ? 1 : NANOS_PER_MICRO;
        return switch (type) {
            case STRING -> text();
            case INTEGER -> ints(null, value -> ((BigDecimal) value).intValueExact());
            case LONG -> fitsLong ? longs(null, value -> ((BigDecimal) value).longValueExact(), false) : decimals();
            case FLOAT -> decimals();
            case BOOLEAN ->
                new Encoding(
                        of(PrimitiveTypeName.BOOLEAN, null), (out, value) -> out.write((Boolean) value, 0, 1), false);
            case DATE -> ints(dateType(), value -> (int) ((LocalDate) value).toEpochDay());
            case TIME -> longs(timeType(false, unit), value -> ((LocalTime) value).toNanoOfDay() / nanosPerUnit, false);
            case TIMESTAMP ->
                hasNanos && !fitsNanos
                        ? text()
                        : longs(
                                timestampType(hasOffset, unit),
                                value -> {
                                    Instant instant = ((Timestamp) value).instant();
                                    return instant.getEpochSecond() * (1_000_000_000 / nanosPerUnit)
                                            + instant.getNano() / nanosPerUnit;
                                },
                                hasOffset && !allInUtc);
            case UUID ->
                wide(
                        uuidType(),
                        value -> HexFormat.of().parseHex(value.toString().replace("-", "")),
                        false);
        };
    }

    private Encoding decimals() {
        boolean varies = leastScale < scale;
        if (wholeDigits + scale <= LONG_DIGITS) {
            return longs(
                    decimalType(scale, LONG_DIGITS), value -> unscaled(value).longValueExact(), varies);
        }
        if (wholeDigits + scale <= DECIMAL_DIGITS) {
            return wide(decimalType(scale, DECIMAL_DIGITS), value -> padded(unscaled(value)), varies);
        }
        return fitsDouble
                ? new Encoding(
                        of(PrimitiveTypeName.DOUBLE, null),
                        (out, value) -> out.write(((BigDecimal) value).doubleValue(), 0, 1),
                        true)
                : text();
    }

    private BigInteger unscaled(Object value) {
        return ((BigDecimal) value).setScale(scale, RoundingMode.UNNECESSARY).unscaledValue();
    }

    private static byte[] padded(BigInteger number) {
        byte[] bytes = number.toByteArray();
        byte[] padded = new byte[WIDE_BYTES];
        Arrays.fill(padded, (byte) (number.signum() < 0 ? -1 : 0));
        System.arraycopy(bytes, 0, padded, WIDE_BYTES - bytes.length, bytes.length);
        return padded;
    }

    private Encoding text() {
        return new Encoding(
                of(PrimitiveTypeName.BINARY, stringType()),
                (out, value) -> out.write(Binary.fromString(Values.text(value)), 0, 1),
                false);
    }

    private Encoding ints(@Nullable LogicalTypeAnnotation meaning, ToIntFunction<Object> number) {
        return new Encoding(
                of(PrimitiveTypeName.INT32, meaning), (out, value) -> out.write(number.applyAsInt(value), 0, 1), false);
    }

    private Encoding longs(
            @Nullable LogicalTypeAnnotation meaning, ToLongFunction<Object> number, boolean losesSpellings) {
        return new Encoding(
                of(PrimitiveTypeName.INT64, meaning),
                (out, value) -> out.write(number.applyAsLong(value), 0, 1),
                losesSpellings);
    }

    private Encoding wide(LogicalTypeAnnotation meaning, Function<Object, byte[]> bytes, boolean losesSpellings) {
        return new Encoding(
                Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                        .length(WIDE_BYTES)
                        .as(meaning)
                        .named(name),
                (out, value) -> out.write(Binary.fromConstantByteArray(bytes.apply(value)), 0, 1),
                losesSpellings);
    }

    private PrimitiveType of(PrimitiveTypeName physical, @Nullable LogicalTypeAnnotation meaning) {
        return Types.optional(physical).as(meaning).named(name);
    }
}
