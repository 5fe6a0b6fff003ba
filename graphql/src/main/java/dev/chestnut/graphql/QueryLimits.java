package dev.chestnut.graphql;

import java.time.Duration;

/**
 * What one query may cost. Running out of time is an error; a result that is too large is cut, and says so.
 *
 * @param rows in the whole result
 * @param values in the whole result: its rows times their selected fields
 * @param characters of the whole result's names and values
 */
public record QueryLimits(Duration time, int rows, int values, long characters) {
    public static final QueryLimits DEFAULT = new QueryLimits(Duration.ofSeconds(30), 250_000, 1_000_000, 50_000_000);
}
