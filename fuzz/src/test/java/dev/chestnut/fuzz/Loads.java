package dev.chestnut.fuzz;

import static dev.chestnut.fuzz.Oracles.expectEqual;
import static dev.chestnut.fuzz.Oracles.unlessRefused;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.Scope;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** Loads a file, whose first line holds options such as {@code skip-rows=2 no-header}. */
final class Loads {
    private Loads() {}

    /** The report's counts add up, and the table's export, loaded in its place, gives the same table. */
    static void check(String name, Lines file) {
        try (Chestnut chestnut = Stores.empty()) {
            unlessRefused(() -> load(chestnut, name, file.rest(), options(file.first())))
                    .ifPresent(report -> {
                        expectEqual(report.stored() + report.rejected(), report.read(), "Every row is accounted for");
                        if (report.stored() > 0) {
                            checkExport(chestnut);
                        }
                    });
        }
    }

    private static void checkExport(Chestnut chestnut) {
        String before = export(chestnut);
        LoadOptions.Builder again =
                LoadOptions.builder().replace(true).forget(true).keepTotals(true);
        load(chestnut, "t.jsonl", before.getBytes(StandardCharsets.UTF_8), again);
        expectEqual(export(chestnut), before, "An export loads as the same table");
    }

    private static LoadReport load(Chestnut chestnut, String name, byte[] bytes, LoadOptions.Builder options) {
        return chestnut.load(
                Scope.DEFAULT,
                List.of(Input.of(name, new ByteArrayInputStream(bytes))),
                options.schema("t").waitForVectors(false).build(),
                Progress.NONE);
    }

    private static String export(Chestnut chestnut) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        chestnut.export(Scope.DEFAULT, ExportRequest.of("t", FileFormat.JSONL), out);
        return out.toString(StandardCharsets.UTF_8);
    }

    private static LoadOptions.Builder options(String line) {
        LoadOptions.Builder options = LoadOptions.builder();
        ReadOptions.Builder reading = ReadOptions.builder();
        for (String option : Splitter.on(' ').split(line)) {
            String value = option.substring(option.indexOf('=') + 1);
            int number = Objects.requireNonNullElse(Ints.tryParse(value), 1);
            switch (option.substring(0, option.length() - value.length())) {
                case "skip-rows=" -> reading.skipRows(number);
                case "header-rows=" -> reading.headerRows(number);
                case "skip-footer=" -> reading.skipFooter(number);
                case "delimiter=" -> reading.delimiter(value.isEmpty() ? ' ' : value.charAt(0));
                case "encoding=" -> reading.encoding(value);
                case "sheet=" -> reading.sheet(value);
                case "null=" -> reading.nulls(List.of(value));
                case "key=" -> options.key(List.of(value));
                default -> {}
            }
        }
        return options.skipBadRows(line.contains("skip-bad-rows"))
                .reading(reading.noHeader(line.contains("no-header")).build());
    }
}
