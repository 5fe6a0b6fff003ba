package dev.chestnut.bench.tasks;

import dev.chestnut.bench.tasks.Task.Question;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Makes more questions for a task by spoiling its values, so that training sees every kind of slip on real names. */
public final class Spoiler {
    private static final int MAX_WORDS = 8;
    private static final int MAX_ANSWERS = 15;

    private final Dice dice;

    private Spoiler(long seed) {
        dice = new Dice(seed);
    }

    /** About so many questions, a quarter of which give only a part of a value, and twice as many that are a value. */
    public static List<Question> spoil(Task task, int questions) {
        Spoiler spoiler = new Spoiler(task.name().hashCode());
        Draft made = new Draft(task.name(), spoiler.dice);
        task.values().forEach(made::store);
        for (int i = 0; i < Math.min(questions, task.values().size()); i++) {
            String value = spoiler.dice.pick(task.values());
            List<String> words = Draft.words(value);
            if (words.size() == 1) {
                // Lone words are the hardest to find, so there are more of them.
                made.ask(spoiler.misspell(words.getFirst()), value);
                made.ask(spoiler.misspell(words.getFirst()), value);
            } else if (i % 4 == 0) {
                spoiler.askForPart(words, made);
            } else if (words.size() <= MAX_WORDS && words.size() > 1) {
                made.ask(spoiler.garble(new ArrayList<>(words)), value);
            }
        }
        // A table seldom holds one thing twice, so a value asked of the others shows its near twins as wrong answers.
        Stream<Question> leftOut =
                task.values().stream().limit(2L * questions).map(value -> new Question(value, Set.of(value)));
        return Stream.concat(made.inexactQuestions().stream(), leftOut).toList();
    }

    /** A word or two, as typed into a search box. Every value that has them is right. */
    private void askForPart(List<String> words, Draft made) {
        if (words.size() > 1) {
            int from = dice.chance(0.7) ? 0 : dice.between(0, words.size() - 1);
            List<String> part = words.subList(from, Math.min(words.size(), from + dice.between(1, 2)));
            String text = String.join(" ", part);
            List<String> answers = made.having(part);
            if (text.matches("[a-z]{4,}( [a-z]{3,})?") && answers.size() <= MAX_ANSWERS) {
                made.ask(text.length() > 6 && dice.chance(0.6) ? dice.slip(text) : text, answers);
            }
        }
    }

    private String misspell(String word) {
        String spoiled = word;
        for (int slips = dice.between(1, 1 + word.length() / 4); slips > 0; slips--) {
            spoiled = dice.chance(0.75) ? dice.byEar(spoiled) : dice.slip(spoiled);
        }
        return spoiled;
    }

    private String garble(List<String> words) {
        for (int changes = dice.between(1, 3); changes > 0; changes--) {
            int at = dice.between(0, words.size() - 1);
            String word = words.get(at);
            switch (dice.between(0, 9)) {
                case 0, 1, 2 -> words.set(at, dice.slip(word));
                case 3 -> words.set(at, dice.byEar(word));
                case 4, 5, 6 ->
                    words.replaceAll(each -> each.matches("[a-z]{6,}") && dice.chance(0.4) ? dice.shorten(each) : each);
                case 7 -> Collections.rotate(words, at);
                case 8 -> {
                    if (at > 0 && (words.get(at - 1) + word).matches("[a-z]+")) {
                        words.set(at - 1, words.get(at - 1) + words.remove(at));
                    }
                }
                default -> words.removeIf(each -> words.size() > 3 && each.matches("the|of|and|for|in"));
            }
        }
        return String.join(" ", words);
    }
}
