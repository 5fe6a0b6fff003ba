package dev.chestnut.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.primitives.Bytes;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Spells the typed values that a library gives as the text that a load reads. */
public final class CellText {
    private CellText() {}

    /** Null for NaN, which is how data frames mark a missing number. */
    public static @Nullable String of(Object value) {
        return switch (value) {
            case String text -> text;
            case Double number -> number.isNaN() ? null : plain(number.toString());
            case Float number -> number.isNaN() ? null : plain(number.toString());
            case BigDecimal number -> number.toPlainString();
            case Instant instant -> of(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)) + "Z";
            case OffsetDateTime time ->
                of(time.toLocalDateTime()) + time.getOffset().getId();
            case LocalDateTime time -> time.toLocalDate() + "T" + of(time.toLocalTime());
            case LocalTime time -> time.getSecond() == 0 && time.getNano() == 0 ? time + ":00" : time.toString();
            case byte[] bytes ->
                Utf8.isWellFormed(bytes) && !Bytes.contains(bytes, (byte) 0)
                        ? new String(bytes, UTF_8)
                        : "\\x" + HexFormat.of().formatHex(bytes);
            default -> value.toString();
        };
    }

    private static String plain(String number) {
        return number.indexOf('E') < 0
                ? number
                : new BigDecimal(number).stripTrailingZeros().toPlainString();
    }
}
