package dev.chestnut.bench.train;

import dev.chestnut.api.Schema;
import dev.chestnut.bench.tasks.GeneratedTasks;
import dev.chestnut.bench.tasks.Task;
import dev.chestnut.bench.tasks.Task.Question;
import dev.chestnut.core.model.Models;
import dev.chestnut.core.rank.QueryText;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.rank.Terms;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.spi.Embedder;
import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import dev.chestnut.local.lucene.LuceneSpellingIndex;
import dev.chestnut.local.lucene.LuceneVectorIndex;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Indexes a task as the engine would, and measures the candidates of each of its questions. */
public final class Examiner implements AutoCloseable {
    private static final String INDEX = "value";

    /** The share of questions that are also put to a table of a few values. */
    private static final double FEW_VALUES = 0.3;

    private static final int NEAR_MISSES = 12;

    private final Models models;
    private final String model;
    private final LuceneSpellingIndex spelling;
    private final LuceneVectorIndex vectors;
    private final ValueMatcher matcher;
    private int tables;

    /** @param work an empty folder for the indexes */
    public Examiner(Path work, Embedder.Source source, String model) {
        this.model = model;
        models = new Models(source);
        spelling = new LuceneSpellingIndex(work.resolve("spelling"), true);
        vectors = new LuceneVectorIndex(work.resolve("vectors"), true);
        matcher = new ValueMatcher.Factory(models, Ranker.untrained(model)).over(spelling, vectors);
    }

    /** @param added more questions about the task's values, which count for less than its own */
    public Lesson examine(Task task, List<Question> added) {
        Table table = index(task);
        List<Question> questions =
                Stream.concat(task.questions().stream(), added.stream()).toList();
        List<float[]> asked =
                models.named(model).embed(questions.stream().map(Question::text).toList());
        Lesson lesson = new Lesson(task);
        lesson.withModel.addAll(examples(
                task, questions, i -> matcher.query(table, questions.get(i).text(), asked.get(i))));
        if (!task.name().equals(GeneratedTasks.BY_MEANING)) {
            lesson.spellingOnly.addAll(examples(
                    task, questions, i -> matcher.query(table, questions.get(i).text(), null)));
        }
        return lesson;
    }

    /** Each question has dice of its own, so that the cores can share them out and every run still gives the same. */
    private List<Example> examples(Task task, List<Question> questions, IntFunction<QueryText> query) {
        return IntStream.range(0, questions.size())
                .parallel()
                .mapToObj(i -> examples(
                        questions.get(i),
                        i >= task.questions().size(),
                        query.apply(i),
                        new Random(new SplittableRandom(i).nextLong())))
                .flatMap(List::stream)
                .toList();
    }

    private Table index(Task task) {
        Embedder embedder = models.named(model);
        TableId id = new TableId("bench", "bench", task.name(), ++tables);
        List<IndexValue> values = inIndex(task.values());
        spelling.add(
                id,
                values.stream()
                        .map(value -> new SpellingIndex.Entry(value, Terms.of(value.text())))
                        .toList());
        spelling.flush(id);
        VectorSpace space = new VectorSpace(id, 1, model, embedder.fingerprint());
        List<IndexValue> worded =
                values.stream().filter(IndexValue::wantsVector).toList();
        List<float[]> made =
                embedder.embed(worded.stream().map(IndexValue::text).toList());
        vectors.add(
                space,
                IntStream.range(0, made.size())
                        .mapToObj(i -> new VectorIndex.Entry(worded.get(i), made.get(i)))
                        .toList());
        vectors.flush(space);
        Schema schema = new Schema(task.name(), "", List.of(), List.of(), List.of(), List.of(), false);
        return new Table(id, 1, 1, schema, List.of(), List.of(), Set.of(), Set.of(), space, null);
    }

    private List<Example> examples(Question question, boolean added, QueryText query, Random random) {
        List<IndexValue> found = matcher.candidates(query, Set.of(INDEX), ValueMatcher.FIRST_DEPTH)
                .values();
        List<IndexValue> wrong = found.stream()
                .filter(value -> !question.answers().contains(value.text()))
                .toList();
        boolean leftOut = question.answers().contains(question.text());
        Map<Example.Kind, List<IndexValue>> lists =
                new EnumMap<>(Map.of(leftOut ? Example.Kind.LEFT_OUT : Example.Kind.REMOVED, wrong));
        if (!leftOut && !question.answers().isEmpty()) {
            lists.put(Example.Kind.STORED, found);
        }
        if (!leftOut && random.nextDouble() < FEW_VALUES) {
            List<IndexValue> few = new ArrayList<>(
                    some(wrong.subList(0, Math.min(wrong.size(), NEAR_MISSES)), random.nextInt(3), random));
            if (few.isEmpty() || random.nextBoolean()) {
                few.addAll(some(inIndex(question.answers().stream().sorted().toList()), 2, random));
            }
            lists.put(Example.Kind.FEW, few);
        }
        List<Example> examples = new ArrayList<>();
        lists.forEach((kind, values) -> examples.add(Example.of(
                kind,
                added,
                matcher.examine(query, values),
                text -> question.answers().contains(values.get(text).text()),
                random)));
        return examples;
    }

    private static List<IndexValue> some(List<IndexValue> values, int count, Random random) {
        List<IndexValue> shuffled = new ArrayList<>(values);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, Math.min(count, shuffled.size()));
    }

    private static List<IndexValue> inIndex(List<String> texts) {
        return texts.stream().map(text -> new IndexValue(INDEX, List.of(text))).toList();
    }

    @Override
    public void close() {
        spelling.close();
        vectors.close();
        models.close();
    }
}
