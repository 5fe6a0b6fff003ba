package dev.chestnut.core.rank;

import dev.chestnut.core.rank.Lexicon.Topic;
import java.util.List;

/** Tells a word's topic from its place: {@code kg} is a unit after a number, and else a legal form. */
final class Topics {
    private Topics() {}

    static Topic of(List<Word> words, int index) {
        Word word = words.get(index);
        Topic topic = Lexicon.topicOf(word);
        boolean last = index == words.size() - 1;
        if (index > 0
                && words.get(index - 1).isDigits()
                && !Lexicon.unitSpellings(word.text()).isEmpty()) {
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
            boolean beforeFiller = !last && Lexicon.topicOf(words.get(index + 1)) == Topic.FILLER;
            return beforeFiller ? Topic.DESIGNATOR : topic == Topic.DESIGNATOR ? Topic.COMMON : topic;
        }
        if (topic == Topic.TITLE && index > 0 && words.get(index - 1).clause() == word.clause()) {
            return Topic.OTHER;
        }
        if (word.text().equals("flat")
                && index > 0
                && words.get(index - 1).text().matches("[a-g]")) {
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
                || Lexicon.topicOf(words.get(start - 1)) == Topic.PREMISES
                || (index + 1 < words.size() && words.get(index + 1).text().startsWith("fl"));
    }
}
