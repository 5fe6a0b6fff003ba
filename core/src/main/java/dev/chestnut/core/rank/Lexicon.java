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

    /** A word's topic may depend on its place: {@code kg} is a unit after a number, and else a legal form. */
    static Topic topicOf(List<Word> words, int index) {
        Word word = words.get(index);
        Topic topic = TOPICS.getOrDefault(word.text(), Topic.OTHER);
        boolean last = index == words.size() - 1;
        if (index > 0 && words.get(index - 1).isDigits() && UNITS.containsKey(word.text())) {
            // "12 W Main St" has no watts.
            boolean apart = words.get(index - 1).chunk() != word.chunk();
            return topic == Topic.DIRECTION && apart && !last ? topic : Topic.UNIT;
        }
        if (topic == Topic.LEGAL_FORM
                && !last
                && words.get(index + 1).isDigits()
                && words.get(index + 1).chunk() == word.chunk()) {
            return Topic.OTHER; // The letters of a code, as in INC0042.
        }
        if (index == 0
                && word.aside()
                && word.isLetters()
                && !last
                && !words.get(1).aside()
                && words.get(1).clause() == 0) {
            return Topic.FILLER; // The payment service that a card statement puts before a shop.
        }
        if (word.length() == 1 && word.isLetters() && isMiddleInitial(words, index)) {
            return Topic.MIDDLE_INITIAL;
        }
        if (word.isLabel() && isOfPremises(words, index)) {
            return Topic.PREMISES;
        }
        if (topic == Topic.DESIGNATOR || word.text().equals("state")) {
            boolean beforeFiller = !last && TOPICS.get(words.get(index + 1).text()) == Topic.FILLER;
            return beforeFiller ? Topic.DESIGNATOR : topic == Topic.DESIGNATOR ? Topic.COMMON : topic;
        }
        if (topic == Topic.TITLE && index > 0 && words.get(index - 1).clause() == word.clause()) {
            return Topic.OTHER;
        }
        if (word.text().equals("flat") && index > 0 && words.get(index - 1).text().matches("[a-g]")) {
            return Topic.SIGN;
        }
        if (word.text().equals("dr") && index == 0) {
            return Topic.TITLE;
        }
        // A filler that ends a text is rather a code or a label, as in "Springfield IL" and "Line A".
        return topic == Topic.FILLER && last && word.length() <= 2 ? Topic.OTHER : topic;
    }

    /** In "Ann T. Lee" and "Lee, Ann T.", but not in "Henry V" or "Lee, A. T.". */
    private static boolean isMiddleInitial(List<Word> words, int index) {
        if (index == 0 || !words.getFirst().isLetters() || words.get(index - 1).length() < 2) {
            return false;
        }
        boolean beforeSurname = index + 1 < words.size()
                && words.get(index + 1).isLetters()
                && words.get(index + 1).length() > 2;
        return (beforeSurname || words.get(index - 1).clause() > 0)
                && words.get(index - 1).clause() == words.get(index).clause()
                && Vocabulary.find(words.get(index - 1).text()).isGivenName();
    }

    /** Whether a label is that of a suite or a floor within an address. */
    private static boolean isOfPremises(List<Word> words, int index) {
        int start = index;
        while (start > 0 && words.get(start - 1).chunk() == words.get(index).chunk()) {
            start--;
        }
        if (start < 2 || !words.getFirst().isDigits()) {
            return false;
        }
        return words.get(start).aside()
                || TOPICS.get(words.get(start - 1).text()) == Topic.PREMISES
                || (index + 1 < words.size() && words.get(index + 1).text().startsWith("fl"));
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
                        && Edits.slips(word.text(), form.text()) <= 1) {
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
