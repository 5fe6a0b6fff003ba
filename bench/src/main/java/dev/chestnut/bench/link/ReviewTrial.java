package dev.chestnut.bench.link;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Decision;
import dev.chestnut.api.Doubt;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.DuplicatesResult;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.RowMatch;
import dev.chestnut.api.Scope;
import dev.chestnut.bench.tasks.RowTask;
import dev.chestnut.core.rank.Scores;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Answers the doubts that come first from a task's truth, all at once, and runs the task again. Both runs are scored only
 * on the rows that nobody was asked about.
 */
record ReviewTrial(int decisions, Accuracy before, Accuracy after) {

    static ReviewTrial ofLinks(Chestnut chestnut, MatchRequest request, RowTask task, int most) throws IOException {
        List<Map<String, String>> inputs = task.inputRows();
        Map<String, String> truth = task.truth();
        List<RowMatch> first = chestnut.match(Scope.DEFAULT, request, inputs);
        Set<String> asked = new HashSet<>();
        List<Decision> decisions = new ArrayList<>();
        for (RowMatch doubt : first.stream()
                .filter(match -> match.usefulness() > 0)
                .sorted(Comparator.comparingDouble(match -> -match.usefulness()))
                .limit(most)
                .toList()) {
            Map<String, String> input = new HashMap<>(doubt.input());
            input.keySet().retainAll(task.fields());
            String right = truth.get(id(doubt.input()));
            asked.add(id(doubt.input()));
            decisions.add(Decision.ofInput(input, Map.of("id", right == null ? best(doubt) : right), right != null));
        }
        chestnut.decisions().put(Scope.DEFAULT, request.schema(), decisions);
        truth.keySet().removeAll(asked);
        return new ReviewTrial(
                decisions.size(),
                ofLinks(first, asked, truth),
                ofLinks(chestnut.match(Scope.DEFAULT, request, inputs), asked, truth));
    }

    private static Accuracy ofLinks(List<RowMatch> matches, Set<String> asked, Map<String, String> truth) {
        Map<String, String> links = new HashMap<>();
        matches.stream()
                .filter(match ->
                        !match.matches().isEmpty() && match.matches().getFirst().score() >= Scores.LIKELY)
                .forEach(match -> links.put(id(match.input()), best(match)));
        links.keySet().removeAll(asked);
        return Accuracy.ofLinks(links, truth);
    }

    static ReviewTrial ofDuplicates(Chestnut chestnut, DuplicatesRequest request, RowTask task, int most)
            throws IOException {
        Map<String, String> truth = task.truth();
        DuplicatesResult first = chestnut.duplicates(Scope.DEFAULT, request, Progress.NONE);
        Set<String> asked = new HashSet<>();
        List<Decision> decisions = new ArrayList<>();
        for (Doubt doubt : first.doubts().stream().limit(most).toList()) {
            String row = id(doubt.row());
            String other = id(doubt.other());
            asked.addAll(List.of(row, other));
            decisions.add(Decision.ofRows(
                    Map.of("id", row),
                    Map.of("id", other),
                    truth.getOrDefault(row, row).equals(truth.getOrDefault(other, other))));
        }
        chestnut.decisions().put(Scope.DEFAULT, request.schema(), decisions);
        truth.keySet().removeAll(asked);
        return new ReviewTrial(
                decisions.size(),
                ofGroups(first, asked, truth),
                ofGroups(chestnut.duplicates(Scope.DEFAULT, request, Progress.NONE), asked, truth));
    }

    private static Accuracy ofGroups(DuplicatesResult result, Set<String> asked, Map<String, String> truth) {
        return Accuracy.ofGroups(
                result.groups().stream()
                        .map(group -> group.rows().stream()
                                .map(ReviewTrial::id)
                                .filter(id -> !asked.contains(id))
                                .toList())
                        .toList(),
                truth);
    }

    private static String best(RowMatch match) {
        return id(match.matches().getFirst().rows().getFirst());
    }

    private static String id(Map<String, ?> row) {
        return String.valueOf(row.get("id"));
    }

    /** The percentage of the errors that the decisions removed. */
    double removed() {
        return 100.0 * (before.errors() - after.errors()) / Math.max(1, before.errors());
    }
}
