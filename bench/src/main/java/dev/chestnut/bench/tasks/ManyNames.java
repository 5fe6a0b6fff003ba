package dev.chestnut.bench.tasks;

import dev.chestnut.bench.tasks.Task.Question;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Distinct names of two to four words, and queries that are a name with one letter dropped. Always the same ones. */
public final class ManyNames {
    private static final int MADE_UP_WORDS = 30_000;

    /** The chance that a word after the first is one of a few hundred everyday ones, as in real names. */
    private static final double EVERYDAY = 0.3;

    private ManyNames() {}

    public static Task generate(int count, int queries) {
        Dice dice = new Dice(2);
        List<String> madeUp =
                Stream.generate(dice::name).distinct().limit(MADE_UP_WORDS).toList();
        List<String> everyday = Stream.of("trade", "scope", "material", "thing", "site")
                .flatMap(kind -> Dice.all(kind).stream())
                .toList();
        Set<String> distinct = new LinkedHashSet<>();
        while (distinct.size() < count) {
            StringJoiner name = new StringJoiner(" ").add(dice.pick(madeUp));
            for (int more = dice.between(1, 3); more > 0; more--) {
                name.add(dice.pick(dice.chance(EVERYDAY) ? everyday : madeUp));
            }
            distinct.add(name.toString());
        }
        List<String> names = List.copyOf(distinct);
        List<Question> questions = new ArrayList<>();
        while (questions.size() < queries) {
            String name = dice.pick(names);
            int at = dice.between(0, name.length() - 1);
            if (name.charAt(at) != ' ') {
                questions.add(new Question(name.substring(0, at) + name.substring(at + 1), Set.of(name)));
            }
        }
        return new Task(GeneratedTasks.FAMILY, "names", names, questions);
    }
}
