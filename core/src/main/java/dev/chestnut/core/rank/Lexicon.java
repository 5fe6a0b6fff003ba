package dev.chestnut.core.rank;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Common abbreviations, and the words that say little or that rule each other out. Read from {@code lexicon.txt}. */
final class Lexicon {
    /** A kind of word. */
    enum Topic {
        FILLER(0.15f, false),
        LEGAL_FORM(0.3f, false),
        STREET_TYPE(0.6f, true),
        PREMISES(0.4f, false),
        DIRECTION(0.9f, true),
        SIDE(1, true),
        PERSON(1, true),
        COLOUR(1, true),
        SIZE(1, true),
        COMMON(0.75f, false),
        OTHER(1, false);

        /** How much such a word tells one value from another, where 1 is an ordinary word. */
        final float weight;

        /** Whether two different such words name different things, as north and south do. */
        final boolean exclusive;

        Topic(float weight, boolean exclusive) {
            this.weight = weight;
            this.exclusive = exclusive;
        }
    }

    private static final Map<String, Topic> TOPICS = new HashMap<>();
    private static final List<Word> LONG_FORMS = new ArrayList<>();
    static final Thesaurus ABBREVIATIONS = new Thesaurus();

    static {
        Topic topic = Topic.OTHER;
        for (String line : lines()) {
            if (line.startsWith("[")) {
                topic = Topic.valueOf(line.substring(1, line.length() - 1));
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                add(topic, Splitter.on(", ").splitToList(line));
            }
        }
    }

    private Lexicon() {}

    static Topic topicOf(Word word) {
        return TOPICS.getOrDefault(word.text(), Topic.OTHER);
    }

    /** A filler that ends a text is rather a code or a label, as in {@code Springfield IL} and {@code Line A}. */
    static Topic topicOf(List<Word> words, int index) {
        Word word = words.get(index);
        Topic topic = topicOf(word);
        return topic == Topic.FILLER && index == words.size() - 1 && word.length() <= 2 ? Topic.OTHER : topic;
    }

    /** The words that have an abbreviation and that this one may be a slip for. */
    static List<Word> longFormsLike(Word word) {
        List<Word> alike = new ArrayList<>();
        if (word.isLetters() && word.length() >= 4 && !TOPICS.containsKey(word.text())) {
            for (Word form : LONG_FORMS) {
                if (Math.abs(form.length() - word.length()) <= 1
                        && Integer.bitCount(form.letters() ^ word.letters()) <= 2
                        && form.text().charAt(0) == word.text().charAt(0)
                        && Edits.slips(word.text(), form.text()) <= 1) {
                    alike.add(form);
                }
            }
        }
        return alike;
    }

    private static void add(Topic topic, List<String> spellings) {
        List<List<Word>> phrases = new ArrayList<>();
        for (String spelling : spellings) {
            phrases.add(Tokenizer.words(spelling));
            // A single letter that stands for a filler is more often a label or a direction.
            if (topic != Topic.FILLER || spelling.length() > 1) {
                TOPICS.putIfAbsent(spelling, topic);
            }
        }
        if (phrases.size() > 1) {
            ABBREVIATIONS.add(phrases);
            List<Word> full = phrases.getFirst();
            if (full.size() == 1 && full.getFirst().length() >= 4) {
                LONG_FORMS.add(full.getFirst());
            }
        }
    }

    private static List<String> lines() {
        try {
            return Resources.toString(Resources.getResource(Lexicon.class, "lexicon.txt"), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
