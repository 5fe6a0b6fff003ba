package dev.chestnut.formats.read;

import java.util.List;

/** A file of several grids: a workbook's sheets, or a web page's tables. */
public interface Workbook {
    /** The sheets' names, in the file's order. */
    List<String> sheets();

    /** The places of the sheets that are visible and have cells, with the one to read by default first. */
    List<Integer> filled();

    /** A sheet's merged cells, in the order of their first lines and columns. */
    List<Merge> merges(int sheet);

    Grid open(int sheet);
}
