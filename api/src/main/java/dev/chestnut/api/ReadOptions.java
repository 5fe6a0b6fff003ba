package dev.chestnut.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read a file. What is left null is found from the file itself.
 *
 * @param encoding a charset's name, for text that is not UTF-8 and has no byte-order mark
 * @param path where the rows are in JSON or XML, or which files of a zip archive or a folder are read
 * @param sheet a worksheet's name, or its number from 1
 * @param noHeader true when the first row is data
 * @param skipRows how many lines stand above the header
 * @param headerRows how many rows the header takes, such as 2 with a row of units; their cells are joined
 * @param skipFooter how many rows at the end are not data
 * @param nulls cell texts that mean no value, such as {@code n/a}
 * @param decimal the decimal mark: a point or a comma
 */
public record ReadOptions(
        @Nullable FileFormat format,
        @Nullable String encoding,
        @Nullable Character delimiter,
        @Nullable String path,
        @Nullable String sheet,
        boolean noHeader,
        @Nullable Integer skipRows,
        int headerRows,
        int skipFooter,
        List<String> nulls,
        @Nullable DateOrder dateOrder,
        @Nullable Character decimal) {
    public static final ReadOptions DEFAULTS = builder().build();

    /** The order of day, month and year in a date such as 05/06/07. */
    public enum DateOrder {
        DMY,
        MDY,
        YMD
    }

    public static Builder builder() {
        return new Builder();
    }

    /** A builder that starts from these options. */
    public Builder toBuilder() {
        return builder()
                .format(format)
                .encoding(encoding)
                .delimiter(delimiter)
                .path(path)
                .sheet(sheet)
                .noHeader(noHeader)
                .skipRows(skipRows)
                .headerRows(headerRows)
                .skipFooter(skipFooter)
                .nulls(nulls)
                .dateOrder(dateOrder)
                .decimal(decimal);
    }

    /** Starts from the defaults. */
    public static final class Builder {
        private @Nullable FileFormat format;
        private @Nullable String encoding;
        private @Nullable Character delimiter;
        private @Nullable String path;
        private @Nullable String sheet;
        private boolean noHeader;
        private @Nullable Integer skipRows;
        private int headerRows = 1;
        private int skipFooter;
        private List<String> nulls = List.of();
        private @Nullable DateOrder dateOrder;
        private @Nullable Character decimal;

        private Builder() {}

        public Builder format(@Nullable FileFormat format) {
            this.format = format;
            return this;
        }

        public Builder encoding(@Nullable String encoding) {
            this.encoding = encoding;
            return this;
        }

        public Builder delimiter(@Nullable Character delimiter) {
            this.delimiter = delimiter;
            return this;
        }

        public Builder path(@Nullable String path) {
            this.path = path;
            return this;
        }

        public Builder sheet(@Nullable String sheet) {
            this.sheet = sheet;
            return this;
        }

        public Builder noHeader(boolean noHeader) {
            this.noHeader = noHeader;
            return this;
        }

        public Builder skipRows(@Nullable Integer skipRows) {
            this.skipRows = skipRows;
            return this;
        }

        public Builder headerRows(int headerRows) {
            this.headerRows = headerRows;
            return this;
        }

        public Builder skipFooter(int skipFooter) {
            this.skipFooter = skipFooter;
            return this;
        }

        public Builder nulls(List<String> nulls) {
            this.nulls = nulls;
            return this;
        }

        public Builder dateOrder(@Nullable DateOrder dateOrder) {
            this.dateOrder = dateOrder;
            return this;
        }

        public Builder decimal(@Nullable Character decimal) {
            this.decimal = decimal;
            return this;
        }

        public ReadOptions build() {
            return new ReadOptions(
                    format,
                    encoding,
                    delimiter,
                    path,
                    sheet,
                    noHeader,
                    skipRows,
                    headerRows,
                    skipFooter,
                    nulls,
                    dateOrder,
                    decimal);
        }
    }
}
