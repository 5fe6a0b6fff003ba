package dev.chestnut.formats;

import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.core.write.LoadTarget;
import dev.chestnut.formats.load.Load;
import java.util.List;

/** Loads files into a table. */
public final class Loader {
    private Loader() {}

    /** Nothing is stored unless every file is readable and, unless bad rows are to be skipped, every row fits. */
    public static LoadReport load(LoadTarget target, List<Input> inputs, LoadOptions options, Progress progress) {
        try (Load load = new Load(target, inputs, options, progress)) {
            return load.run();
        }
    }
}
