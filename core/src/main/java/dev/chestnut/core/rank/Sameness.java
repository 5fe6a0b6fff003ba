package dev.chestnut.core.rank;

/** How nearly a text is the query itself. A nearer one comes first, whatever the weights say. */
enum Sameness {
    EXACT,
    BUT_FOR_CASE,
    BUT_FOR_MARKS,
    DIFFERENT;

    static Sameness of(Query query, String text, Phrase phrase) {
        if (text.equals(query.text())) {
            return EXACT;
        }
        Phrase typed = query.asTyped.phrase();
        if (phrase.compact.startsWith(typed.compact) && Tokenizer.equalButForCase(text, query.text())) {
            return BUT_FOR_CASE;
        }
        boolean sameWords = typed.size() == phrase.size() && typed.size() > 0 && typed.size() < Wording.MAX_WORDS;
        for (int i = 0; sameWords && i < typed.size(); i++) {
            sameWords = typed.word(i).text().equals(phrase.word(i).text());
        }
        return sameWords ? BUT_FOR_MARKS : DIFFERENT;
    }
}
