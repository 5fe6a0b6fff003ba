package dev.chestnut.formats.match;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.Progress;
import dev.chestnut.core.link.InputTable;
import dev.chestnut.core.link.Links;
import dev.chestnut.formats.TextRows;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A file's rows as the linker reads them.
 *
 * @param places which of the file's columns are the input
 */
record FileInput(TextRows rows, List<Integer> places, InputColumns named, Progress progress) implements InputTable {
    FileInput(TextRows rows, Progress progress) {
        this(rows, IntStream.range(0, rows.headings().size()).boxed().toList(), progress);
    }

    FileInput(TextRows rows, List<Integer> places, Progress progress) {
        this(rows, places, new InputColumns(pick(rows.headings(), places), pick(rows.names(), places)), progress);
    }

    private static <T extends @Nullable Object> List<T> pick(List<T> all, List<Integer> places) {
        if (places.size() == all.size()) {
            return all;
        }
        List<T> picked = new ArrayList<>(places.size());
        places.forEach(place -> picked.add(all.get(place)));
        return picked;
    }

    @Override
    public List<String> columns() {
        return named.keys();
    }

    @Override
    public int find(String column) {
        return named.find(column);
    }

    @Override
    public void forEach(Consumer<List<@Nullable String>> action) {
        forEach(Progress.Step.READING, action);
    }

    /** Reads the file again, to write each row beside what was found for it. */
    void forEachWith(Links links, BiConsumer<List<@Nullable String>, Links.Result> action) {
        Iterator<Links.Result> found = links.results();
        forEach(Progress.Step.WRITING, row -> action.accept(row, found.next()));
    }

    private void forEach(Progress.Step step, Consumer<List<@Nullable String>> action) {
        Counter counter = new Counter(progress, step, rows.count());
        rows.forEach(row -> {
            action.accept(pick(row, places));
            counter.count();
        });
    }

    @Override
    public FieldType type(int column) {
        return rows.type(places.get(column));
    }

    @Override
    public @Nullable String stored(int column, String cell, FieldType type) {
        return rows.stored(places.get(column), cell, type);
    }
}
