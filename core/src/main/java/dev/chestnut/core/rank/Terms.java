package dev.chestnut.core.rank;

import dev.chestnut.core.rank.Thesaurus.Alternative;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * The terms that a value is found by in a {@link dev.chestnut.core.spi.SpellingIndex}: its words, their trigrams, its
 * codes, and three keys of the whole text. What a query may also mean is added on the query's side, so a change to the
 * lexicon or to a schema's synonyms needs no new index.
 */
public final class Terms {
    /** Longer texts share enough trigrams with their misspellings, and nobody writes their initials. */
    private static final int MAX_KEYED_LENGTH = 16;

    private static final int MIN_INITIALS = 3;
    private static final int MAX_INITIALS = 8;

    private static final String WORD = "=";
    private static final String INITIALS = "^";
    private static final String SOUND = "~";
    private static final String PART_OF_SOUND = "%";
    private static final String LETTERS = "*";

    /** The words that initials leave out. Stored terms depend on this list, so it can't follow the lexicon. */
    private static final Set<String> WITHOUT_INITIAL = Set.of("""
            the an and et und of for in on at to by with from or de del della des di da do du der die das van von le
            la les el los las il al limited ltd ltda lda incorporated inc corporation corp corpn company co cie cia
            llc llp lp plc proprietary pty private pvt pte gmbh aktiengesellschaft ag kommanditgesellschaft kg sa sarl
            sas spa srl sl nv bv aktiebolag ab asa aps oy oyj kk ooo berhad bhd sendirian sdn group grp holdings hldgs
            hldg""".split("\\s+"));

    private Terms() {}

    /** Distinct short strings, at most a few hundred. */
    public static List<String> of(String text) {
        TermSet terms = new TermSet();
        List<Word> words = Tokenizer.indexed(text);
        addValue(words, terms);
        if (Phrase.hasIdeographs(words)) {
            addValue(Tokenizer.indexedRomanised(text), terms);
        }
        return terms.list();
    }

    /** What finds the values that share words or trigrams with a query. */
    static List<String> toFind(Wording query) {
        TermSet terms = new TermSet();
        List<Word> words = query.phrase().words;
        addWords(words, terms);
        for (List<Alternative> alternatives : List.of(query.known(), query.guessed())) {
            alternatives.forEach(other -> other.words().forEach(word -> terms.add(WORD + word.key())));
        }
        for (int i = 1; i < words.size(); i++) {
            if (words.get(i - 1).isLetters() && words.get(i).isLetters()) {
                terms.add(WORD + words.get(i - 1).text() + words.get(i).key());
            }
        }
        addTrigrams(words, terms);
        return terms.list();
    }

    /** What finds the values that have these very words, as they are indexed. */
    static List<String> ofWords(List<Word> words) {
        TermSet terms = new TermSet();
        addWords(words.subList(0, Math.min(words.size(), Wording.MAX_WORDS)), terms);
        return terms.list();
    }

    /** What finds the values that a query may mean though it shares few trigrams with them. */
    static List<String> keysToFind(Wording query) {
        TermSet terms = new TermSet();
        List<Word> words = query.phrase().words;
        addSpellingKeys(words, terms);
        String initials = initials(words);
        // Any three words or more may be stored as their initials.
        for (int from = 0; from < initials.length(); from++) {
            for (int to = from + Math.min(MIN_INITIALS, initials.length()); to <= initials.length(); to++) {
                terms.add(WORD + initials.substring(from, to));
            }
        }
        if (words.size() == 1 && words.getFirst().length() <= MAX_INITIALS) {
            terms.add(INITIALS + words.getFirst().text());
        }
        return terms.list();
    }

    private static void addValue(List<Word> words, TermSet terms) {
        addWords(words, terms);
        addSpellingKeys(words, terms);
        String initials = initials(words);
        if (!initials.isEmpty()) {
            terms.add(INITIALS + initials);
        }
        addTrigrams(words, terms);
    }

    private static void addWords(List<Word> words, TermSet terms) {
        Word last = null;
        for (Word word : words) {
            terms.add(WORD + word.key());
            if (last != null && last.kind() == Word.Kind.SIGN && word.kind() == Word.Kind.SIGN) {
                terms.add(WORD + last.text() + word.text());
            }
            last = word;
        }
        for (String code : Phrase.codes(words)) {
            terms.add(WORD + code.substring(0, Math.min(code.length(), EditDistance.MAX_LENGTH)));
        }
    }

    private static void addTrigrams(List<Word> words, TermSet terms) {
        for (Word word : words) {
            if (word.kind() != Word.Kind.SIGN && !terms.isFull()) {
                addTrigrams("", word.text(), terms);
            }
        }
    }

    private static void addTrigrams(String prefix, String word, TermSet terms) {
        String padded = "_" + word + "_";
        for (int i = 0; i + 3 <= padded.length(); i++) {
            String trigram = padded.substring(i, i + 3);
            terms.add(prefix.isEmpty() ? trigram : prefix + trigram);
        }
    }

    private static void addSpellingKeys(List<Word> words, TermSet terms) {
        StringBuilder compact = new StringBuilder();
        for (Word word : words) {
            if (word.kind() == Word.Kind.SIGN || compact.append(word.text()).length() > MAX_KEYED_LENGTH) {
                return;
            }
        }
        if (compact.isEmpty()) {
            return;
        }
        char[] letters = compact.toString().toCharArray();
        Arrays.sort(letters);
        terms.add(LETTERS + new String(letters));
        String skeleton = Sounds.skeleton(Sounds.spoken(compact.toString()));
        terms.add(SOUND + skeleton);
        // A lone word has no neighbour to be found by when it is spelled by ear.
        if (words.size() == 1 && words.getFirst().isLetters()) {
            addTrigrams(PART_OF_SOUND, skeleton, terms);
        }
    }

    /** The first letters of the words before any comma or bracket, without fillers. Empty if there are too few. */
    private static String initials(List<Word> words) {
        StringBuilder initials = new StringBuilder();
        for (Word word : words) {
            if (word.clause() == 0 && word.isLetters() && !WITHOUT_INITIAL.contains(word.text())) {
                initials.append(word.text().charAt(0));
            }
        }
        return initials.length() >= 2 && initials.length() <= MAX_INITIALS ? initials.toString() : "";
    }
}
