package dev.chestnut.cli.output;

import dev.chestnut.api.Progress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells a person who is waiting for many vectors that the rest of the load is done, and that they may stop it. */
final class LoadProgress implements Progress {
    /** A few seconds of embedding. */
    private static final int MANY_VALUES = 5_000;

    private final Progress bar;
    private final Terminal terminal;
    private @Nullable List<String> untold;

    LoadProgress(Progress bar, Terminal terminal) {
        this.bar = bar;
        this.terminal = terminal;
    }

    @Override
    public void stored(List<String> warnings) {
        untold = warnings;
    }

    @Override
    public void update(Step step, long done, long total) {
        if (untold != null && step == Step.EMBEDDING && total >= MANY_VALUES) {
            // Whoever stops here never sees the summary.
            untold.forEach(terminal::warn);
            untold = null;
            terminal.note("The rows are stored, and search by spelling is ready. Ctrl-C keeps that, and"
                    + " \"chestnut embed\" then finishes search by meaning.");
        }
        bar.update(step, done, total);
    }
}
