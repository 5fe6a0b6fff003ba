package dev.chestnut.bench.tasks;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** Writes tasks of made-up rows. The same size gives the same rows. */
public final class GeneratedRows {
    private static final double WITH_A_PARTNER = 0.5;

    /** The share of things that are stored more than once, in turn. */
    private static final List<Double> DUPLICATED = List.of(0.3, 0.05, 0.15);

    private GeneratedRows() {}

    /** Links and duplicates of each population that has any, and a few tables that are mostly duplicates. */
    public static List<RowTask> forTraining(Path root, int rows) throws IOException {
        List<RowTask> tasks = new ArrayList<>();
        for (Population population : Population.values()) {
            if (population != Population.MENTIONS && population != Population.NAMES) {
                tasks.add(linking(root, population, rows, 1));
            }
            if (population != Population.MENTIONS && population != Population.BILLS) {
                double duplicated =
                        DUPLICATED.get(List.of(Population.values()).indexOf(population) % DUPLICATED.size());
                tasks.add(duplicates(task(root, RowTask.DUPLICATES, population, ""), population, rows, duplicated, 3));
            }
        }
        for (Population population : List.of(Population.MENTIONS, Population.PEOPLE, Population.FILMS)) {
            tasks.add(duplicates(task(root, RowTask.DUPLICATES, population, "-dense"), population, rows / 10, 0.8, 80));
        }
        return tasks;
    }

    /** So many people against so many, on five fields. Half of the input has a partner. */
    public static RowTask people(Path root, int rows) throws IOException {
        return linking(root, Population.PEOPLE, rows, 2);
    }

    private static RowTask linking(Path root, Population population, int rows, long seed) throws IOException {
        Dice dice = new Dice(seed);
        int shared = (int) (WITH_A_PARTNER * rows);
        List<List<String>> things = things(dice, population, 2 * rows - shared);
        List<List<String>> table = new ArrayList<>();
        List<List<String>> input = new ArrayList<>();
        List<List<String>> truth = new ArrayList<>();
        for (int i = 0; i < rows; i++) {
            int thing = rows - shared + i;
            table.add(withId(i, things.get(i)));
            input.add(withId(i, spoiled(dice, population, things.get(thing))));
            if (thing < rows) {
                truth.add(List.of(String.valueOf(i), String.valueOf(thing)));
            }
        }
        Collections.shuffle(input, new Random(seed));
        RowTask task = task(root, RowTask.LINK, population, "");
        task.write("table.csv", headings(population), table);
        task.write("input.csv", headings(population), input);
        task.write("truth.csv", List.of("input", "table"), truth);
        return task;
    }

    /** @param mostCopies of a thing; small numbers are far the likeliest */
    private static RowTask duplicates(RowTask task, Population population, int rows, double duplicated, int mostCopies)
            throws IOException {
        Dice dice = new Dice(3);
        List<List<String>> table = new ArrayList<>();
        List<List<String>> truth = new ArrayList<>();
        for (List<String> thing : things(dice, population, rows)) {
            String group = String.valueOf(table.size());
            for (int copy = dice.chance(duplicated) ? (int) Math.pow(mostCopies + 1, dice.between(0, 99) / 100.0) : 0;
                    copy >= 0;
                    copy--) {
                truth.add(List.of(String.valueOf(table.size()), group));
                table.add(withId(table.size(), copy == 0 ? thing : spoiled(dice, population, thing)));
            }
        }
        task.write("table.csv", headings(population), table);
        task.write("truth.csv", List.of("id", "group"), truth);
        return task;
    }

    private static List<List<String>> things(Dice dice, Population population, int count) {
        List<List<String>> things = Lists.newArrayList(Stream.generate(() -> population.family(dice))
                .flatMap(List::stream)
                .distinct()
                .limit(count)
                .iterator());
        Collections.shuffle(things, new Random(count));
        return things;
    }

    private static List<String> spoiled(Dice dice, Population population, List<String> thing) {
        List<String> copy = new ArrayList<>(thing);
        population.spoil(dice, copy);
        return copy;
    }

    private static RowTask task(Path root, String kind, Population population, String ending) {
        return new RowTask(
                root.resolve(kind).resolve("generated-" + population.name().toLowerCase(Locale.ROOT) + ending));
    }

    private static List<String> headings(Population population) {
        return Lists.asList("id", population.headings.toArray(String[]::new));
    }

    private static List<String> withId(int id, List<String> row) {
        return Lists.asList(String.valueOf(id), row.toArray(String[]::new));
    }
}
