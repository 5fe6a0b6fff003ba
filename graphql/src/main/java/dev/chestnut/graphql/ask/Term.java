package dev.chestnut.graphql.ask;

import dev.chestnut.api.FieldType;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a plan selects, tests or sorts by: a field, a figure of one such as {@code avg(delay)}, or {@code count(*)}.
 *
 * @param figure as GraphQL names it
 */
record Term(@Nullable String figure, @Nullable PlanField of) {
    static final Term COUNT = new Term("count", null);

    boolean isFigure() {
        return figure != null;
    }

    PlanField field() {
        return Objects.requireNonNull(of);
    }

    String name() {
        return of == null ? "count(*)" : figure == null ? of.name() : figure + "(" + of.name() + ")";
    }

    FieldType type() {
        return switch (Objects.requireNonNullElse(figure, "")) {
            case "count", "count_distinct" -> FieldType.INTEGER;
            case "avg", "median" -> FieldType.FLOAT;
            case "sum" -> field().type() == FieldType.LONG ? FieldType.LONG : FieldType.FLOAT;
            default -> field().type();
        };
    }

    /** As {@code order_by} takes it. */
    String path() {
        return of == null ? "count" : figure == null ? of.path() : figure + "." + of.inRows();
    }

    /** For {@code where}, or for {@code having} if this is a figure. */
    Map<String, ?> filter(Map<String, ?> operators) {
        if (figure == null) {
            return field().filter(operators);
        }
        return Map.of(figure, of == null ? operators : Map.of(of.inRows(), operators));
    }
}
