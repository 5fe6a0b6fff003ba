package dev.chestnut.api;

import java.util.Map;

/**
 * What to export.
 *
 * @param where a GraphQL filter as parsed JSON; empty passes every row
 * @param raw true leaves unguarded the text that a spreadsheet would run as a formula
 */
public record ExportRequest(String schema, Map<String, ?> where, FileFormat format, boolean raw) {

    public static ExportRequest of(String schema, FileFormat format) {
        return new ExportRequest(schema, Map.of(), format, false);
    }

    public ExportRequest withWhere(Map<String, ?> where) {
        return new ExportRequest(schema, where, format, raw);
    }

    public ExportRequest withRaw(boolean raw) {
        return new ExportRequest(schema, where, format, raw);
    }
}
