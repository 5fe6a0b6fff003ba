package dev.chestnut.bench.peers;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What one program achieved at one work.
 *
 * @param notes what else was seen, such as its memory
 */
record Figure(double value, String unit, List<String> notes) {
    static Figure seconds(double seconds) {
        return new Figure(seconds, " s", List.of());
    }

    static Figure millis(double millis) {
        return new Figure(millis, " ms", List.of());
    }

    static Figure rate(long count, double seconds) {
        return new Figure(count / seconds, "/s", List.of());
    }

    Figure with(String note) {
        return new Figure(
                value, unit, Stream.concat(notes.stream(), Stream.of(note)).toList());
    }

    Figure withHits(double share) {
        // Rounded down, so that a near miss never reads as the target.
        return with("hit@1 " + number(Math.floor(share * 1000 + 1e-9) / 10) + "%");
    }

    /** @param bytes 0 where the system doesn't tell */
    Figure withMemory(long bytes) {
        return bytes == 0 ? this : with("memory " + number(bytes / 1e6) + " MB");
    }

    Figure withDisk(long bytes) {
        return with("disk " + number(bytes / 1e6) + " MB");
    }

    String text() {
        return number(value) + unit + (notes.isEmpty() ? "" : " (" + String.join(", ", notes) + ")");
    }

    /** Three digits, which is more than a run repeats. */
    static String number(double value) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros();
        return rounded.scale() > 0 ? rounded.toPlainString() : count(rounded.longValue());
    }

    static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
