package dev.chestnut.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to load files into a table.
 *
 * @param schema null takes the name from the first file's
 * @param key the fields that identify a row
 * @param indexes indexes to make; unless one is fuzzy, short texts, phones, emails and codes get theirs too
 * @param types types that override the inferred ones, by field
 * @param references the schemas whose keys fields hold, by field
 * @param replace swap the table's rows for these, all at once
 * @param append add the rows even if the table has them already; with a key, refuse to change a stored row
 * @param update keep a stored row's values in the fields that its new row doesn't give; needs a key
 * @param yes agree to discard the stored values that the load would otherwise stop for
 * @param keepTotals store total and subtotal rows too
 * @param forget drop the types and reading options that earlier loads of the table chose
 * @param dryRun report what would happen, and store nothing
 * @param skipBadRows store the rows that fit, instead of nothing
 * @param rejects a CSV file that skipped rows are written to, with the reasons, in a dry run too
 * @param source a URI that says where the rows came from; null takes each file's own
 * @param alter allow retyping or reindexing an inferred schema that other collections use
 * @param waitForVectors false returns once rows and spelling are ready
 */
public record LoadOptions(
        @Nullable String schema,
        List<String> key,
        List<IndexDefinition> indexes,
        Map<String, FieldType> types,
        Map<String, String> references,
        ReadOptions reading,
        boolean replace,
        boolean append,
        boolean update,
        boolean yes,
        boolean keepTotals,
        boolean forget,
        boolean dryRun,
        boolean skipBadRows,
        @Nullable Path rejects,
        @Nullable String source,
        boolean alter,
        boolean waitForVectors) {
    public static final LoadOptions DEFAULTS = builder().build();

    public static Builder builder() {
        return new Builder();
    }

    /** Starts from the defaults. */
    public static final class Builder {
        private @Nullable String schema;
        private List<String> key = List.of();
        private List<IndexDefinition> indexes = List.of();
        private Map<String, FieldType> types = Map.of();
        private Map<String, String> references = Map.of();
        private ReadOptions reading = ReadOptions.DEFAULTS;
        private boolean replace;
        private boolean append;
        private boolean update;
        private boolean yes;
        private boolean keepTotals;
        private boolean forget;
        private boolean dryRun;
        private boolean skipBadRows;
        private @Nullable Path rejects;
        private @Nullable String source;
        private boolean alter;
        private boolean waitForVectors = true;

        private Builder() {}

        public Builder schema(@Nullable String schema) {
            this.schema = schema;
            return this;
        }

        public Builder key(List<String> key) {
            this.key = key;
            return this;
        }

        public Builder indexes(List<IndexDefinition> indexes) {
            this.indexes = indexes;
            return this;
        }

        public Builder types(Map<String, FieldType> types) {
            this.types = types;
            return this;
        }

        public Builder references(Map<String, String> references) {
            this.references = references;
            return this;
        }

        public Builder reading(ReadOptions reading) {
            this.reading = reading;
            return this;
        }

        public Builder replace(boolean replace) {
            this.replace = replace;
            return this;
        }

        public Builder append(boolean append) {
            this.append = append;
            return this;
        }

        public Builder update(boolean update) {
            this.update = update;
            return this;
        }

        public Builder yes(boolean yes) {
            this.yes = yes;
            return this;
        }

        public Builder keepTotals(boolean keepTotals) {
            this.keepTotals = keepTotals;
            return this;
        }

        public Builder forget(boolean forget) {
            this.forget = forget;
            return this;
        }

        public Builder dryRun(boolean dryRun) {
            this.dryRun = dryRun;
            return this;
        }

        public Builder skipBadRows(boolean skipBadRows) {
            this.skipBadRows = skipBadRows;
            return this;
        }

        public Builder rejects(@Nullable Path rejects) {
            this.rejects = rejects;
            return this;
        }

        public Builder source(@Nullable String source) {
            this.source = source;
            return this;
        }

        public Builder alter(boolean alter) {
            this.alter = alter;
            return this;
        }

        public Builder waitForVectors(boolean waitForVectors) {
            this.waitForVectors = waitForVectors;
            return this;
        }

        public LoadOptions build() {
            return new LoadOptions(
                    schema,
                    key,
                    indexes,
                    types,
                    references,
                    reading,
                    replace,
                    append,
                    update,
                    yes,
                    keepTotals,
                    forget,
                    dryRun,
                    skipBadRows,
                    rejects,
                    source,
                    alter,
                    waitForVectors);
        }
    }
}
