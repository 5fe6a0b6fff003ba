package dev.chestnut.formats.load;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Option;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.core.catalog.LoadChoices;
import dev.chestnut.formats.read.DataFile;
import dev.chestnut.formats.read.FileRows;
import dev.chestnut.formats.read.LastingOptions;
import dev.chestnut.formats.read.ReadMessages;
import dev.chestnut.formats.types.Notation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens and surveys a load's files, under its own options and those that last from earlier loads. */
final class Surveyor {
    private static final int TOTALS_NAMED = 5;

    private final LoadOptions options;
    private final LoadChoices earlier;
    private final Remarks remarks;

    Surveyor(LoadOptions options, LoadChoices earlier, Remarks remarks) {
        this.options = options;
        this.earlier = earlier;
        this.remarks = remarks;
    }

    DataFile open(Input input, Fields stored) {
        return DataFile.open(input, options.reading(), earlier.reading(), file -> fit(file, stored));
    }

    /** How many of the stored fields the headings name. Having no header loses only to naming most of them. */
    private static double fit(DataFile file, Fields stored) {
        try (FileRows reader = file.rows()) {
            if (reader.next() == null) {
                return 0;
            }
            List<String> headings = reader.headings();
            long named = stored
                    .match(
                            headings,
                            column ->
                                    file.isPositional() || !headings.get(column).isEmpty(),
                            Survey.headingsOf(file))
                    .stream()
                    .filter(match -> !match.isNew())
                    .count();
            return file.isPositional() ? named / 2.0 : (double) named;
        }
    }

    Survey survey(DataFile file, Survey.Known known, Runnable tick) {
        Survey survey = Survey.of(file, file.options(), known, Map.of(), tick);
        ReadOptions reading = yieldingToCells(survey, known);
        if (!reading.equals(file.options())) {
            survey = Survey.of(file, reading, known, Map.of(), tick);
        }
        if (file.mixesConventions() && options.reading().decimal() == null) {
            refuseTwofoldNumbers(survey, known);
        }
        if (!keepsTotals() && !survey.notations().isEmpty()) {
            Totals.Found found = Totals.find(file, survey.notations(), keyColumns(survey, known), tick);
            if (!found.totals().isEmpty()) {
                survey = Survey.of(file, reading, known, found.totals(), tick);
                remarks.warn(survey.says("left out "
                        + ReadMessages.count(found.totals().size(), "total row")
                        + ", equal to the sum of rows above: " + describe(found.totals()) + ". " + Option.KEEP_TOTALS
                        + " stores such rows."));
            }
            if (!found.doubtful().isEmpty()) {
                remarks.warn(survey.says("kept "
                        + ReadMessages.count(found.doubtful().size(), "row")
                        + " that may be data, though equal to the sum of rows above: " + describe(found.doubtful())
                        + ". Delete any that is a total."));
            }
        }
        List<String> lasting = LastingOptions.beyond(reading, options.reading());
        if (!lasting.isEmpty()) {
            remarks.change(file.name() + " is read with " + String.join(" ", lasting) + ", from earlier loads. "
                    + Option.FORGET + " drops that.");
        }
        for (String warning : survey.warnings()) {
            remarks.warn(survey.says(warning));
        }
        return survey;
    }

    private static void refuseTwofoldNumbers(Survey survey, Survey.Known known) {
        for (Survey.Column column : survey.columns()) {
            Optional<String> number = column.reading().twofoldNumber();
            if (number.isPresent() && !known.textFields().contains(column.field())) {
                throw new ChestnutException(
                        ErrorCode.INVALID_DATA,
                        survey.says(
                                "its files were saved in different ways, so in " + ReadMessages.quote(column.field())
                                        + " " + number.get() + " may have decimals or thousands. Load each file with "
                                        + Option.PATH + ", or give the mark of all with " + Option.DECIMAL + "."));
            }
        }
    }

    /** The file's options, without an earlier load's decimal mark or order of dates if the cells show another. */
    private ReadOptions yieldingToCells(Survey survey, Survey.Known known) {
        ReadOptions used = survey.file().options();
        List<Notation> shown = survey.columns().stream()
                .filter(column -> !known.textFields().contains(column.field()))
                .map(column -> column.reading().shown())
                .toList();
        ReadOptions.Builder reading = used.toBuilder();
        if (contradict(shown, Notation::decimal, used.decimal())) {
            reading.decimal(options.reading().decimal());
        }
        if (contradict(shown, Notation::dateOrder, used.dateOrder())) {
            reading.dateOrder(options.reading().dateOrder());
        }
        return reading.build();
    }

    private static boolean contradict(
            List<Notation> shown, Function<Notation, @Nullable Object> part, @Nullable Object used) {
        List<Object> parts = shown.stream()
                .flatMap(notation -> Stream.ofNullable(part.apply(notation)))
                .toList();
        return used != null && !parts.isEmpty() && !parts.contains(used);
    }

    private static String describe(Map<Long, String> totals) {
        String first = totals.entrySet().stream()
                .limit(TOTALS_NAMED)
                .map(total -> "line " + total.getKey() + " (" + ReadMessages.quote(total.getValue()) + ")")
                .collect(Collectors.joining(", "));
        return first + (totals.size() > TOTALS_NAMED ? " and more" : "");
    }

    private static List<Integer> keyColumns(Survey survey, Survey.Known known) {
        Fields fields = known.fields().with(survey.matches());
        List<String> key =
                known.key().stream().flatMap(part -> fields.find(part).stream()).toList();
        return survey.matches().stream()
                .filter(match -> key.contains(match.field()))
                .map(Fields.Match::column)
                .toList();
    }

    boolean keepsTotals() {
        return options.keepTotals() || earlier.keepTotals();
    }

    /** The options for later loads. A decimal comma lasts with its semicolons, since 1.234 in an export is no thousand. */
    ReadOptions lasting(DataFile file) {
        ReadOptions merged = LastingOptions.merge(options.reading(), earlier.reading());
        boolean withSemicolons = Objects.equals(options.reading().decimal(), ',') && file.suggestsDecimalComma();
        return withSemicolons ? merged.toBuilder().delimiter(';').build() : merged;
    }
}
