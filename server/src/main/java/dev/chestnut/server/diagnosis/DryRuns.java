package dev.chestnut.server.diagnosis;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Option;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.RejectedRow;
import dev.chestnut.api.Schema;
import dev.chestnut.api.Scope;
import dev.chestnut.server.http.Json;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Asks a load what it makes of headings and rows. Nothing is stored. */
final class DryRuns {
    private final Chestnut chestnut;
    private final String tenant;

    /** Of a collection and of a schema, so that no stored rows or remembered options have a say. */
    private final String unusedName = "sample_" + UUID.randomUUID().toString().replace("-", "");

    DryRuns(Chestnut chestnut, String tenant) {
        this.chestnut = chestnut;
        this.tenant = tenant;
    }

    /** The name that a load gives each heading, by the heading without its padding. */
    Map<String, String> fieldNames(List<String> headings) {
        return header(headings).stream()
                .flatMap(report -> report.schema().fields().stream())
                .collect(toMap(Field::label, Field::name, (first, second) -> first));
    }

    boolean looksLikeData(List<String> firstLine) {
        return header(firstLine).stream()
                .flatMap(report -> report.options().stream())
                .anyMatch(mention -> mention.option() == Option.NO_HEADER);
    }

    /** Why the schema doesn't take these rows, if it doesn't. */
    Optional<String> objection(Schema schema, Iterable<Field> fields, List<Map<String, @Nullable String>> rows) {
        Map<String, FieldType> types = new HashMap<>();
        // A load may widen a field to fit its values, and an import can't.
        fields.forEach(field -> types.put(field.name(), field.type()));
        LoadOptions.Builder options = LoadOptions.builder()
                .schema(schema.name())
                .types(schema.inferred() ? types : Map.of())
                .reading(ReadOptions.builder().format(FileFormat.JSON).build());
        try {
            LoadReport report = run(Json.text(rows), options);
            return report.firstRejected().stream()
                    .map(RejectedRow::reason)
                    .findFirst()
                    .or(() -> Optional.of("rows that share a key would replace each other")
                            .filter(reason -> report.replaced() > 0));
        } catch (ChestnutException e) {
            requireFaultOfData(e);
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private Optional<LoadReport> header(List<String> headings) {
        String csv = headings.stream()
                        .map(heading -> '"' + heading.replace("\"", "\"\"") + '"')
                        .collect(joining(",", "", "\n"))
                + headings.stream().map(heading -> "1").collect(joining(",", "", "\n"));
        ReadOptions reading = ReadOptions.builder()
                .format(FileFormat.CSV)
                .delimiter(',')
                .skipRows(0)
                .build();
        try {
            return Optional.of(run(csv, LoadOptions.builder().schema(unusedName).reading(reading)));
        } catch (ChestnutException e) {
            requireFaultOfData(e);
            return Optional.empty();
        }
    }

    private LoadReport run(String text, LoadOptions.Builder options) {
        Input input = Input.of("sample", new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
        return chestnut.load(
                new Scope(tenant, unusedName),
                List.of(input),
                options.dryRun(true).skipBadRows(true).keepTotals(true).build(),
                Progress.NONE);
    }

    private static void requireFaultOfData(ChestnutException e) {
        if (e.code() != ErrorCode.INVALID_DATA) {
            throw e;
        }
    }
}
