package dev.chestnut.bench.tasks;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** One method's outcomes, summed up in percent. A family is the mean of its tasks, and the whole that of the families. */
public final class Figures {
    private final Map<String, Map<String, List<Outcome>>> byFamily = new LinkedHashMap<>();

    /** What can be said of one task's outcomes, from 0 to 1. */
    @FunctionalInterface
    public interface Measure extends ToDoubleFunction<List<Outcome>> {}

    public static final Measure HIT_AT_1 = share(outcome -> outcome.hitWithin(1));
    public static final Measure HIT_AT_10 = share(outcome -> outcome.hitWithin(10));

    /** The chance that a query whose answer is stored scores higher than one whose answer was removed. */
    public static final Measure AUROC = outcomes -> {
        double wins = 0;
        for (Outcome stored : outcomes) {
            for (Outcome removed : outcomes) {
                wins += (1
                                + Math.signum(stored.stored().score()
                                        - removed.removed().score()))
                        / 2;
            }
        }
        return wins / outcomes.size() / outcomes.size();
    };

    public void add(Task task, List<Outcome> outcomes) {
        byFamily.computeIfAbsent(task.family(), family -> new LinkedHashMap<>()).put(task.name(), outcomes);
    }

    /** Each outcome, with its task's name. */
    void forEach(BiConsumer<String, Outcome> action) {
        byFamily.values()
                .forEach(tasks ->
                        tasks.forEach((task, outcomes) -> outcomes.forEach(outcome -> action.accept(task, outcome))));
    }

    public List<String> families() {
        return byFamily.keySet().stream().sorted().toList();
    }

    public double of(Measure measure, String family) {
        List<List<Outcome>> tasks =
                new ArrayList<>(byFamily.getOrDefault(family, Map.of()).values());
        return 100 * tasks.stream().mapToDouble(measure).average().orElse(Double.NaN);
    }

    public double of(Measure measure) {
        return families().stream()
                .mapToDouble(family -> of(measure, family))
                .average()
                .orElse(Double.NaN);
    }

    private static Measure share(Predicate<Outcome> test) {
        return outcomes -> (double) outcomes.stream().filter(test).count() / outcomes.size();
    }
}
