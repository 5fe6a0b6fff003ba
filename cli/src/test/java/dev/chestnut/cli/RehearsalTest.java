package dev.chestnut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher goes on after a rehearsal that fails, so only this would notice that starts have become slow. */
final class RehearsalTest {
    @Test
    void everyCommand_succeeds_withItsModel(@TempDir Path folder) throws IOException {
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        boolean succeeded = Rehearsal.run(folder, errors);

        assertThat(errors.toString(UTF_8)).doesNotContain("Error", "Warning");
        assertThat(succeeded).isTrue();
    }
}
