package dev.chestnut.core.query;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Folds rows into groups. The result doesn't depend on the order that the rows come in, and so not on the plan. */
final class Grouping {
    static final int MAX_GROUPS = 100_000;

    private static final long MAX_BYTES = 100L << 20;
    private static final int BYTES_PER_VALUE = 80;
    private static final int BYTES_PER_GROUP = 300;
    private static final int LEAST_AVERAGE_DIGITS = 20;

    private final List<Attribute> groupBy;
    private final List<Measure> measures;
    private final List<Attribute> attributes;
    private final TypeMismatches misfits;
    private final Map<List<@Nullable String>, Tally> tallies = new HashMap<>();

    /** The same, by each way that their keys are written, since finding a value's identity is slow. */
    private final Map<List<@Nullable Object>, Tally> byWrittenKey = new HashMap<>();

    private final MemoryBudget.Reservation memory = MemoryBudget.current();
    private long bytes;
    private long reserved;

    /** What medians, distinct counts and written keys hold, which only the memory budget limits. */
    private long countedBytes;

    Grouping(Table table, List<Attribute> groupBy, List<Measure> measures, Trace trace) {
        this.groupBy = groupBy;
        this.measures = measures;
        this.attributes = Stream.concat(
                        groupBy.stream(), measures.stream().map(measure -> new Attribute.Stored(measure.column())))
                .toList();
        this.misfits = new TypeMismatches(table, trace);
        if (groupBy.isEmpty()) {
            // With nothing to group by there is one group, even of no rows.
            tallies.put(List.of(), new Tally());
        }
    }

    /** What it reads of each row: the attributes of the key, and then one for each measure. */
    List<Attribute> attributes() {
        return attributes;
    }

    void add(Row row) {
        @Nullable Object[] values = new Object[attributes.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = misfits.read(attributes.get(i), row);
        }
        add(values);
    }

    /** Warns if the row has no value because it is at odds with the schema. */
    void noteNull(Attribute attribute, Row row) {
        misfits.read(attribute, row);
    }

    /** Adds a row by its values of the {@link #attributes}. The array is not kept. */
    void add(@Nullable Object[] values) {
        List<@Nullable Object> key = Arrays.<@Nullable Object>asList(Arrays.copyOf(values, groupBy.size()));
        Tally tally = byWrittenKey.get(key);
        (tally == null ? tallyOf(key) : tally).add(values);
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
        long needed = bytes + countedBytes + (long) BYTES_PER_GROUP * tallies.size();
        if (needed > reserved) {
            memory.reserve(needed - reserved);
            reserved = needed;
        }
    }

    private Tally tallyOf(List<@Nullable Object> key) {
        List<@Nullable String> identity = new ArrayList<>(key.size());
        key.forEach(value -> identity.add(value == null ? null : Values.identity(value)));
        Tally tally = tallies.computeIfAbsent(identity, unseen -> new Tally());
        tally.writtenAs(key);
        byWrittenKey.put(key, tally);
        countedBytes += BYTES_PER_VALUE + Footprint.of(key);
        return tally;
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

        void writtenAs(List<@Nullable Object> rowKey) {
            for (int i = 0; i < key.length; i++) {
                Object value = rowKey.get(i);
                Object sofar = key[i];
                if (value != null) {
                    key[i] = keep(sofar, sofar == null ? value : plainer(sofar, value));
                }
            }
        }

        void add(@Nullable Object[] values) {
            rows++;
            for (int i = 0; i < figures.length; i++) {
                Object value = values[key.length + i];
                Object sofar = figures[i];
                Measure.Function function = measures.get(i).function();
                if (value != null
                        && (function == Measure.Function.MEDIAN || function == Measure.Function.COUNT_DISTINCT)) {
                    ValueCounts seen = sofar == null ? new ValueCounts() : (ValueCounts) sofar;
                    countedBytes += seen.add(value) + (sofar == null ? BYTES_PER_VALUE : 0);
                    figures[i] = seen;
                } else if (value != null) {
                    counts[i]++;
                    figures[i] = keep(sofar, sofar == null ? value : fold(function, sofar, value));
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
                Object figure = figures[i];
                results.add(
                        switch (measures.get(i).function()) {
                            case AVG -> figure instanceof BigDecimal sum ? average(sum, counts[i]) : null;
                            case MEDIAN -> figure instanceof ValueCounts seen ? seen.median() : null;
                            case COUNT_DISTINCT ->
                                BigDecimal.valueOf(figure instanceof ValueCounts seen ? seen.distinct() : 0);
                            case SUM, MIN, MAX -> figure;
                        });
            }
            return new Group(Arrays.<@Nullable Object>asList(key), rows, results);
        }
    }
}
