package dev.chestnut.server.diagnosis;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.Schema;
import dev.chestnut.server.diagnosis.Descriptor.Mapping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What can be told of one file from its start, which may end anywhere. */
public final class Diagnosis {
    /** The rest of a longer sample is not read, which bounds the memory that a diagnosis takes. */
    private static final int MAX_CHARACTERS = 1 << 17;

    private static final int MAX_COLUMNS = 1000;
    private static final int BYTES_PER_CHARACTER = 128;
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** What the caller knows of the file. Whatever is null is found from the sample. */
    public record Hints(
            @Nullable Format format,
            @Nullable Character delimiter,
            @Nullable Boolean hasHeader) {
        public static final Hints NONE = new Hints(null, null, null);
    }

    private final String text;
    private final String encoding;
    private final Format format;
    private final Hints hints;
    private final DryRuns dryRuns;

    public Diagnosis(Chestnut chestnut, String tenant, String sample, Hints hints) {
        boolean marked = sample.startsWith(BYTE_ORDER_MARK);
        this.text = sample.substring(marked ? 1 : 0, Math.min(sample.length(), MAX_CHARACTERS));
        if (text.isBlank()) {
            throw new ChestnutException(ErrorCode.INVALID_DATA, "The sample is empty.");
        }
        this.encoding = marked ? "utf-8-sig" : "utf-8";
        this.format = Objects.requireNonNullElse(hints.format(), Format.of(text));
        this.hints = hints;
        this.dryRuns = new DryRuns(chestnut, tenant);
    }

    /** The most heap that it needs. */
    public long bytes() {
        return (long) BYTES_PER_CHARACTER * text.length();
    }

    public Format format() {
        return format;
    }

    /** TrustGraph's own figures, and a low one for text that is CSV only in that it is nothing else. */
    public double confidence() {
        return format != Format.CSV ? 0.9 : csv().isRegular() ? 0.8 : 0.3;
    }

    public Map<String, Object> csvOptions() {
        CsvSample csv = csv();
        Boolean hasHeader = hints.hasHeader();
        return Map.of(
                "delimiter",
                String.valueOf(csv.delimiter()),
                "has_header",
                hasHeader != null ? hasHeader : !dryRuns.looksLikeData(csv.firstLine()),
                "encoding",
                encoding);
    }

    /** The names of the schemas that the sample fits, those with the fewest further fields first. */
    public List<String> matches(List<Schema> schemas) {
        return matching(fits(sample(), schemas)).stream()
                .map(fit -> fit.schema().name())
                .toList();
    }

    /** The schema that the file belongs in. It fails with the reason unless exactly one stands out. */
    public Schema select(List<Schema> schemas) {
        List<Fit> fits = fits(sample(), schemas);
        List<Fit> matching = matching(fits);
        List<Fit> whole =
                matching.stream().filter(fit -> fit.absent().isEmpty()).toList();
        List<Schema> best =
                (whole.isEmpty() ? matching : whole).stream().map(Fit::schema).toList();
        if (best.size() > 1) {
            throw new ChestnutException(
                    ErrorCode.CONFLICT,
                    "The sample fits several schemas: "
                            + Fit.some(best.stream().map(Schema::name).toList()) + ". Name the one to use.");
        }
        if (best.isEmpty()) {
            String nearest = fits.stream()
                    .filter(fit -> !fit.fields().isEmpty())
                    .min(Comparator.comparingInt(
                            fit -> fit.unpaired().size() - fit.fields().size()))
                    .map(fit -> " The nearest is %s, but %s."
                            .formatted(
                                    Sample.quote(fit.schema().name()),
                                    fit.objection(dryRuns).orElse("the sample has too few of its fields")))
                    .orElse("");
            throw new ChestnutException(
                    ErrorCode.NOT_FOUND,
                    "No schema fits the sample." + nearest + " \"chestnut load\" makes a schema from a file.");
        }
        return best.getFirst();
    }

    /** A descriptor that converts nothing, since the loader's conversions lose digits and the import checks the types. */
    public Descriptor descriptor(Schema schema) {
        Sample sample = sample();
        Fit fit = fits(sample, List.of(schema)).getFirst();
        fit.objection(dryRuns).ifPresent(reason -> {
            throw new ChestnutException(
                    ErrorCode.INVALID_DATA,
                    "The sample doesn't fit %s: %s.".formatted(Sample.quote(schema.name()), reason));
        });
        List<Mapping> mappings = new ArrayList<>();
        for (String column : sample.columns()) {
            Field field = Objects.requireNonNull(fit.fields().get(column));
            mappings.add(new Mapping(
                    column, field.name(), Fit.isPadded(column) ? List.of(Map.of("type", "trim")) : List.of()));
        }
        if (format != Format.CSV) {
            // Later rows may have what those of the sample leave out.
            fit.absent().stream()
                    .filter(field ->
                            !field.label().isEmpty() && !sample.columns().contains(field.label()))
                    .forEach(field -> mappings.add(new Mapping(field.label(), field.name(), List.of())));
        }
        return new Descriptor(
                "1.0",
                new Descriptor.Source(format.id(), encoding, new TreeMap<>(sample.options())),
                mappings,
                new Descriptor.Output("trustgraph-objects", schema.name()));
    }

    private List<Fit> matching(List<Fit> fits) {
        return fits.stream()
                .filter(fit -> fit.isTelling() && fit.objection(dryRuns).isEmpty())
                .sorted(Comparator.comparingInt(fit -> fit.absent().size()))
                .toList();
    }

    private List<Fit> fits(Sample sample, List<Schema> schemas) {
        if (sample.columns().size() > MAX_COLUMNS) {
            throw new ChestnutException(ErrorCode.LIMIT_EXCEEDED, "A sample may have " + MAX_COLUMNS + " columns.");
        }
        Map<String, String> loadNames =
                dryRuns.fieldNames(sample.columns().stream().map(Fit::heading).toList());
        return schemas.stream()
                .map(schema -> new Fit(sample, schema, loadNames))
                .toList();
    }

    private Sample sample() {
        return switch (format) {
            // Columns go by their places only when the caller says that they have no headings.
            case CSV -> csv().read(!Boolean.FALSE.equals(hints.hasHeader()));
            case JSON -> JsonSample.read(text);
            case XML -> XmlSample.read(text);
        };
    }

    private CsvSample csv() {
        return CsvSample.split(text, hints.delimiter());
    }
}
