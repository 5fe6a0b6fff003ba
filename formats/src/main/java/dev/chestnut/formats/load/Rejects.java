package dev.chestnut.formats.load;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import dev.chestnut.api.RejectedRow;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.read.ReadMessages;
import dev.chestnut.formats.write.CsvOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that a load can't store. It keeps the first few, and writes all to a CSV file if it is given one. */
final class Rejects implements AutoCloseable {
    private static final int MOST_KEPT = 10;
    private static final int MOST_IN_ERROR = 5;

    private final @Nullable Path path;
    private final boolean severalFiles;
    private final List<RejectedRow> first = new ArrayList<>();
    private final List<String> firstInWords = new ArrayList<>();
    private @Nullable OutputStream file;
    private @Nullable CsvOutput csv;
    private List<String> headings = List.of();
    private long count;

    Rejects(@Nullable Path path, boolean severalFiles) {
        this.path = path;
        this.severalFiles = severalFiles;
    }

    void add(Survey survey, RawRow row, String reason) {
        String told = severalFiles ? survey.says(reason) : reason;
        if (count++ < MOST_KEPT) {
            first.add(new RejectedRow(row.line(), told));
            firstInWords.add(survey.file().name() + " line " + row.line() + ": " + reason);
        }
        if (path == null) {
            return;
        }
        try {
            boolean starting = csv == null;
            if (csv == null) {
                file = Files.newOutputStream(path);
                csv = new CsvOutput(file, ',', false);
            }
            if (starting || !headings.equals(survey.headings())) {
                headings = survey.headings();
                csv.write(Stream.concat(Stream.of("line", "reason"), headings.stream())
                        .toList());
            }
            List<@Nullable Object> cells = new ArrayList<>(List.of(row.line(), told));
            for (int column = 0; column < Math.max(headings.size(), row.cells().length); column++) {
                cells.add(row.cell(column));
            }
            csv.write(cells);
        } catch (IOException | UncheckedIOException e) {
            throw unwritable(e);
        }
    }

    long count() {
        return count;
    }

    List<RejectedRow> first() {
        return List.copyOf(first);
    }

    /** The error of a load that stores nothing because of these rows. */
    ChestnutException refusal(long read, String advice, List<String> hints) {
        List<String> lines = new ArrayList<>();
        lines.add("Nothing was stored: of " + ReadMessages.count(read, "row") + ", " + count
                + (count == 1 ? " is" : " are") + " bad. " + advice);
        firstInWords.stream().limit(MOST_IN_ERROR).forEach(lines::add);
        if (count > MOST_IN_ERROR) {
            lines.add("and " + (count - MOST_IN_ERROR) + " more");
        }
        lines.addAll(hints);
        return new ChestnutException(ErrorCode.INVALID_DATA, String.join("\n  ", lines));
    }

    private ChestnutException unwritable(Exception e) {
        return new ChestnutException(
                ErrorCode.UNAVAILABLE,
                "Cannot write the rejected rows to " + path + ", so nothing was stored. Name another file with "
                        + Option.REJECTS + ".",
                e);
    }

    @Override
    public void close() {
        try (OutputStream opened = file) {
            if (opened != null && csv != null) {
                csv.finish();
            }
        } catch (IOException | UncheckedIOException e) {
            throw unwritable(e);
        }
    }
}
