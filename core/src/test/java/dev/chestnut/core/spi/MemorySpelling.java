package dev.chestnut.core.spi;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Spelling on the heap. A search weighs every value. */
final class MemorySpelling extends MemoryValues<TableId, Set<String>> implements SpellingIndex {
    @Override
    Object key(TableId table) {
        return table;
    }

    @Override
    public void add(TableId table, List<Entry> entries) {
        change(table, all -> entries.forEach(entry -> all.putIfAbsent(entry.value(), Set.copyOf(entry.terms()))));
    }

    @Override
    public List<IndexValue> candidates(TableId table, Set<String> indexes, List<String> terms, int limit) {
        Map<IndexValue, Set<String>> all = Maps.filterKeys(stored(table), value -> indexes.contains(value.index()));
        Set<String> asked = Set.copyOf(terms);
        Multiset<String> holders = HashMultiset.create();
        all.values().forEach(own -> holders.addAll(Sets.intersection(own, asked)));
        double size = all.size();
        Map<IndexValue, Double> scores = new LinkedHashMap<>();
        all.forEach((value, own) -> Sets.intersection(own, asked)
                .forEach(term -> scores.merge(
                        value, Math.log(1 + size / holders.count(term)) / Math.sqrt(own.size()), Double::sum)));
        return scores.keySet().stream()
                .sorted(Comparator.comparing(scores::get).reversed())
                .limit(limit)
                .toList();
    }
}
