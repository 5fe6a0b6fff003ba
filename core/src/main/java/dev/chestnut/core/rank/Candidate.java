package dev.chestnut.core.rank;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value's text, read for comparing with one query.
 *
 * @param contact null unless both it and the query are telephone numbers, or both hold an email address
 */
record Candidate(
        String text,
        Phrase phrase,
        Sameness sameness,
        @Nullable Contact contact,
        Contact.@Nullable Agreement contacts) {

    static Candidate of(QueryText query, String text) {
        List<Word> words = Tokenizer.words(text);
        // A query in Latin letters can only mean the sound of a value's ideographs.
        if (query.romanised == null && query.reworded.isEmpty() && Phrase.hasIdeographs(words)) {
            words = Tokenizer.romanised(text);
        }
        Contact contact = query.contact == null ? null : Contact.in(text);
        Contact.Agreement contacts = query.contact == null || contact == null ? null : query.contact.compare(contact);
        return new Candidate(
                text,
                new Phrase(words),
                Sameness.of(query, text, words, contacts),
                contacts == null ? null : contact,
                contacts);
    }

    /** What rules it out, given how its words align with one wording of the query. */
    List<Conflict> conflicts(QueryText query, Alignment alignment) {
        if (sameness != Sameness.DIFFERENT) {
            return List.of();
        }
        if (query.contact != null && contact != null && contacts != Contact.Agreement.SAME) {
            return List.of(
                    contacts == Contact.Agreement.PARTIAL
                            ? Conflict.ofAreaCode(query.contact.text(), contact.text())
                            : query.contact.conflictWith(contact));
        }
        List<Conflict> conflicts = Conflicts.in(alignment);
        if (!conflicts.isEmpty() || alignment.links.isEmpty()) {
            return conflicts;
        }
        return Scripts.otherAccent(query.text(), text)
                .or(() -> Scripts.otherDenseWord(query.text(), text, alignment))
                .stream()
                .toList();
    }
}
