package dev.chestnut.core.link;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.math.Quantiles;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How an input's number or date usually follows from the stored one, as it does after a fee or a delay. */
public record Offset(double factor, double shift) {
    static final Offset NONE = new Offset(1, 0);

    private static final int FEWEST_PAIRS = 5;
    private static final int MINUTES_OF_A_DAY = 1440;

    /** An offset is taken only if it leaves this share of the distance, or less. */
    private static final double GAIN = 0.6;

    /** Differences are told apart to one part in so many, and ratios likewise. */
    private static final double EXACT = 1e6;

    private static final double RATIO = 1e3;

    /** The commonest offset must be far commoner than the one this many places behind it. */
    private static final int RIVALS = 4;

    /** A field's measures in a pair whose names agree. */
    record Observed(double stored, double input, boolean likely) {}

    double applyTo(double stored) {
        return factor * stored + shift;
    }

    /** In words, or null if there is none. */
    @Nullable
    String describe(FieldKind kind) {
        if (equals(NONE)) {
            return null;
        }
        if (kind.isTime()) {
            boolean days = Math.abs(shift) >= 1;
            String count = figure(Math.abs(shift) * (days ? 1 : MINUTES_OF_A_DAY));
            return "%s %s%s %s"
                    .formatted(
                            count,
                            days ? "day" : "minute",
                            count.equals("1") ? "" : "s",
                            shift > 0 ? "later" : "earlier");
        }
        String added = figure(Math.abs(shift)) + (shift > 0 ? " more" : " less");
        return factor == 1
                ? added
                : figure(factor) + " times as much" + (Math.abs(shift) < 0.005 ? "" : ", and " + added);
    }

    private static String figure(double number) {
        return BigDecimal.valueOf(number)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    /**
     * An exact offset shows as one that many candidates share, even while they lose to nearer ones. Any other is found
     * among the likely pairs.
     */
    static Offset fit(FieldKind kind, List<Observed> candidates, int inputRows) {
        Multiset<Offset> exact = LinkedHashMultiset.create();
        for (Observed pair : candidates) {
            exact.add(new Offset(1, Math.round((pair.input() - pair.stored()) * EXACT) / EXACT));
            if (!kind.isTime() && pair.input() != pair.stored() && pair.stored() != 0) {
                exact.add(new Offset(Math.round(pair.input() / pair.stored() * RATIO) / RATIO, 0));
            }
        }
        List<Multiset.Entry<Offset>> commonest = exact.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> -entry.getCount()))
                .limit(RIVALS + 1)
                .toList();
        List<Observed> likely = candidates.stream().filter(Observed::likely).toList();
        Offset line = line(
                kind,
                likely.stream().mapToDouble(Observed::stored).toArray(),
                likely.stream().mapToDouble(Observed::input).toArray());
        boolean standsOut = !commonest.isEmpty()
                && commonest.getFirst().getCount() >= Math.max(FEWEST_PAIRS, inputRows / 5)
                && (commonest.size() <= RIVALS
                        || commonest.getFirst().getCount()
                                >= 4 * commonest.getLast().getCount());
        return standsOut ? commonest.getFirst().getElement() : line;
    }

    /** The simplest line that most of the pairs lie near. Medians make it deaf to the pairs that are wrong. */
    private static Offset line(FieldKind kind, double[] stored, double[] inputs) {
        int pairs = stored.length;
        if (pairs < FEWEST_PAIRS) {
            return NONE;
        }
        Stream<Offset> lines = Stream.of(withFactor(1, stored, inputs));
        if (!kind.isTime()) {
            double ratio = median(IntStream.range(0, pairs)
                    .filter(i -> stored[i] != 0)
                    .mapToDouble(i -> inputs[i] / stored[i])
                    .toArray());
            lines = Stream.concat(
                    lines, Stream.of(new Offset(ratio, 0), withFactor(slope(stored, inputs), stored, inputs)));
        }
        Offset best = NONE;
        for (Offset line : lines.toList()) {
            best = line.miss(kind, stored, inputs) < GAIN * best.miss(kind, stored, inputs) ? line : best;
        }
        return kind == FieldKind.DATE ? new Offset(1, Math.rint(best.shift)) : best;
    }

    /** Theil and Sen's slope, over pairs of points that lie half the range apart. */
    private static double slope(double[] stored, double[] inputs) {
        List<Integer> order = IntStream.range(0, stored.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> stored[i]))
                .toList();
        int half = stored.length / 2;
        return median(IntStream.range(0, half)
                .mapToDouble(i -> (inputs[order.get(i + half)] - inputs[order.get(i)])
                        / (stored[order.get(i + half)] - stored[order.get(i)]))
                .filter(Double::isFinite)
                .toArray());
    }

    private static Offset withFactor(double factor, double[] stored, double[] inputs) {
        return new Offset(
                factor,
                median(IntStream.range(0, stored.length)
                        .mapToDouble(i -> inputs[i] - factor * stored[i])
                        .toArray()));
    }

    private double miss(FieldKind kind, double[] stored, double[] inputs) {
        return median(IntStream.range(0, stored.length)
                .mapToDouble(i -> Math.abs(inputs[i] - applyTo(stored[i]))
                        / (kind.isTime() ? 1 : Math.max(Math.abs(inputs[i]), 0.01)))
                .toArray());
    }

    private static double median(double[] numbers) {
        return numbers.length == 0 ? 1 : Quantiles.median().compute(numbers);
    }
}
