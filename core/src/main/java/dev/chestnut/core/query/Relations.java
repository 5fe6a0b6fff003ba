package dev.chestnut.core.query;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The relations among a tenant's tables, by their names in GraphQL. A reference is followed only while the schema that
 * it names is defined and has a key of one field, so schemas may be put and deleted in any order.
 */
public final class Relations {
    // Most queries follow no relation, and shouldn't pay for a look at every field of every schema.
    private final Supplier<List<Relation>> all;

    public Relations(List<Table> tables) {
        this.all = Suppliers.memoize(() -> find(tables));
    }

    /** The references that a table's fields hold, by their forward names. */
    public Map<String, Relation> from(Table table) {
        return named(table, Relation::from, Relation::forward);
    }

    /** The references to a table's key, by their backward names. */
    public Map<String, Relation> to(Table table) {
        return named(table, Relation::to, Relation::backward);
    }

    private Map<String, Relation> named(Table table, Function<Relation, Table> end, Function<Relation, String> name) {
        return all.get().stream()
                .filter(relation -> end.apply(relation).name().equals(table.name()))
                .collect(ImmutableMap.toImmutableMap(name, relation -> relation));
    }

    private static List<Relation> find(List<Table> tables) {
        Map<String, Table> byName = Maps.uniqueIndex(tables, Table::name);
        Map<String, String> roots = new SafeNames(Set.of()).claimAll(List.copyOf(byName.keySet()));
        Map<String, SafeNames> taken = new HashMap<>();
        Function<Table, SafeNames> namesIn = table -> taken.computeIfAbsent(
                table.name(), unseen -> new SafeNames(FieldNames.of(table).taken()));
        List<Relation> relations = new ArrayList<>();
        for (Table from : tables) {
            FieldNames.of(from).inRows().forEach((name, attribute) -> {
                if (attribute instanceof Attribute.Stored(Column column)
                        && column.field().references() != null) {
                    Table to = byName.get(column.field().references());
                    if (to != null && to.schema().key().size() == 1) {
                        relations.add(new Relation(
                                from,
                                column,
                                to,
                                namesIn.apply(from).claim(name + "_row"),
                                namesIn.apply(to).claim(roots.get(from.name()) + "_by_" + name)));
                    }
                }
            });
        }
        return relations;
    }
}
