package dev.chestnut.api;

/**
 * How to match a file: how to compare its rows, how to read it, and the format of the result.
 *
 * @param skipBadRows whether lines that can't be read are left out and reported, and don't fail the call
 * @param raw whether text that a spreadsheet would run as a formula is left unguarded
 */
public record MatchFileRequest(
        MatchRequest match, ReadOptions reading, FileFormat output, boolean skipBadRows, boolean raw) {

    public MatchFileRequest(MatchRequest match, ReadOptions reading, FileFormat output) {
        this(match, reading, output, false, false);
    }

    public static MatchFileRequest of(MatchRequest match, FileFormat output) {
        return new MatchFileRequest(match, ReadOptions.DEFAULTS, output);
    }

    public MatchFileRequest withReading(ReadOptions reading) {
        return new MatchFileRequest(match, reading, output, skipBadRows, raw);
    }

    public MatchFileRequest withSkipBadRows(boolean skipBadRows) {
        return new MatchFileRequest(match, reading, output, skipBadRows, raw);
    }

    public MatchFileRequest withRaw(boolean raw) {
        return new MatchFileRequest(match, reading, output, skipBadRows, raw);
    }
}
