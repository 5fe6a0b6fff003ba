package dev.chestnut.core.query;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Timestamp;
import dev.chestnut.core.schema.Values;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;

/** A date that is compared with a timestamp stands for its whole day, from one midnight in UTC up to the next. */
final class WholeDays {
    private WholeDays() {}

    static boolean isDay(Attribute attribute, Object operand) {
        return attribute.type() == FieldType.TIMESTAMP
                && operand instanceof String text
                && Values.parse(FieldType.DATE, text) != null;
    }

    /** The first moment after a day. */
    static Timestamp end(Attribute attribute, Object day) {
        return inUtc(start(attribute, day).plus(1, ChronoUnit.DAYS));
    }

    /** The times that a list of days and exact timestamps covers. */
    static ImmutableRangeSet<Instant> covered(Attribute attribute, Collection<?> operands) {
        List<Range<Instant>> ranges = operands.stream()
                .map(operand -> isDay(attribute, operand)
                        ? Range.closedOpen(
                                start(attribute, operand),
                                end(attribute, operand).instant())
                        : Range.singleton(start(attribute, operand)))
                .toList();
        return ImmutableRangeSet.unionOf(ranges);
    }

    static Timestamp inUtc(Instant instant) {
        return new Timestamp(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), null);
    }

    private static Instant start(Attribute attribute, Object operand) {
        return ((Timestamp) Operands.value(attribute, operand)).instant();
    }
}
