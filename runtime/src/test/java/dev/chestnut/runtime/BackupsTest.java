package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.NewKey;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupsTest {
    @TempDir
    Path folder;

    @Test
    void backup_takenDuringWritesAndSwaps_isOneWholeState() {
        Path data = folder.resolve("data");
        AtomicBoolean stop = new AtomicBoolean();
        try (Chestnut chestnut = ChildJvm.open(data)) {
            Stock stock = stock(chestnut);
            stock.create();
            NewKey key = chestnut.keys().create("acme", "reports", true);
            CompletableFuture<Void> swapping = CompletableFuture.runAsync(() -> {
                for (int from = 0; !stop.get(); from += 200) {
                    stock.load(from, from + stock.size(), true);
                }
            });
            try {
                for (int i = 0; i < 6; i++) {
                    Path backup = folder.resolve("backup" + i);
                    assertThat(Backups.save(data, backup, notice -> {}, Progress.NONE))
                            .isEqualTo(new Backups.Summary(1, stock.size()));
                    try (Chestnut restored = ChildJvm.open(restore(backup, "restored" + i))) {
                        stock(restored).catchUp();
                        assertThat(stock(restored).valuesInSearch()).isEqualTo(stock.size());
                        assertThat(stock(restored).assertClean().rows()).isEqualTo(stock.size());
                        assertThat(restored.keys().verify(key.token())).contains(key.key());
                    }
                }
            } finally {
                stop.set(true);
                swapping.join();
            }
        }
    }

    @Test
    void backup_leavesTheTargetsOtherFilesAlone() throws IOException {
        Path data = folder.resolve("data");
        try (Chestnut chestnut = ChildJvm.open(data)) {
            stock(chestnut).create();
        }
        Path share = folder.resolve("share");
        Path orders = Files.createDirectories(share.resolve("incoming")).resolve("orders.csv");
        Files.writeString(orders, "id\n1");

        Backups.save(data, share, notice -> {}, Progress.NONE);

        assertThat(orders).hasContent("id\n1");
    }

    @Test
    void restore_bringsBackRowsAndVectors_andOverwritesOnlyWhenAsked() {
        Path data = folder.resolve("data");
        Path backup = folder.resolve("backup");
        Map<String, String> saved;
        try (Chestnut chestnut = ChildJvm.open(data)) {
            stock(chestnut).create();
            saved = stock(chestnut).rows();
            Backups.save(data, backup, notice -> {}, Progress.NONE);
            stock(chestnut).deleteBay(0);
        }
        assertThatThrownBy(() -> Backups.save(data, backup, notice -> {}, Progress.NONE))
                .hasMessageContaining("already holds");
        assertThatThrownBy(() -> restore(backup, "data")).hasMessageContaining("already holds");

        Backups.restoreOver(backup, data, notice -> {}, Progress.NONE);

        try (Chestnut chestnut = ChildJvm.open(data)) {
            assertThat(stock(chestnut).rows()).isEqualTo(saved);
            assertThat(stock(chestnut).assertClean().vectorsOwed()).isZero();
        }
    }

    @Test
    void restore_fromABackupThatIsMissingOrDamaged_leavesTheData() throws IOException {
        Path data = folder.resolve("data");
        Path backup = folder.resolve("backup");
        try (Chestnut chestnut = ChildJvm.open(data)) {
            stock(chestnut).create();
        }
        assertThatThrownBy(() -> Backups.restoreOver(backup, data, notice -> {}, Progress.NONE))
                .hasMessageContaining("no Chestnut data");
        Backups.save(data, backup, notice -> {}, Progress.NONE);
        for (Path file : MoreFiles.listFiles(backup.resolve("rows"))) {
            if (file.toString().endsWith(".sst")) {
                Files.delete(file);
            }
        }

        assertThatThrownBy(() -> Backups.restoreOver(backup, data, notice -> {}, Progress.NONE))
                .isInstanceOf(ChestnutException.class);

        try (Chestnut chestnut = ChildJvm.open(data)) {
            assertThat(stock(chestnut).assertClean().rows()).isEqualTo(300);
        }
    }

    @Test
    void restore_fromABackupThatGoesWhileItWaitsItsTurn_leavesTheData() {
        Path data = folder.resolve("data");
        Path backup = folder.resolve("backup");
        Chestnut writer = ChildJvm.open(data);
        stock(writer).create();
        Backups.save(data, backup, notice -> {}, Progress.NONE);
        Consumer<String> onWaiting = notice -> {
            // As a mount point looks once its disk is unmounted.
            assertThat(backup.toFile().renameTo(folder.resolve("away").toFile()))
                    .isTrue();
            assertThat(backup.toFile().mkdir()).isTrue();
            writer.close();
        };

        assertThatThrownBy(() -> Backups.restoreOver(backup, data, onWaiting, Progress.NONE))
                .hasMessageContaining("no Chestnut data");

        try (Chestnut chestnut = ChildJvm.open(data)) {
            assertThat(stock(chestnut).assertClean().rows()).isEqualTo(300);
        }
    }

    @Test
    void restoreThatWasCutShort_isNotOpened_untilItIsRunAgain() throws IOException {
        Path data = folder.resolve("data");
        Path backup = folder.resolve("backup");
        try (Chestnut chestnut = ChildJvm.open(data)) {
            stock(chestnut).create();
        }
        Backups.save(data, backup, notice -> {}, Progress.NONE);
        Files.writeString(data.resolve("format"), "chestnut incomplete\n");
        assertThatThrownBy(() -> ChildJvm.open(data)).hasMessageContaining("cut short");

        try (Chestnut chestnut = ChildJvm.open(restore(backup, "data"))) {
            assertThat(stock(chestnut).assertClean().rows()).isEqualTo(300);
        }
    }

    @CanIgnoreReturnValue
    private Path restore(Path backup, String name) {
        Backups.restore(backup, folder.resolve(name), notice -> {}, Progress.NONE);
        return folder.resolve(name);
    }

    private static Stock stock(Chestnut chestnut) {
        return new Stock(chestnut, Scope.DEFAULT, 300, 2, Progress.NONE);
    }
}
