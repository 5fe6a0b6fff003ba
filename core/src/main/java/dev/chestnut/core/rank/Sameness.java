package dev.chestnut.core.rank;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How nearly a text is the query itself. A nearer one comes first, whatever the weights say. */
enum Sameness {
    EXACT,
    BUT_FOR_CASE,
    BUT_FOR_MARKS,
    /** One telephone number or email address, written in two ways. */
    SAME_CONTACT,
    DIFFERENT;

    /** @param words the text's, before any legal form is shortened */
    static Sameness of(QueryText query, String text, List<Word> words, Contact.@Nullable Agreement contacts) {
        if (text.equals(query.text())) {
            return EXACT;
        }
        List<Word> typed = query.written;
        boolean sameWords = typed.size() == words.size();
        for (int i = 0; sameWords && i < typed.size(); i++) {
            sameWords = typed.get(i).text().equals(words.get(i).text());
        }
        if (sameWords && Tokenizer.equalButForCase(text, query.text())) {
            return BUT_FOR_CASE;
        }
        if (contacts == Contact.Agreement.SAME && query.isOnlyAContact()) {
            return SAME_CONTACT;
        }
        boolean readWhole = !typed.isEmpty() && typed.size() < Tokenizer.MAX_WORDS;
        return sameWords
                        && readWhole
                        && contacts != Contact.Agreement.DIFFERENT
                        && Scripts.otherAccent(query.text(), text).isEmpty()
                ? BUT_FOR_MARKS
                : DIFFERENT;
    }
}
