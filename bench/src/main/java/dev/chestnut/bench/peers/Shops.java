package dev.chestnut.bench.peers;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** The table that every program loads: shops with distinct names of two to four words. A word list fixes all of it. */
final class Shops {
    static final String TABLE = "shops";
    static final int FEWEST_WORDS = 1000;

    private static final Pattern PLAIN_WORD = Pattern.compile("[A-Za-z]{3,}");
    private static final int CHANGED_ONE_IN = 100;

    private final List<String> words;
    private final List<String> names;

    /** A name with one letter dropped, and that name. */
    record Query(String text, String answer) {}

    private Shops(List<String> words, List<String> names) {
        this.words = words;
        this.names = names;
    }

    /** @param wordList a word on each line */
    static Shops generate(Path wordList, int rows) throws IOException {
        List<String> words = Files.readAllLines(wordList).stream()
                .filter(PLAIN_WORD.asMatchPredicate())
                .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT)
                        + word.substring(1).toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        if (words.size() < FEWEST_WORDS) {
            throw new IOException("%s must have at least %s words, one to a line.".formatted(wordList, FEWEST_WORDS));
        }
        return new Shops(words, names(words, rows));
    }

    int rows() {
        return names.size();
    }

    int words() {
        return words.size();
    }

    /** Ids start at 1. */
    String name(int id) {
        return names.get(id - 1);
    }

    Shops first(int rows) {
        return new Shops(words, names.subList(0, rows));
    }

    /** The same table, but one row in a hundred has a name that none had. */
    Shops changed() {
        List<String> longer = names(words, rows() + rows() / CHANGED_ONE_IN);
        List<String> changed = new ArrayList<>(names);
        for (int i = 0; i < rows() / CHANGED_ONE_IN; i++) {
            changed.set(i * CHANGED_ONE_IN, longer.get(rows() + i));
        }
        return new Shops(words, changed);
    }

    /** Distinct queries, so that no cache of answers helps. Fewer are the first of more. */
    List<Query> queries(int count) {
        Random random = new Random(3);
        Set<Query> queries = new LinkedHashSet<>();
        while (queries.size() < count) {
            String name = pick(names, random);
            int at = random.nextInt(name.length());
            if (name.charAt(at) != ' ') {
                queries.add(new Query(name.substring(0, at) + name.substring(at + 1), name));
            }
        }
        return List.copyOf(queries);
    }

    Path write(Path file) throws IOException {
        Random random = new Random(2);
        try (CsvWriter csv = csv(file)) {
            csv.writeRecord("id", "name", "city", "zip", "sales");
            for (int id = 1; id <= rows(); id++) {
                csv.writeRecord(
                        Integer.toString(id),
                        name(id),
                        words.get(random.nextInt(FEWEST_WORDS) * (words.size() / FEWEST_WORDS)),
                        Integer.toString(random.nextInt(10_000, 100_000)),
                        random.nextInt(10_000) + "." + random.nextInt(10, 100));
            }
        }
        return file;
    }

    static Path write(List<Query> queries, Path file) throws IOException {
        try (CsvWriter csv = csv(file)) {
            csv.writeRecord("query", "answer");
            queries.forEach(query -> csv.writeRecord(query.text(), query.answer()));
        }
        return file;
    }

    private static List<String> names(List<String> words, int count) {
        Random random = new Random(1);
        Set<String> names = new LinkedHashSet<>();
        while (names.size() < count) {
            StringJoiner name = new StringJoiner(" ");
            for (int left = random.nextInt(2, 5); left > 0; left--) {
                name.add(pick(words, random));
            }
            names.add(name.toString());
        }
        return List.copyOf(names);
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static CsvWriter csv(Path file) throws IOException {
        return CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file);
    }
}
