package dev.chestnut.core.query;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Folds rows into groups. The result doesn't depend on the order that the rows come in, and so not on the plan. */
final class Grouping {
    static final int MAX_GROUPS = 100_000;

    private static final long MAX_BYTES = 100L << 20;
    private static final int BYTES_PER_VALUE = 80;
    private static final int LEAST_AVERAGE_DIGITS = 20;

    private final List<Attribute> groupBy;
    private final List<Measure> measures;
    private final List<Attribute> measured;
    private final Misfits misfits;
    private final Map<List<@Nullable String>, Tally> tallies = new HashMap<>();
    private long bytes;

    Grouping(Table table, List<Attribute> groupBy, List<Measure> measures, Trace trace) {
        this.groupBy = groupBy;
        this.measures = measures;
        this.measured = measures.stream()
                .<Attribute>map(measure -> new Attribute.Stored(measure.column()))
                .toList();
        this.misfits = new Misfits(table, trace);
        if (groupBy.isEmpty()) {
            // With nothing to group by there is one group, even of no rows.
            tallies.put(List.of(), new Tally());
        }
    }

    void add(Row row) {
        List<@Nullable Object> key = new ArrayList<>(groupBy.size());
        List<@Nullable String> identity = new ArrayList<>(groupBy.size());
        for (Attribute attribute : groupBy) {
            Object value = misfits.read(attribute, row);
            key.add(value);
            identity.add(value == null ? null : Values.identity(value));
        }
        tallies.computeIfAbsent(identity, unseen -> new Tally()).add(key, row);
        if (tallies.size() > MAX_GROUPS || bytes > MAX_BYTES) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT,
                            "The groups passed the limit of %,d groups or %d MB. Narrow the filter, or group by"
                                    + " fields with fewer distinct values.",
                            MAX_GROUPS,
                            MAX_BYTES >> 20));
        }
    }

    List<Group> groups() {
        Comparator<Group> byKey = (left, right) -> {
            int order = 0;
            for (int part = 0; order == 0 && part < groupBy.size(); part++) {
                order = Order.compareValues(left.key().get(part), right.key().get(part), false);
            }
            return order;
        };
        return tallies.values().stream().map(Tally::group).sorted(byKey).toList();
    }

    private static Object fold(Measure.Function function, Object sofar, Object value) {
        if (function == Measure.Function.SUM || function == Measure.Function.AVG) {
            return ((BigDecimal) sofar).add((BigDecimal) value);
        }
        int order = Values.compare(value, sofar);
        if (order == 0) {
            return plainer(sofar, value);
        }
        return (order < 0) == (function == Measure.Function.MIN) ? value : sofar;
    }

    /** One of two equal values that may be written differently, as 1.5 and 1.50 are. */
    private static Object plainer(Object left, Object right) {
        return left.equals(right) || Values.text(left).compareTo(Values.text(right)) < 0 ? left : right;
    }

    private static BigDecimal average(BigDecimal sum, long count) {
        MathContext digits =
                new MathContext(Math.max(LEAST_AVERAGE_DIGITS, sum.precision() + 4), RoundingMode.HALF_EVEN);
        return sum.divide(BigDecimal.valueOf(count), digits);
    }

    private final class Tally {
        private final @Nullable Object[] key = new Object[groupBy.size()];
        private final @Nullable Object[] figures = new Object[measures.size()];
        private final long[] counts = new long[measures.size()];
        private long rows;

        void add(List<@Nullable Object> rowKey, Row row) {
            rows++;
            for (int i = 0; i < key.length; i++) {
                Object value = rowKey.get(i);
                Object sofar = key[i];
                if (value != null) {
                    key[i] = keep(sofar, sofar == null ? value : plainer(sofar, value));
                }
            }
            for (int i = 0; i < figures.length; i++) {
                Object value = misfits.read(measured.get(i), row);
                Object sofar = figures[i];
                if (value != null) {
                    counts[i]++;
                    figures[i] = keep(
                            sofar, sofar == null ? value : fold(measures.get(i).function(), sofar, value));
                }
            }
            if (rows == 1) {
                bytes += (long) BYTES_PER_VALUE * (key.length + figures.length);
            }
        }

        private Object keep(@Nullable Object dropped, Object kept) {
            bytes += (kept instanceof String text ? text.length() : 0)
                    - (dropped instanceof String text ? text.length() : 0);
            return kept;
        }

        Group group() {
            List<@Nullable Object> results = new ArrayList<>(figures.length);
            for (int i = 0; i < figures.length; i++) {
                boolean mean = measures.get(i).function() == Measure.Function.AVG;
                results.add(mean && figures[i] instanceof BigDecimal sum ? average(sum, counts[i]) : figures[i]);
            }
            return new Group(Arrays.<@Nullable Object>asList(key), rows, results);
        }
    }
}
