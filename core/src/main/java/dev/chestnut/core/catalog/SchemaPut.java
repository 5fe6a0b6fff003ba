package dev.chestnut.core.catalog;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.Option;
import dev.chestnut.api.Schema;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.SchemaCopy;
import dev.chestnut.core.schema.SchemaReader;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One put of a schema, checked against one version of the tenant's entry. It refuses what would lose something unasked. */
final class SchemaPut {
    private final SchemaRequest request;
    private final String name;
    private final @Nullable SchemaRecord before;
    private final SchemaRecord after;
    private final SchemaCopy copy;
    private final SchemaChange change;
    private final TenantRecord tenant;

    SchemaPut(RowStore rows, String tenantName, TenantRecord tenant, SchemaRequest request) {
        this.request = request;
        this.tenant = tenant;
        this.name = request.name();
        this.before = tenant.schemas.get(name);
        this.copy =
                request.lenient() ? new SchemaCopy(request.json(), null, null) : SchemaCopy.of(name, request.json());
        this.after = StorageNames.assign(name, before, copy.definition(), false, request.lenient());
        after.inferred = copy.inferred() != null
                ? copy.inferred()
                : before != null && before.inferred && rules(before).equals(rules(after));
        this.change = new SchemaChange(rows, tenantName, tenant, name, after);
    }

    Schema schema() {
        return after.layout(name).schema();
    }

    /** Throws if the put must not go ahead, and otherwise returns what the user should know of it. */
    List<String> check() {
        refuseSlips();
        List<String> warnings = losses();
        change.check(null);
        if (!request.lenient()) {
            warnings.addAll(change.misfits(null));
            warnings.addAll(unfollowed());
        }
        if (before != null && before.inferred && !after.inferred && copy.inferred() == null) {
            warnings.add("The schema is now declared, so loads leave out columns that it lacks."
                    + " To let them add fields, put it with \"inferred\": true.");
        }
        return warnings;
    }

    /** Makes the change. Rows may have come since the check, so without a yes it looks again for what it would lose. */
    void apply() {
        if (request.yes()) {
            undone();
        } else {
            losses();
        }
        change.apply(null);
    }

    /** Schemas may be put in any order, so a reference that leads nowhere yet is no error. */
    private List<String> unfollowed() {
        List<String> warnings = new ArrayList<>();
        for (Field field : schema().fields()) {
            String schema = field.references();
            if (schema == null) {
                continue;
            }
            SchemaRecord target = schema.equals(name) ? after : tenant.schemas.get(schema);
            String start = "Queries can't follow \"%s\" until ".formatted(field.name());
            if (target == null || target.hidden) {
                warnings.add(start
                        + "there is a schema \"%s\".".formatted(schema)
                        + Suggestions.nearest(schema, tenant.schemas.keySet())
                                .filter(near -> !near.equals(schema))
                                .map(near -> " Did you mean \"" + near + "\"?")
                                .orElse(""));
            } else if (target.key.size() != 1) {
                warnings.add(start + "\"%s\" has a key of one field.".formatted(schema));
            }
        }
        return warnings;
    }

    /** What a load must not change. A put that leaves it alone, and only adds an index, say, declares nothing. */
    private Set<List<Object>> rules(SchemaRecord record) {
        return record.layout(name).columns().stream()
                .map(column -> List.<Object>of(
                        column.name(),
                        column.storage(),
                        column.type(),
                        column.field().required(),
                        column.field().allowed(),
                        record.key.contains(column.storage())))
                .collect(Collectors.toSet());
    }

    /** A slip that the stored definition has already is let through, so that what is shown can be put back. */
    private void refuseSlips() {
        List<String> stored = before == null ? List.of() : before.parse(name).slips();
        for (String slip : after.parse(name).slips()) {
            if (!request.lenient() && !stored.contains(slip)) {
                throw SchemaReader.invalid(name, slip);
            }
        }
    }

    /** What the put takes away. It throws unless the user has agreed to that. */
    private List<String> losses() {
        List<String> losses = new ArrayList<>();
        List<String> undone = undone();
        if (!undone.isEmpty()) {
            losses.add("The schema has changed since this copy was taken, and the copy lacks "
                    + String.join(", ", undone) + ".");
        }
        List<ValueCount> discarded = change.discarded();
        if (!discarded.isEmpty()) {
            losses.add("This change discards " + ValueCount.describe(discarded) + ".");
        }
        if (!losses.isEmpty() && !request.yes()) {
            String advice = discarded.isEmpty()
                    ? "Edit a new copy"
                    : "To rename a field and keep its values, give it \"renamed_from\": "
                            + Json.write(discarded.getFirst().column().name());
            throw conflict("%s %s, or go ahead with %s.".formatted(String.join(" ", losses), advice, Option.YES));
        }
        return losses;
    }

    /**
     * Refuses a stale copy. The file that was put last is stale by its own doing, and may be edited and put again. It
     * can't be told from another copy of the same age, so this returns what it lacks of the stored schema.
     */
    private List<String> undone() {
        if (before == null) {
            return List.of();
        }
        Layout stored = before.layout(name);
        String etag = request.etag() != null ? request.etag() : copy.etag();
        // A put that changes nothing may be a retry.
        boolean same = stored.schema().equals(schema()) && before.fields.equals(after.fields);
        if (etag == null || etag.equals(stored.schema().etag()) || same) {
            return List.of();
        }
        if (request.etag() != null || !copy.continues(name, before.definition)) {
            throw conflict(
                    "\"%s\" has changed since this copy of it was taken, and putting it would undo that. Edit a new copy, or leave out its \"etag\"."
                            .formatted(name));
        }
        List<String> lacking = new ArrayList<>();
        for (Column column : stored.columns()) {
            if (!after.fields.containsValue(column.storage())) {
                lacking.add("the field " + Json.write(column.name()));
            }
        }
        stored.indexes().stream()
                .filter(index -> after.indexes.stream()
                        .noneMatch(kept -> (kept.fuzzy() || !index.fuzzy())
                                && Set.copyOf(kept.fields())
                                        .equals(index.columns().stream()
                                                .map(Column::storage)
                                                .collect(Collectors.toSet()))))
                .forEach(index -> lacking.add("the index on " + index.name()));
        List<Column> columns = after.layout(name).columns();
        stored.columns().stream()
                .filter(column -> column.field().references() != null
                        && columns.stream()
                                .anyMatch(kept -> kept.storage().equals(column.storage())
                                        && kept.field().references() == null))
                .forEach(column -> lacking.add("the reference of " + Json.write(column.name())));
        List<List<String>> synonyms = schema().synonyms();
        stored.schema().synonyms().stream()
                .filter(group -> synonyms.stream().noneMatch(kept -> kept.containsAll(group)))
                .forEach(group -> lacking.add("the synonyms " + Json.write(group)));
        return lacking;
    }

    private static ChestnutException conflict(String reason) {
        return new ChestnutException(ErrorCode.CONFLICT, "Nothing was changed. " + reason);
    }
}
