package dev.chestnut.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalPortsTest {
    @TempDir
    Path folder;

    @Test
    void reader_ofAFolderThatDoesNotExist_makesNothing_andSeesLaterWrites() {
        Path data = folder.resolve("data");
        try (LocalPorts reader = LocalPorts.openReadOnly(data)) {
            assertThat(keys(reader)).isEmpty();
            assertThat(data).doesNotExist();
            try (LocalPorts writer = LocalPorts.open(data, notice -> {})) {
                writer.catalog().put("a", 0, "");
                assertThat(keys(reader)).containsExactly("a");
                writer.catalog().put("b", 0, "");
            }
            assertThat(keys(reader)).containsExactly("a", "b");
        }
    }

    @Test
    void reader_duringACall_seesOneState() {
        try (LocalPorts writer = LocalPorts.open(folder, notice -> {});
                LocalPorts reader = LocalPorts.openReadOnly(folder)) {
            writer.catalog().put("a", 0, "");
            List<String> seen = reader.coordination().call(() -> {
                writer.catalog().removeAll("a");
                return keys(reader);
            });
            assertThat(seen).containsExactly("a");
            assertThat(keys(reader)).isEmpty();
        }
    }

    @Test
    void reader_whileWritersComeAndGo_missesNoEarlierWrite() {
        AtomicInteger written = new AtomicInteger();
        CompletableFuture<Void> writing = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 40; i++) {
                try (LocalPorts writer = LocalPorts.open(folder, notice -> {})) {
                    writer.catalog().put("k" + i, 0, "");
                    written.incrementAndGet();
                }
            }
        });
        do {
            int before = written.get();
            try (LocalPorts reader = LocalPorts.openReadOnly(folder)) {
                assertThat(keys(reader)).hasSizeGreaterThanOrEqualTo(before);
            }
        } while (!writing.isDone());
        writing.join();
    }

    @Test
    void secondWriter_waitsItsTurn_andSaysSo() {
        CompletableFuture<String> notice = new CompletableFuture<>();
        CompletableFuture<List<String>> second;
        try (LocalPorts first = LocalPorts.open(folder, ignored -> {})) {
            second = CompletableFuture.supplyAsync(() -> {
                try (LocalPorts ports = LocalPorts.open(folder, notice::complete)) {
                    return keys(ports);
                }
            });
            assertThat(notice.join()).contains("Waiting");
            first.catalog().put("a", 0, "");
        }
        assertThat(second.join()).containsExactly("a");
    }

    @Test
    void newerFormat_isRefusedUntouched() throws IOException {
        Files.writeString(folder.resolve("format"), "chestnut 2\n");
        assertThatThrownBy(() -> LocalPorts.open(folder, notice -> {}))
                .hasMessageContaining("format 2")
                .hasMessageContaining("newer version");
        assertThatThrownBy(() -> LocalPorts.openReadOnly(folder)).hasMessageContaining("format 2");
        assertThat(folder.toFile().list()).containsExactly("format");
    }

    @Test
    void someoneElsesFolder_isRefused() throws IOException {
        Files.createDirectory(folder.resolve("rows"));
        assertThatThrownBy(() -> LocalPorts.open(folder, notice -> {})).hasMessageContaining("`data`");
        assertThat(folder.toFile().list()).containsExactly("rows");
    }

    private static List<String> keys(LocalPorts ports) {
        return ports.coordination().call(() -> ports.catalog().keys(""));
    }
}
