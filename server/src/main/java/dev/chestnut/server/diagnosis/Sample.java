package dev.chestnut.server.diagnosis;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.server.http.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The start of a file, as TrustGraph's loader will read it.
 *
 * @param options the descriptor's options that make the loader read it so
 * @param columns by the loader's names for them
 * @param rows the whole rows, of which there is at least one
 * @param cutRow the whole cells of the row in which the sample ends
 */
record Sample(
        Map<String, Object> options, List<String> columns, List<Map<String, Cell>> rows, Map<String, Cell> cutRow) {
    private static final int SHOWN_LENGTH = 60;

    /** @param respelt whether the loader sends another spelling of the same value, as it does 1.5 for JSON's 1.50 */
    record Cell(String text, boolean respelt) {
        static Cell of(String text) {
            return new Cell(text, false);
        }
    }

    Sample {
        if (rows.isEmpty() || columns.isEmpty()) {
            throw endsEarly();
        }
    }

    /** For formats whose rows each name their own columns. */
    static Sample ofNamedCells(Map<String, Object> options, List<Map<String, Cell>> rows, Map<String, Cell> cutRow) {
        List<String> columns = Stream.concat(rows.stream(), Stream.of(cutRow))
                .flatMap(row -> row.keySet().stream())
                .distinct()
                .toList();
        return new Sample(options, columns, rows, cutRow);
    }

    /** A column's cells that are not blank. */
    List<Cell> cells(String column) {
        return Stream.concat(rows.stream(), Stream.of(cutRow))
                .flatMap(row -> Stream.ofNullable(row.get(column)))
                .filter(cell -> !cell.text().isBlank())
                .toList();
    }

    static ChestnutException endsEarly() {
        return new ChestnutException(
                ErrorCode.INVALID_DATA,
                "The sample holds no whole row. Send more of the file (the loader's sample-chars).");
    }

    /** A file that the loader can't import as it is. */
    static ChestnutException refusal(String reason) {
        return new ChestnutException(
                ErrorCode.INVALID_DATA,
                "TrustGraph's loader can't import this file unchanged: " + reason + ". Use \"chestnut load\".");
    }

    static String quote(String text) {
        return Json.text(
                text.codePointCount(0, text.length()) > SHOWN_LENGTH
                        ? text.substring(0, text.offsetByCodePoints(0, SHOWN_LENGTH)) + "..."
                        : text);
    }
}
