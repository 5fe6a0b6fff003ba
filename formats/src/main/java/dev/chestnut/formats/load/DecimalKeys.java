package dev.chestnut.formats.load;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.Option;
import dev.chestnut.api.Schema;
import dev.chestnut.core.write.ExistingRows;
import dev.chestnut.formats.read.CellKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Keeps keys such as the sections 1.1 and 1.10, which are one number, from replacing each other. */
final class DecimalKeys {
    private final SchemaPlanner.Plan plan;
    private final List<String> key;
    private final List<String> decimals;

    DecimalKeys(SchemaPlanner.Plan plan) {
        Schema schema = plan.schema();
        this.plan = plan;
        this.key = schema.key();
        // Whoever gave the type has said that these are numbers.
        this.decimals = key.stream()
                .filter(name -> schema.inferred() && !plan.chosenTypes().containsKey(name))
                .filter(name -> schema.field(name).orElseThrow().type() == FieldType.FLOAT)
                .toList();
    }

    /** The key's fields that must be text for the files' different keys to stay different. */
    Set<String> neededAsText(List<Survey> surveys) {
        return decimals.stream().filter(field -> mergesKeys(field, surveys)).collect(Collectors.toSet());
    }

    private boolean mergesKeys(String field, List<Survey> surveys) {
        try (RepeatedKeys asNumbers = new RepeatedKeys();
                RepeatedKeys asWritten = new RepeatedKeys()) {
            for (Survey survey : surveys) {
                FileLoad load = new FileLoad(survey, plan, false);
                int place = survey.fields().indexOf(field);
                load.forEach(line -> {
                    String id = line.row().fault() == null ? load.idOf(line.row(), key) : null;
                    if (id != null) {
                        String written = line.row()
                                .cell(survey.columns().get(place).match().column());
                        asNumbers.add(Hashes.of(id));
                        asWritten.add(RepeatedKeys.hash(List.of(id, Objects.requireNonNull(written))));
                    }
                });
            }
            return asNumbers.finish().count() > asWritten.finish().count();
        }
    }

    /** Stops a load whose 1.10 would replace a stored 1.1. Only the user knows whether those are one key. */
    void compare(FileLoad load, ExistingRows stored, Stops stops) {
        for (String field : decimals) {
            int place = load.survey().fields().indexOf(field);
            String storage = stored.table().column(field).storage();
            List<String> clashes = new ArrayList<>();
            Lookups.visit(
                    load,
                    stored,
                    line -> load.idOf(line.row(), stored.table().schema().key()),
                    (line, id, row) -> {
                        String old = row == null ? "" : row.cells().getOrDefault(storage, "");
                        String cell = Objects.requireNonNull(Objects.requireNonNull(line.cells())[place]);
                        // A workbook's number has no spelling of its own.
                        boolean spelled = line.row()
                                        .kind(load.survey()
                                                .columns()
                                                .get(place)
                                                .match()
                                                .column())
                                != CellKind.NUMBER;
                        if (clashes.isEmpty()
                                && spelled
                                && old.contains(".")
                                && cell.contains(".")
                                && !cell.equals(old)) {
                            clashes.add("the key " + cell + " on line "
                                    + line.row().line() + " is the same number as the stored key " + old);
                        }
                    });
            clashes.forEach(clash -> stops.add(load.survey()
                    .says(clash + ". " + Option.TYPES.with(field + "=string") + " keeps both rows, and "
                            + Option.TYPES.with(field + "=float") + " replaces the stored one.")));
        }
    }
}
