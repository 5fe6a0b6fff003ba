package dev.chestnut.cli.output;

import dev.chestnut.api.FileFormat;
import java.util.Optional;

/** The values of {@code --format}. */
public enum Format {
    TABLE,
    JSON,
    JSONL,
    CSV;

    /** The same format in the engine's terms. A table is drawn here, so it has none. */
    public Optional<FileFormat> fileFormat() {
        return switch (this) {
            case TABLE -> Optional.empty();
            case JSON -> Optional.of(FileFormat.JSON);
            case JSONL -> Optional.of(FileFormat.JSONL);
            case CSV -> Optional.of(FileFormat.CSV);
        };
    }
}
