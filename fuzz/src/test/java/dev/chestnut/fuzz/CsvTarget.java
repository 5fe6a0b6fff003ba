package dev.chestnut.fuzz;

/** A line of options, and then a text file whose dialect, header and footer must be found. */
public final class CsvTarget {
    private CsvTarget() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Loads.check("t.csv", Lines.of(input));
    }
}
