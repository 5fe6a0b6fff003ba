package dev.chestnut.core.query;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A filter on groups. A group is tested as a row whose fields are its count and figures, so operators mean the same. */
public final class Having implements Predicate<Group> {
    private static final Column COUNT = new Column(Field.of("count", FieldType.INTEGER), "count");

    /** The place among a group's figures of each one that is tested, by the storage name of its column. */
    private final Map<String, Integer> places = new HashMap<>();

    private final Filter filter;

    /** @param placeOf has a figure worked out, and gives its place among a group's figures */
    public Having(Table table, Map<String, ?> having, ToIntFunction<Measure> placeOf, Consumer<String> warnings) {
        Namespace figures = new Namespace() {
            @Override
            public Attribute attribute(String name) {
                return new Attribute.Stored(COUNT);
            }

            @Override
            public @Nullable Namespace nested(String name) {
                if (name.equals(COUNT.name())) {
                    return null;
                }
                Measure.Function function = Measure.Function.valueOf(name.toUpperCase(Locale.ROOT));
                return field -> {
                    Measure measure =
                            new Measure(function, ((Attribute.Stored) FieldNames.resolve(table, field)).column());
                    String label = name + "." + field;
                    places.put(label, placeOf.applyAsInt(measure));
                    return new Attribute.Stored(new Column(Field.of(label, measure.type()), label));
                };
            }
        };
        this.filter = FilterParser.ignoringNulls(warnings).parse(figures, having);
        if (!filter.matches().isEmpty()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, "\"matches\" doesn't work in having. Put it in where.");
        }
    }

    @Override
    public boolean test(Group group) {
        Map<String, String> cells = new HashMap<>();
        cells.put(COUNT.storage(), Long.toString(group.count()));
        places.forEach((storage, place) -> {
            Object figure = group.figures().get(place);
            if (figure != null) {
                cells.put(storage, Values.text(figure));
            }
        });
        return filter.test(new Row("", cells, ""));
    }
}
