package dev.chestnut.cli.output;

import dev.chestnut.api.Progress;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Words a step's progress as one line, with the time left at the step's pace so far. */
final class ProgressBar implements Progress {
    private static final long REDRAW_NANOS = Duration.ofMillis(100).toNanos();
    private static final long ESTIMATE_AFTER_NANOS = Duration.ofSeconds(1).toNanos();
    private static final int WIDEST_BAR = 30;
    private static final int ROOM_FOR_WORDS = 68;

    private final int width;
    private final LongSupplier nanos;
    private final Consumer<String> screen;
    private @Nullable Step step;
    private long startedAt;
    private long doneAtStart;
    private long drawnAt;

    ProgressBar(int width, LongSupplier nanos, Consumer<String> screen) {
        this.width = width;
        this.nanos = nanos;
        this.screen = screen;
    }

    @Override
    public void update(Step current, long done, long total) {
        long now = nanos.getAsLong();
        if (current != step || done < doneAtStart) {
            step = current;
            startedAt = now;
            doneAtStart = done;
        } else if (now - drawnAt < REDRAW_NANOS && done != total) {
            return;
        }
        drawnAt = now;
        String line = total > 0
                ? bar(done, total) + amount(current, done) + " of " + amount(current, total) + unit(current)
                        + timeLeft(now, done, total)
                : current == Step.LEARNING ? "from the rows" : amount(current, done) + unit(current);
        screen.accept(Text.shorten(title(current) + " " + line, width));
    }

    private String bar(long done, long total) {
        double share = Math.min((double) done / total, 1);
        int length = Math.clamp(width - ROOM_FOR_WORDS, 0, WIDEST_BAR);
        int filled = (int) (share * length);
        return "█".repeat(filled)
                + "░".repeat(length - filled)
                + String.format(Locale.ROOT, " %3d%%  ", (int) (share * 100));
    }

    private String timeLeft(long now, long done, long total) {
        if (now - startedAt < ESTIMATE_AFTER_NANOS || done <= doneAtStart || done >= total) {
            return "";
        }
        long seconds = (long) Math.ceil((now - startedAt) / 1e9 / (done - doneAtStart) * (total - done));
        if (seconds < 60) {
            return ", " + seconds + " s left";
        }
        long minutes = Math.round(seconds / 60.0);
        return ", " + (minutes < 60 ? "" : minutes / 60 + " h ") + minutes % 60 + " min left";
    }

    private static String title(Step step) {
        return switch (step) {
            case CHECKING -> "Checking";
            case STORING -> "Storing";
            case BACKFILLING -> "Backfilling";
            case SPELLING -> "Indexing";
            case EMBEDDING -> "Embedding";
            case READING -> "Reading";
            case LEARNING -> "Learning";
            case MATCHING -> "Matching";
            case WRITING -> "Writing";
            case VERIFYING -> "Verifying";
        };
    }

    private static String amount(Step step, long amount) {
        return step == Step.CHECKING ? String.format(Locale.ROOT, "%,.1f", amount / 1e6) : Text.number(amount);
    }

    private static String unit(Step step) {
        return switch (step) {
            case CHECKING -> " MB";
            case SPELLING, EMBEDDING -> " values";
            case STORING, BACKFILLING, READING, LEARNING, MATCHING, WRITING, VERIFYING -> " rows";
        };
    }
}
