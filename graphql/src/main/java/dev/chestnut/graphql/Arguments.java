package dev.chestnut.graphql;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Join;
import dev.chestnut.core.query.Trace;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The checked arguments of a field that lists or aggregates rows.
 *
 * @param limit {@link Integer#MAX_VALUE} for all
 */
record Arguments(
        Filter filter,
        OptionalDouble minScore,
        List<Sort> order,
        int limit,
        @Nullable String after,
        List<String> groupBy,
        Map<String, ?> having) {
    private static final int MAX_THEN_BY = 32;

    /** The {@code order_by} with its direction, or one of {@code then_by}. */
    record Sort(String by, boolean descending) {}

    @SuppressWarnings("unchecked") // Validation has held each argument to its type.
    static Arguments of(Join join, Selected field, Trace trace) {
        Map<String, Object> given = field.arguments();
        Map<String, ?> where = (Map<String, ?>) given.get("where");
        Filter filter = where == null ? Filter.ALL : Filter.parseIgnoringNulls(join, where, trace::warn);
        String orderBy = text(given.get("order_by"));
        boolean descending = "DESC".equals(given.get("direction"));
        if (descending && orderBy == null) {
            trace.warn("direction has no effect without order_by.");
        }
        List<Sort> order = new ArrayList<>();
        if (orderBy != null) {
            order.add(new Sort(orderBy, descending));
        }
        List<Map<String, ?>> thenBy =
                Objects.requireNonNullElse((List<Map<String, ?>>) given.get("then_by"), List.of());
        if (orderBy == null && !thenBy.isEmpty()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "then_by settles the ties of order_by. Give the first field as order_by.");
        }
        if (thenBy.size() > MAX_THEN_BY) {
            throw new ChestnutException(ErrorCode.LIMIT_EXCEEDED, "then_by takes at most " + MAX_THEN_BY + " fields.");
        }
        thenBy.forEach(
                next -> order.add(new Sort(String.valueOf(next.get("field")), "DESC".equals(next.get("direction")))));
        Map<String, ?> having = (Map<String, ?>) given.get("having");
        List<String> groupBy = (List<String>) given.get("group_by");
        return new Arguments(
                filter,
                minScore((BigDecimal) given.get("min_score"), filter, trace),
                order,
                limit((Integer) given.get("limit")),
                text(given.get("after")),
                groupBy == null ? List.of() : groupBy,
                having == null ? Map.of() : having);
    }

    /** Clients often send an option that isn't set as empty text. */
    private static @Nullable String text(@Nullable Object given) {
        return given instanceof String text && !text.isEmpty() ? text : null;
    }

    private static int limit(@Nullable Integer given) {
        if (given != null && given < 0) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "limit can't be negative. Give 0 for all rows.");
        }
        return given == null || given == 0 ? Integer.MAX_VALUE : given;
    }

    private static OptionalDouble minScore(@Nullable BigDecimal given, Filter filter, Trace trace) {
        if (given == null) {
            return OptionalDouble.empty();
        }
        if (given.signum() < 0 || given.compareTo(BigDecimal.ONE) > 0) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "min_score must be from 0 to 1, as scores are.");
        }
        if (filter.matches().isEmpty()) {
            trace.warn("min_score has no effect without a \"matches\" condition.");
        }
        return OptionalDouble.of(given.doubleValue());
    }
}
