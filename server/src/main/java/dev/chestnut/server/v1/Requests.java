package dev.chestnut.server.v1;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.server.http.Arguments;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The options that loading and matching share between routes, read from JSON. */
final class Requests {
    private Requests() {}

    /** Leaves the rejects file unset: no request names a path on the server. */
    static LoadOptions.Builder load(Arguments options) {
        Map<String, FieldType> types = new LinkedHashMap<>();
        options.map("types")
                .forEach((field, type) -> types.put(field, options.asChoice("types." + field, type, FieldType.class)));
        return LoadOptions.builder()
                .schema(options.optionalText("schema").orElse(null))
                .key(options.texts("key"))
                .indexes(options.groups("indexes").stream().map(Requests::index).toList())
                .types(types)
                .reading(reading(options.group("reading")))
                .replace(options.flag("replace", false))
                .append(options.flag("append", false))
                .update(options.flag("update", false))
                .yes(options.flag("yes", false))
                .keepTotals(options.flag("keep_totals", false))
                .forget(options.flag("forget", false))
                .dryRun(options.flag("dry_run", false))
                .skipBadRows(options.flag("skip_bad_rows", false))
                .source(options.optionalText("source").orElse(null))
                .alter(options.flag("alter", false))
                .waitForVectors(options.flag("wait_for_vectors", true));
    }

    static ReadOptions reading(Arguments reading) {
        return ReadOptions.builder()
                .format(reading.optionalChoice("format", FileFormat.class).orElse(null))
                .encoding(reading.optionalText("encoding").orElse(null))
                .delimiter(reading.optionalCharacter("delimiter").orElse(null))
                .path(reading.optionalText("path").orElse(null))
                .sheet(reading.optionalText("sheet").orElse(null))
                .noHeader(reading.flag("no_header", false))
                .skipRows(reading.optionalInteger("skip_rows").orElse(null))
                .headerRows(reading.optionalInteger("header_rows").orElse(1))
                .skipFooter(reading.optionalInteger("skip_footer").orElse(0))
                .nulls(reading.texts("nulls"))
                .dateOrder(reading.optionalChoice("date_order", ReadOptions.DateOrder.class)
                        .orElse(null))
                .decimal(reading.optionalCharacter("decimal").orElse(null))
                .build();
    }

    static MatchRequest match(Arguments request) {
        return new MatchRequest(
                request.text("schema"),
                pairings(request.groups("on")),
                pairings(request.groups("same")),
                request.optionalInteger("top").orElse(1));
    }

    private static IndexDefinition index(Arguments index) {
        return new IndexDefinition(index.requiredList("fields", index::asText), index.flag("fuzzy", false));
    }

    private static List<MatchRequest.Pairing> pairings(List<Arguments> pairs) {
        return pairs.stream()
                .map(pair -> new MatchRequest.Pairing(pair.text("column"), pair.text("field")))
                .toList();
    }
}
