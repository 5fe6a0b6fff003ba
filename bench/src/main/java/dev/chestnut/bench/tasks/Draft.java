package dev.chestnut.bench.tasks;

import dev.chestnut.bench.tasks.Task.Question;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A task that is being generated. */
final class Draft {
    private static final double STRAY_QUESTIONS = 0.12;
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+(?:[.'][\\p{L}\\p{N}]+)*");

    private final String name;
    private final Dice dice;
    private final Map<String, String> values = new LinkedHashMap<>();
    private final List<Question> questions = new ArrayList<>();

    Draft(String name, Dice dice) {
        this.name = name;
        this.dice = dice;
    }

    /** Returns whether the value is new. */
    boolean store(String value) {
        return values.putIfAbsent(lower(value), value) == null;
    }

    List<String> values() {
        return List.copyOf(values.values());
    }

    void ask(String text, String answer) {
        ask(text, List.of(answer));
    }

    void ask(String text, Collection<String> answers) {
        questions.add(new Question(text, Set.copyOf(answers)));
    }

    void askInVain(String text) {
        ask(text, List.of());
    }

    /** The values that have all of these words. */
    List<String> having(List<String> words) {
        List<String> wanted = words.stream().map(Draft::lower).toList();
        return values.entrySet().stream()
                .filter(value -> value.getKey().contains(wanted.getFirst())
                        && words(value.getKey()).containsAll(wanted))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** In lower case, without what stands between them. */
    static List<String> words(String text) {
        return WORD.matcher(lower(text)).results().map(MatchResult::group).toList();
    }

    /** The questions that are not themselves a value. */
    List<Question> inexactQuestions() {
        return questions.stream()
                .filter(question -> !values.containsKey(lower(question.text())))
                .toList();
    }

    /** Adds questions that have nothing to do with any value. */
    Task finish() {
        for (int stray = (int) (STRAY_QUESTIONS * questions.size()); stray > 0; stray--) {
            askInVain(dice.chance(0.75) ? dice.word("stray") : lower(dice.letters(dice.between(5, 9))));
        }
        return new Task(GeneratedTasks.FAMILY, name, values(), inexactQuestions());
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
