package dev.chestnut.core.schema;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A date and time as it was written. One without an offset is compared as if it were in UTC, so that the machine's
 * time zone changes nothing.
 */
public record Timestamp(LocalDateTime local, @Nullable ZoneOffset offset) {
    private static final int DATE_LENGTH = "2000-01-01".length();
    private static final OffsetDateTime FIRST = LocalDateTime.MIN.atOffset(ZoneOffset.UTC);
    private static final OffsetDateTime LAST = LocalDateTime.MAX.atOffset(ZoneOffset.UTC);
    private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .optionalStart()
            .appendOffsetId()
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    /** Reads ISO 8601, where a space may stand for the T and a date alone means its midnight. */
    static Timestamp parse(String text) {
        if (text.length() == DATE_LENGTH) {
            return new Timestamp(LocalDate.parse(text).atStartOfDay(), null);
        }
        TemporalAccessor parsed = ISO.parseBest(text.replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
        if (!(parsed instanceof OffsetDateTime zoned)) {
            return new Timestamp((LocalDateTime) parsed, null);
        }
        if (zoned.isBefore(FIRST) || zoned.isAfter(LAST)) {
            throw new DateTimeException("In UTC, it is outside the calendar.");
        }
        return new Timestamp(zoned.toLocalDateTime(), zoned.getOffset());
    }

    public Instant instant() {
        return local.toInstant(offset == null ? ZoneOffset.UTC : offset);
    }

    @Override
    public String toString() {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local) + (offset == null ? "" : offset.getId());
    }
}
