package dev.chestnut.graphql;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterators;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row of a result, which can't be changed. All rows of a field share their keys, which halves a result's memory. */
final class ResultRow extends AbstractMap<String, @Nullable Object> {
    private final ImmutableMap<String, Integer> places;
    private final @Nullable Object[] values;

    /** @param places where each key's value is, in order */
    ResultRow(ImmutableMap<String, Integer> places, @Nullable Object[] values) {
        this.places = places;
        this.values = values;
    }

    /** Its values, without the related rows among them. */
    List<@Nullable Object> ownValues() {
        List<@Nullable Object> own = new ArrayList<>(values.length);
        for (Object value : values) {
            own.add(value instanceof ResultRow || value instanceof List ? null : value);
        }
        return own;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        Integer place = places.get(key);
        return place == null ? null : values[place];
    }

    @Override
    public Collection<@Nullable Object> values() {
        return Collections.<@Nullable Object>unmodifiableList(Arrays.<@Nullable Object>asList(values));
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<String, @Nullable Object>> iterator() {
                return Iterators.transform(
                        places.entrySet().iterator(),
                        place -> new SimpleImmutableEntry<String, @Nullable Object>(
                                place.getKey(), values[place.getValue()]));
            }

            @Override
            public int size() {
                return values.length;
            }
        };
    }
}
