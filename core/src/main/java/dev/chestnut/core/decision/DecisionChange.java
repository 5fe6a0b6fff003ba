package dev.chestnut.core.decision;

import java.util.List;
import java.util.Map;

/**
 * A change that was worked out from the decisions of some moment. It may be applied later, and more than once, since it
 * leaves alone whatever has been decided meanwhile.
 *
 * @param withdrawn the time of each, by its id. One that has been made again since stays
 * @param made each is left out if a decision that stays answers the same question
 */
public record DecisionChange(Map<String, Long> withdrawn, List<StoredDecision> made) {
    public static final DecisionChange NONE = new DecisionChange(Map.of(), List.of());
}
