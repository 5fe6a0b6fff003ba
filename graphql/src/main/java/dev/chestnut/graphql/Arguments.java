package dev.chestnut.graphql;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.table.Table;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The checked arguments of a top-level field.
 *
 * @param limit {@link Integer#MAX_VALUE} for all
 */
record Arguments(
        Filter filter,
        OptionalDouble minScore,
        @Nullable String orderBy,
        boolean descending,
        int limit,
        @Nullable String after,
        List<String> groupBy) {

    @SuppressWarnings("unchecked") // Validation has held each argument to its type.
    static Arguments of(Table table, Selected field, Trace trace) {
        Map<String, Object> given = field.arguments();
        Map<String, ?> where = (Map<String, ?>) given.get("where");
        Filter filter = where == null ? Filter.ALL : Filter.parseIgnoringNulls(table, where, trace::warn);
        String orderBy = text(given.get("order_by"));
        boolean descending = "DESC".equals(given.get("direction"));
        if (descending && orderBy == null) {
            trace.warn("direction has no effect without order_by.");
        }
        List<String> groupBy = (List<String>) given.get("group_by");
        return new Arguments(
                filter,
                minScore((BigDecimal) given.get("min_score"), filter, trace),
                orderBy,
                descending,
                limit((Integer) given.get("limit")),
                text(given.get("after")),
                groupBy == null ? List.of() : groupBy);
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
