package dev.chestnut.core.catalog;

import static java.util.Objects.requireNonNull;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Schema;
import dev.chestnut.core.catalog.SchemaRecord.IndexRecord;
import dev.chestnut.core.schema.SchemaReader;
import dev.chestnut.core.schema.Suggestions;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a schema's fields and indexes their storage names, keeping those that carry over from its last version. */
final class StorageNames {
    private final String name;
    private final SchemaRecord before;
    private final SchemaRecord after = new SchemaRecord();

    private StorageNames(String name, @Nullable SchemaRecord before) {
        this.name = name;
        this.before = Objects.requireNonNullElseGet(before, SchemaRecord::new);
    }

    /** @param setAside whether the fields that the definition lacks get their values back when they are added again */
    static SchemaRecord assign(
            String name, @Nullable SchemaRecord before, String definition, boolean inferred, boolean setAside) {
        return new StorageNames(name, before).assign(definition, inferred, setAside);
    }

    private SchemaRecord assign(String definition, boolean inferred, boolean setAside) {
        after.definition = definition;
        after.inferred = inferred;
        after.usedFieldNames.addAll(before.usedFieldNames);
        after.usedIndexNames.addAll(before.usedIndexNames);
        SchemaReader.Parsed wanted = after.parse(name);
        SchemaReader.Parsed former = before.fields.isEmpty() ? null : before.parse(name);

        nameFields(wanted.schema(), former == null ? Map.of() : renames(wanted, former));
        if (former != null) {
            keepAside(former.schema(), setAside);
        }
        List<String> key = storageOf(wanted.schema().key());
        // Reordering the fields must not reorder the parts of row ids.
        after.key = Set.copyOf(key).equals(Set.copyOf(before.key)) ? before.key : key;
        nameIndexes(wanted.schema(), former == null ? Set.of() : retyped(wanted.schema(), former.schema()));
        return after;
    }

    /** The renames that have yet to happen: {@code renamed_from} may stay in the JSON after it has taken effect. */
    private Map<String, String> renames(SchemaReader.Parsed wanted, SchemaReader.Parsed former) {
        Map<String, String> renames = new HashMap<>();
        wanted.renamedFrom().forEach((field, from) -> {
            if (from.equals(former.renamedFrom().get(field))) {
                return;
            }
            // A copy of the stored JSON still gives the name before the last rename, whatever the field is named next.
            String present = before.fields.containsKey(from) || before.fields.containsKey(field)
                    ? from
                    : presentName(from, former, wanted);
            if (before.fields.containsKey(present)) {
                if (!present.equals(field)) {
                    renames.put(field, present);
                }
            } else if (!before.fields.containsKey(field) && !from.equals(field)) {
                // Going on would drop the field that was meant, and its values with it.
                throw new ChestnutException(
                        ErrorCode.INVALID_SCHEMA,
                        "Cannot rename \"%s\" to \"%s\": \"%s\" has no such field. %s"
                                .formatted(from, field, name, Suggestions.offer(from, before.fields.keySet())));
            }
        });
        return renames;
    }

    private static String presentName(String from, SchemaReader.Parsed former, SchemaReader.Parsed wanted) {
        return former.renamedFrom().entrySet().stream()
                .filter(rename -> rename.getValue().equals(from)
                        && wanted.schema().field(rename.getKey()).isEmpty()
                        && !wanted.renamedFrom().containsValue(rename.getKey()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(from);
    }

    private void keepAside(Schema former, boolean all) {
        Set<String> taken = Set.copyOf(after.fields.values());
        before.fields.forEach((field, storage) -> {
            if (!taken.contains(storage) && (all || former.field(field).isEmpty())) {
                after.fields.putIfAbsent(field, storage);
            }
        });
    }

    private void nameFields(Schema schema, Map<String, String> renames) {
        for (Field field : schema.fields()) {
            String formerName = renames.get(field.name());
            if (formerName == null && !renames.containsValue(field.name())) {
                formerName = field.name();
            }
            String storage = formerName == null ? null : before.fields.get(formerName);
            after.fields.put(field.name(), storage != null ? storage : unused(field.name(), after.usedFieldNames));
        }
    }

    private Set<String> retyped(Schema wanted, Schema former) {
        Map<String, FieldType> formerTypes = new HashMap<>();
        former.fields().forEach(field -> formerTypes.put(before.fields.get(field.name()), field.type()));
        Set<String> retyped = new HashSet<>();
        for (Field field : wanted.fields()) {
            String storage = after.fields.get(field.name());
            if (formerTypes.get(storage) != field.type()) {
                retyped.add(storage);
            }
        }
        return retyped;
    }

    private void nameIndexes(Schema schema, Set<String> retyped) {
        Map<Set<String>, IndexRecord> former = new HashMap<>();
        before.indexes.forEach(index -> former.put(Set.copyOf(index.fields()), index));
        for (IndexDefinition index : schema.indexes()) {
            List<String> fields = storageOf(index.fields());
            IndexRecord kept = Collections.disjoint(fields, retyped) ? former.get(Set.copyOf(fields)) : null;
            after.indexes.add(
                    kept != null
                            ? new IndexRecord(kept.storage(), kept.fields(), index.fuzzy())
                            : new IndexRecord(unused(index.name(), after.usedIndexNames), fields, index.fuzzy()));
        }
    }

    private List<String> storageOf(List<String> fields) {
        return fields.stream()
                .map(field -> requireNonNull(after.fields.get(field)))
                .toList();
    }

    private static String unused(String wanted, Set<String> used) {
        String storage = wanted;
        for (int n = 2; !used.add(storage); n++) {
            storage = wanted + "~" + n;
        }
        return storage;
    }
}
