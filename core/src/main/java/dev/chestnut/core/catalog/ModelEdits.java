package dev.chestnut.core.catalog;

import static java.util.Objects.requireNonNull;

import dev.chestnut.core.catalog.TableRecord.ModelRecord;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes a table's model: the new one's vectors are made beside the old ones, and take over when they are whole. */
public final class ModelEdits {
    private final Tenants tenants;

    public ModelEdits(Tenants tenants) {
        this.tenants = tenants;
    }

    /**
     * Starts a change of model, or calls one off if this is the model that the table already searches with.
     *
     * @param fingerprint tells the model from an earlier one of the same name, if it is known
     */
    public void change(TableId id, String name, @Nullable String fingerprint) {
        tenants.update(id, (tenant, table) -> {
            if (is(table.nextModel != null ? table.nextModel : table.model, name, fingerprint)) {
                return;
            }
            if (table.nextModel != null) {
                tenant.garbage.add(new Garbage.Vectors(table.nextModel.space(id)));
                table.nextModel = null;
            }
            if (table.model == null || table.model.fingerprint == null) {
                // It has no vectors to search with meanwhile.
                table.model = newModel(table, name);
            } else if (!is(table.model, name, fingerprint)) {
                table.nextModel = newModel(table, name);
            }
            table.generations().forEach(table::restartBackfill);
        });
    }

    /** Notes which model makes a space's vectors, before the first is stored. */
    public void pin(VectorSpace space, String fingerprint) {
        tenants.update(
                space.table(),
                (tenant, table) -> Stream.of(table.model, table.nextModel)
                        .filter(model -> model != null && model.number == space.number() && model.fingerprint == null)
                        .forEach(model -> model.fingerprint = fingerprint));
    }

    /** Lets a filled space take over. */
    public void promote(VectorSpace space) {
        tenants.update(space.table(), (tenant, table) -> {
            if (table.nextModel != null && table.nextModel.number == space.number()) {
                tenant.garbage.add(
                        new Garbage.Vectors(requireNonNull(table.model).space(space.table())));
                table.model = table.nextModel;
                table.nextModel = null;
            }
        });
    }

    static ModelRecord newModel(TableRecord table, String name) {
        ModelRecord model = new ModelRecord();
        model.number = ++table.counter;
        model.name = name;
        return model;
    }

    private static boolean is(@Nullable ModelRecord model, String name, @Nullable String fingerprint) {
        return model != null
                && model.name.equals(name)
                && (fingerprint == null || model.fingerprint == null || model.fingerprint.equals(fingerprint));
    }
}
