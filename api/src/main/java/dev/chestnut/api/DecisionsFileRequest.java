package dev.chestnut.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a file of decisions is read.
 *
 * @param on for a corrected match output, the columns that stand for each field. If there are none, they are paired as a
 *     match pairs them
 * @param by the author of the decisions that name none
 */
public record DecisionsFileRequest(
        List<MatchRequest.Pairing> on,
        ReadOptions reading,
        @Nullable String by) {
    public static final DecisionsFileRequest DEFAULTS = new DecisionsFileRequest(List.of(), ReadOptions.DEFAULTS, null);
}
