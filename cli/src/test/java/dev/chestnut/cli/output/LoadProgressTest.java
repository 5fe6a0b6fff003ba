package dev.chestnut.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Progress;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoadProgressTest {
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final Terminal terminal = new Terminal(
            InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, new Terminal.Screen(true, 80, 80));

    @Test
    void beforeALongWaitForVectors_itSaysOnceWhatIsReady_andGivesTheWarnings() {
        Progress progress = terminal.loadProgress();
        progress.update(Progress.Step.SPELLING, 0, 100_000);
        progress.stored(List.of("Left out a total."));
        assertThat(err.toString(UTF_8)).doesNotContain("ready");

        progress.update(Progress.Step.EMBEDDING, 0, 100_000);
        progress.update(Progress.Step.EMBEDDING, 500, 100_000);
        assertThat(err.toString(UTF_8)).contains("Left out a total.");
        terminal.warn("Left out a total.");

        assertThat(err.toString(UTF_8)).containsOnlyOnce("Ctrl-C keeps that").containsOnlyOnce("Left out a total.");
    }

    @Test
    void aShortWait_needsNoWord() {
        Progress progress = terminal.loadProgress();
        progress.stored(List.of());

        progress.update(Progress.Step.EMBEDDING, 0, 100);

        assertThat(err.toString(UTF_8)).doesNotContain("Ctrl-C");
    }
}
