package dev.chestnut.core.query;

import dev.chestnut.api.FieldType;
import dev.chestnut.core.table.Column;
import java.util.Locale;

/** One figure that an aggregate works out for each group. Rows with no value in the field are left out of it. */
public record Measure(Function function, Column column) {

    public enum Function {
        SUM,
        AVG,
        MIN,
        MAX,
        MEDIAN,
        COUNT_DISTINCT;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }

        public boolean appliesTo(FieldType type) {
            boolean number = type == FieldType.INTEGER || type == FieldType.LONG || type == FieldType.FLOAT;
            return number || this == MIN || this == MAX || this == COUNT_DISTINCT;
        }
    }

    /** The type of the figure. A sum of integers outgrows 32 bits, and stays a JSON number by being a float. */
    public FieldType type() {
        return switch (function) {
            case SUM -> column.type() == FieldType.LONG ? FieldType.LONG : FieldType.FLOAT;
            case AVG, MEDIAN -> FieldType.FLOAT;
            case COUNT_DISTINCT -> FieldType.INTEGER;
            case MIN, MAX -> column.type();
        };
    }
}
