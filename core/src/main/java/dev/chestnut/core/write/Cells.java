package dev.chestnut.core.write;

import com.google.common.collect.ImmutableMap;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One row's cells by storage name, read from its array. A load's rows share their names, and need no table each. */
final class Cells extends AbstractMap<String, String> {
    private final Names names;
    private final @Nullable String[] texts;
    private final int size;

    /** The storage names of a file's columns. */
    record Names(List<String> inOrder, Map<String, Integer> places) {
        static Names of(List<String> inOrder) {
            ImmutableMap.Builder<String, Integer> places = ImmutableMap.builder();
            for (int place = 0; place < inOrder.size(); place++) {
                places.put(inOrder.get(place), place);
            }
            return new Names(inOrder, places.buildOrThrow());
        }
    }

    /** @param texts by column, null where there is no value */
    Cells(Names names, @Nullable String[] texts) {
        int filled = 0;
        for (String text : texts) {
            filled += text == null ? 0 : 1;
        }
        this.names = names;
        this.texts = texts.clone();
        this.size = filled;
    }

    @Override
    public @Nullable String get(@Nullable Object name) {
        Integer place = names.places().get(name);
        return place == null || place >= texts.length ? null : texts[place];
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
        return get(name) != null;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super String> action) {
        for (int place = 0; place < texts.length; place++) {
            String text = texts[place];
            if (text != null) {
                action.accept(names.inOrder().get(place), text);
            }
        }
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
        Map<String, String> copy = LinkedHashMap.newLinkedHashMap(size);
        forEach(copy::put);
        return Collections.unmodifiableSet(copy.entrySet());
    }
}
