package dev.chestnut.bench.train;

import dev.chestnut.bench.tasks.Task;
import java.util.ArrayList;
import java.util.List;

/** All that one task teaches, with the model and by spelling alone. */
public final class Lesson {
    final List<Example> withModel = new ArrayList<>();
    final List<Example> spellingOnly = new ArrayList<>();

    private final Task task;

    Lesson(Task task) {
        this.task = task;
    }

    public Task task() {
        return task;
    }
}
