package dev.chestnut.core.rank;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.chestnut.core.rank.Thesaurus.Alternative;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Common abbreviations, and the words that say little or that rule each other out. Read from {@code lexicon.txt}. */
final class Lexicon {
    /** A kind of word. */
    enum Topic {
        FILLER(0.15f, false),
        LEGAL_FORM(0.2f, false),
        /** Only before a filler, as in "City of York". */
        DESIGNATOR(0.2f, false),
        TITLE(0.3f, true),
        /** A lone letter after a given name. */
        MIDDLE_INITIAL(0.3f, false),
        STREET_TYPE(0.6f, true),
        PREMISES(0.4f, false),
        /** Only after a number. */
        UNIT(0.6f, true),
        DIRECTION(0.9f, true),
        SIDE(1, true),
        PERSON(1, true),
        GENERATION(1, true),
        COLOUR(1, true),
        SIZE(1, true),
        SIGN(1, true),
        MONTH(1, true),
        WEEKDAY(1, true),
        NEGATION(1, false),
        /** A word that is added to a name to make another name, as in "Phone Pro" and "Deputy Director". */
        VARIANT(1, false),
        /** It says what sort of thing a name is, and people leave it out: "Stanford University". */
        KIND(0.75f, false),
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

        /** Whether such a word helps to say which thing is meant, as "the", "Ltd", "Mr" and "Suite" do not. */
        boolean tells() {
            return weight > PREMISES.weight;
        }
    }

    /** A legal form of several words, and the one word that stands for it. */
    private record LongLegalForm(List<Word> words, Word brief) {}

    private static final Map<String, Topic> TOPICS = new HashMap<>();
    private static final Map<String, List<List<Word>>> UNITS = new HashMap<>();
    private static final Map<String, List<LongLegalForm>> LEGAL_FORMS = new HashMap<>();
    private static final Set<String> SHORT_FORMS = new HashSet<>();
    private static final Map<String, Set<String>> SPELLINGS = new HashMap<>();
    private static final List<Word> LONG_FORMS = new ArrayList<>();
    static final Thesaurus ABBREVIATIONS = new Thesaurus();

    static {
        Topic topic = Topic.OTHER;
        for (String line : lines()) {
            if (line.startsWith("[")) {
                topic = Topic.valueOf(line.substring(1, line.length() - 1));
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                for (String meaning : Splitter.on("; ").split(line)) {
                    add(
                            topic,
                            Splitter.on(", ")
                                    .splitToStream(meaning)
                                    .map(Tokenizer::words)
                                    .toList());
                }
            }
        }
        LEGAL_FORMS
                .values()
                .forEach(forms ->
                        forms.sort(Comparator.comparingInt(form -> -form.words().size())));
    }

    private Lexicon() {}

    /** The topic that a word is listed under. {@link Topics} says what its place makes of that. */
    static Topic topicOf(Word word) {
        return topicOf(word.text());
    }

    static Topic topicOf(String word) {
        return TOPICS.getOrDefault(word, Topic.OTHER);
    }

    /** Whether two single words are spellings of one meaning. */
    static boolean areListedAsOne(String word, String other) {
        return SPELLINGS.getOrDefault(word, Set.of()).contains(other);
    }

    /** Whether a word is listed as short for another. */
    static boolean isShortForm(Word word) {
        return SHORT_FORMS.contains(word.text());
    }

    static List<List<Word>> unitSpellings(String symbol) {
        return UNITS.getOrDefault(symbol, List.of());
    }

    /** Puts one word for each legal form of several, whose letters would else outnumber those of the name. */
    static List<Word> withBriefLegalForms(List<Word> words) {
        List<Word> result = words;
        for (int at = 0; at < result.size(); at++) {
            for (LongLegalForm form : LEGAL_FORMS.getOrDefault(result.get(at).key(), List.of())) {
                if (form.words().size() < result.size() && Thesaurus.standsAt(form.words(), result, at)) {
                    result = new Alternative(at, at + form.words().size(), List.of(form.brief())).putInto(result);
                    break;
                }
            }
        }
        return result;
    }

    /** The words that have an abbreviation and that this one may be a slip for. */
    static List<Word> longFormsLike(Word word) {
        List<Word> alike = new ArrayList<>();
        if (word.isLetters() && word.length() >= 4 && !TOPICS.containsKey(word.text()) && !isCommonWord(word)) {
            for (Word form : LONG_FORMS) {
                if (Math.abs(form.length() - word.length()) <= 1
                        && Integer.bitCount(form.letters() ^ word.letters()) <= 2
                        && form.text().charAt(0) == word.text().charAt(0)
                        && EditDistance.slips(word.text(), form.text()) <= 1) {
                    alike.add(form);
                }
            }
        }
        return alike;
    }

    private static boolean isCommonWord(Word word) {
        Vocabulary.Entry entry = Vocabulary.find(word.text());
        return entry.isGivenName() || (entry.isEnglish() && entry.frequency() > 3);
    }

    private static void add(Topic topic, List<List<Word>> spellings) {
        List<List<Word>> phrases = topic == Topic.LEGAL_FORM ? addLongLegalForms(spellings) : spellings;
        List<Word> full = phrases.getFirst();
        for (List<Word> phrase : phrases) {
            String word = phrase.getFirst().text();
            if (phrase.size() > 1) {
                continue;
            }
            phrases.forEach(other ->
                    SPELLINGS.computeIfAbsent(word, key -> new HashSet<>()).add(joined(other)));
            if (topic == Topic.UNIT) {
                UNITS.putIfAbsent(word, phrases);
            } else if (topic != Topic.FILLER || word.length() > 1) {
                // A single letter that stands for a filler is more often a label or a direction.
                TOPICS.putIfAbsent(word, topic);
            }
            if (!phrase.equals(full) && word.length() < joined(full).length()) {
                SHORT_FORMS.add(word);
            }
        }
        if (phrases.size() > 1) {
            ABBREVIATIONS.add(phrases);
            if (full.size() == 1 && full.getFirst().length() >= 4) {
                LONG_FORMS.add(full.getFirst());
            }
        }
    }

    /** Returns the spellings of one word, which are all that remain to be compared. */
    private static List<List<Word>> addLongLegalForms(List<List<Word>> spellings) {
        List<List<Word>> single =
                spellings.stream().filter(words -> words.size() == 1).toList();
        for (List<Word> words : spellings) {
            if (words.size() > 1) {
                LEGAL_FORMS
                        .computeIfAbsent(words.getFirst().key(), key -> new ArrayList<>())
                        .add(new LongLegalForm(words, single.getFirst().getFirst()));
            }
        }
        return single;
    }

    private static String joined(List<Word> words) {
        return words.stream().map(Word::text).collect(Collectors.joining());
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
