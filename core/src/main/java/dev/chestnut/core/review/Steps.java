package dev.chestnut.core.review;

import com.google.common.util.concurrent.Striped;
import dev.chestnut.core.decision.DecisionChange;
import dev.chestnut.core.decision.DecisionEdits;
import dev.chestnut.core.spi.Catalog;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/**
 * Changes a review's answers and their decisions together. The catalog sets one entry at a time, so a step is first
 * written whole into an entry of its own. That orders the steps of all processes, and lets any of them finish a step that
 * was cut short.
 */
record Steps(ReviewEntries entries, DecisionEdits edits) {
    /** Keeps this process's threads from finishing each other's steps. */
    private static final Striped<Lock> TURNS = Striped.lazyWeakLock(1024);

    /** @param answers by the items' numbers */
    record Step(Map<Integer, History> answers, DecisionChange decisions) {
        static final Step NONE = new Step(Map.of(), DecisionChange.NONE);
    }

    /**
     * @param plan is given the review's version, and runs again if another step comes first
     * @return the version that this step leaves
     */
    long take(LongFunction<Step> plan) {
        Lock turn = TURNS.get(entries.id());
        turn.lock();
        try {
            while (true) {
                long version = finishStored();
                Step step = plan.apply(version);
                if (step.answers().isEmpty()) {
                    return version;
                }
                if (entries.putStep(version, step)) {
                    finish(step, version + 1);
                    return version + 2;
                }
            }
        } finally {
            turn.unlock();
        }
    }

    private long finishStored() {
        while (true) {
            Catalog.Entry entry = entries.step();
            Step step = entry == null ? Step.NONE : ReviewEntries.parse(entry, Step.class);
            long version = entry == null ? 0 : entry.version();
            if (step.answers().isEmpty()) {
                return version;
            }
            finish(step, version);
        }
    }

    /** The decisions come first, so that no item shows as answered without them. */
    private void finish(Step step, long version) {
        edits.apply(step.decisions());
        step.answers().entrySet().stream()
                .collect(Collectors.groupingBy(item -> item.getKey() / ReviewEntries.ANSWERS_OF_A_BLOCK))
                .forEach((block, items) -> entries.changeAnswers(block, answers -> {
                    // Another process may have finished this step, and taken the next.
                    Catalog.Entry current = entries.step();
                    if (current != null && current.version() == version) {
                        items.forEach(item -> answers.put(item.getKey(), item.getValue()));
                        answers.values().removeIf(history -> history.entries().isEmpty());
                    }
                }));
        var unused = entries.putStep(version, Step.NONE);
    }
}
