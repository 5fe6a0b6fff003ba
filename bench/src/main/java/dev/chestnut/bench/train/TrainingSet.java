package dev.chestnut.bench.train;

import dev.chestnut.bench.tasks.GeneratedTasks;
import dev.chestnut.bench.tasks.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Examples as the learner takes them: rows of signals, in weighted lists. */
final class TrainingSet {
    /** What the questions of one family weigh in all, where a question of a generated task weighs the next. */
    private static final double FAMILY_WEIGHT = 900;

    private static final double GENERATED_WEIGHT = 0.6;
    private static final double ADDED_WEIGHT = 0.25;

    /** A task with fewer questions weighs less than the others of its family. */
    private static final int FULL_TASK = 200;

    final List<float[]> rows = new ArrayList<>();
    final List<Group> groups = new ArrayList<>();

    /** One list's rows. The right ones come first. */
    record Group(int from, int wrongFrom, int to, double weight) {}

    /** Each family counts alike, so that no kind of text is ranked badly for being scarce. */
    static TrainingSet byFamily(List<Lesson> lessons, Function<Lesson, List<Example>> examples) {
        return new TrainingSet(lessons, examples, task -> weightOfQuestion(task, lessons));
    }

    /** Each real question counts alike, and a generated one for little, since a probability is a share of real ones. */
    static TrainingSet byQuestion(List<Lesson> lessons, Function<Lesson, List<Example>> examples) {
        return new TrainingSet(
                lessons, examples, task -> task.family().equals(GeneratedTasks.FAMILY) ? GENERATED_WEIGHT / 2 : 1);
    }

    private TrainingSet(
            List<Lesson> lessons, Function<Lesson, List<Example>> examples, ToDoubleFunction<Task> weightOfQuestion) {
        for (Lesson lesson : lessons) {
            double weight = weightOfQuestion.applyAsDouble(lesson.task());
            for (Example example : examples.apply(lesson)) {
                int from = rows.size();
                rows.addAll(example.right());
                rows.addAll(example.wrong());
                groups.add(new Group(
                        from,
                        from + example.right().size(),
                        rows.size(),
                        example.kind().weight * (example.added() ? ADDED_WEIGHT : weight)));
            }
        }
    }

    private static double weightOfQuestion(Task task, List<Lesson> lessons) {
        if (task.family().equals(GeneratedTasks.FAMILY)) {
            return GENERATED_WEIGHT;
        }
        long siblings = lessons.stream()
                .filter(lesson -> lesson.task().family().equals(task.family()))
                .count();
        return FAMILY_WEIGHT / siblings / Math.max(FULL_TASK, task.questions().size());
    }
}
