package dev.chestnut.formats.load;

import dev.chestnut.core.table.Row;
import dev.chestnut.core.write.ExistingRows;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the stored rows that have the ids of a file's rows, a batch at a time. */
final class Lookups {
    private static final int BATCH_ROWS = 1024;
    private static final int BATCH_CHARACTERS = 4 << 20;

    private final ExistingRows stored;
    private final Visitor visitor;
    private final List<String> ids = new ArrayList<>();
    private final List<FileLoad.Line> lines = new ArrayList<>();
    private long characters;

    interface Visitor {
        void visit(FileLoad.Line line, String id, @Nullable Row stored);
    }

    private Lookups(ExistingRows stored, Visitor visitor) {
        this.stored = stored;
        this.visitor = visitor;
    }

    /** Visits each row that fits and for which {@code idOf} gives an id. */
    static void visit(
            FileLoad load, ExistingRows stored, Function<FileLoad.Line, @Nullable String> idOf, Visitor visitor) {
        Lookups lookups = new Lookups(stored, visitor);
        load.forEach(line -> {
            String id = line.cells() == null ? null : idOf.apply(line);
            if (id != null) {
                lookups.add(id, line);
            }
        });
        lookups.flush();
    }

    private void add(String id, FileLoad.Line line) {
        ids.add(id);
        lines.add(line);
        characters += line.row().characters();
        if (ids.size() >= BATCH_ROWS || characters >= BATCH_CHARACTERS) {
            flush();
        }
    }

    private void flush() {
        Map<String, Row> found = stored.get(new LinkedHashSet<>(ids));
        for (int i = 0; i < ids.size(); i++) {
            visitor.visit(lines.get(i), ids.get(i), found.get(ids.get(i)));
        }
        ids.clear();
        lines.clear();
        characters = 0;
    }
}
