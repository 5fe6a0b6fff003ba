package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fills a real, small file system under each change. */
class FullDiskTest {
    private static final String MOUNT = "mount -t tmpfs -o size=24m none \"$0\" && exec \"$@\"";
    private static final String RECOVERED = "recovered";

    @TempDir
    Path folder;

    /** Runs where the small file system is mounted. */
    static final class OnSmallDisk {
        public static void main(String[] arguments) throws IOException {
            Path disk = Path.of(arguments[0]);
            try (Chestnut chestnut = ChildJvm.open(disk.resolve("data"))) {
                for (Change change : Change.values()) {
                    List<Map<String, String>> states =
                            newStock(chestnut, "rehearsal" + change).statesDuring(change);
                    Stock stock = newStock(chestnut, change.name());
                    Path ballast = Files.write(
                            disk.resolve("ballast"),
                            new byte[(int) Files.getFileStore(disk).getUsableSpace()]);
                    AtomicInteger acknowledged = new AtomicInteger();

                    assertThatThrownBy(() -> change.make(stock, acknowledged::incrementAndGet))
                            .isInstanceOf(ChestnutException.class)
                            .hasMessageContaining("No space left on device");
                    assertThat(stock.rows()).isNotEmpty();
                    assertThatThrownBy(chestnut::checkHealth)
                            .hasMessageContaining("disk is full")
                            .hasMessageNotContaining(disk.toString());

                    Files.delete(ballast);
                    // RocksDB looks for room every five seconds.
                    org.awaitility.Awaitility.await()
                            .atMost(Duration.ofMinutes(1))
                            .untilAsserted(() -> assertThat(catchThrowable(chestnut::checkHealth))
                                    .isNull());
                    chestnut.config().put("probe", "probe", "probe", change.name());
                    stock.assertRecovers(change, states, acknowledged.get());
                }
            }
            try (Chestnut reopened = ChildJvm.open(disk.resolve("data"))) {
                Stream.of(Change.values())
                        .forEach(change -> stock(reopened, change.name()).assertClean());
            }
            System.out.println(RECOVERED);
        }

        private static Stock newStock(Chestnut chestnut, String tenant) {
            Stock stock = stock(chestnut, tenant);
            stock.create();
            return stock;
        }

        private static Stock stock(Chestnut chestnut, String tenant) {
            return new Stock(chestnut, new Scope(tenant, "default"), 600, 2, Progress.NONE);
        }

        private OnSmallDisk() {}
    }

    @Test
    void fullDisk_givesAClearError_losesNothing_andNeedsNoRestartOnceThereIsRoom()
            throws IOException, InterruptedException {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        boolean canMount = new ProcessBuilder("sh", "-c", "unshare -rm mount -t tmpfs none \"$0\"", disk.toString())
                        .start()
                        .waitFor()
                == 0;
        assumeTrue(
                canMount || "true".equals(System.getenv("CI")),
                "Needs Linux, and \"unshare\" with the right to mount a tmpfs.");
        List<String> command = new ArrayList<>(List.of("unshare", "-rm", "sh", "-c", MOUNT, disk.toString()));
        command.addAll(ChildJvm.command(folder, OnSmallDisk.class, disk));

        Process child = new ProcessBuilder(command).redirectErrorStream(true).start();

        assertThat(new String(child.getInputStream().readAllBytes(), UTF_8)).isEqualToIgnoringNewLines(RECOVERED);
        assertThat(child.waitFor()).isZero();
    }
}
