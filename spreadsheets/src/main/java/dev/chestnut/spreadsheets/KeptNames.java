package dev.chestnut.spreadsheets;

import dev.chestnut.formats.read.Content;

/** Counts the names of sheets and styles that one pass holds until its end, and refuses a file with too many. */
final class KeptNames {
    private static final int MOST_CHARACTERS = 32 << 20;

    /** What it takes to hold a name at all, in characters of two bytes. */
    private static final int CHARACTERS_PER_NAME = 100;

    private final Content content;
    private long characters;

    KeptNames(Content content) {
        this.content = content;
    }

    /** Returns the name. */
    String keep(String name) {
        characters += CHARACTERS_PER_NAME + name.length();
        if (characters > MOST_CHARACTERS) {
            throw content.overLimit("it has too many sheets or styles. Save the sheet that you want as CSV.");
        }
        return name;
    }
}
