package dev.chestnut.runtime;

import dev.chestnut.api.CheckReport;
import dev.chestnut.api.Progress;
import dev.chestnut.core.engine.Engine;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.embeddings.Embedders;
import dev.chestnut.local.FolderCopy;
import dev.chestnut.local.LocalPorts;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * Saves and restores data folders. A backup is itself a data folder, with every tenant and key, and is checked against
 * its rows before it counts as finished.
 */
public final class Backups {
    private Backups() {}

    /** What a backup or a restore came to. */
    public record Summary(int tables, long rows) {}

    /** Copies the data as it is at one moment into a folder that holds none. A writer may go on meanwhile. */
    public static Summary save(Path data, Path backup, Consumer<String> notices, Progress progress) {
        return copy(data, backup, false, notices, progress);
    }

    /** Fills a data folder that holds no data. */
    public static Summary restore(Path backup, Path data, Consumer<String> notices, Progress progress) {
        return copy(backup, data, false, notices, progress);
    }

    /** Replaces all that a data folder holds, once its writer has finished and the backup has been read whole. */
    public static Summary restoreOver(Path backup, Path data, Consumer<String> notices, Progress progress) {
        return copy(backup, data, true, notices, progress);
    }

    private static Summary copy(Path from, Path to, boolean overwrite, Consumer<String> notices, Progress progress) {
        return new FolderCopy(from, to).run(overwrite, notices, copy -> {
            ModelChoice noModel = new ModelChoice(ModelChoice.NONE, Embedders.DEFAULT_MODEL);
            try (LocalPorts ports = LocalPorts.open(copy, notices);
                    Engine engine = new Engine(ports, new Embedders(notices), noModel, notices)) {
                List<CheckReport.CheckedTable> tables = engine.tenants().names().stream()
                        .flatMap(tenant -> engine.maintenance().repair(tenant, progress).tables().stream())
                        .toList();
                engine.tenants().names().forEach(engine.maintenance()::sweepCopy);
                return new Summary(
                        tables.size(),
                        tables.stream()
                                .mapToLong(CheckReport.CheckedTable::rows)
                                .sum());
            }
        });
    }
}
