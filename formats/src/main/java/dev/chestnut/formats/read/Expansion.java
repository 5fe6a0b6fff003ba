package dev.chestnut.formats.read;

/**
 * Counts what one pass over a sheet spells out, and refuses a file that is too small to account for it. A few bytes can
 * say that a row repeats a million times, or that a long label is merged over every row.
 */
public final class Expansion {
    /** Even a row of one letter takes time to check and room to store. */
    private static final int CHARACTERS_PER_ROW = 16;

    private final Content content;
    private long left;

    public Expansion(Content content) {
        this.content = content;
        this.left = content.mostExpanded();
    }

    /** Counts characters, or steps of work that each cost about as much as one. */
    public void add(long characters) {
        left -= characters;
        if (left < 0) {
            throw content.overLimit("its repeated or merged cells make it more than " + FileLimits.PACKING_RATIO
                    + " times its size. Clear any rows that were filled by mistake, or save it as CSV.");
        }
    }

    public void addRow(int width, long characters) {
        add(CHARACTERS_PER_ROW + width + characters);
    }
}
