package dev.chestnut.cli.command;

import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.Progress;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.JsonLinesTable;
import dev.chestnut.cli.output.OutputFile;
import dev.chestnut.cli.output.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a stream of rows goes: a file in the format of its ending, or standard output. */
final class Destination {
    private final Terminal terminal;
    private final @Nullable OutputFile file;

    /** Null when the rows are drawn as a table. */
    private final @Nullable FileFormat format;

    private Destination(Terminal terminal, @Nullable OutputFile file, @Nullable FileFormat format) {
        this.terminal = terminal;
        this.file = file;
        this.format = format;
    }

    /** {@code usual} is the format of standard output when the user chose none. */
    static Destination of(Session session, @Nullable String output, List<Input> inputs, Format usual)
            throws IOException {
        Optional<Format> chosen = session.settings().format();
        if (output == null || output.equals("-") || output.equals("/dev/stdout")) {
            return new Destination(
                    session.terminal(), null, chosen.orElse(usual).fileFormat().orElse(null));
        }
        OutputFile file = new OutputFile(session.files().output("--output", output, inputs));
        FileFormat format = file.format()
                .or(() -> chosen.flatMap(Format::fileFormat))
                .orElseThrow(() -> new UsageException("Cannot tell the format of \"" + output
                        + "\". End its name in .csv, .tsv, .json, .jsonl or .xlsx, or add --format."));
        return new Destination(session.terminal(), file, format);
    }

    Optional<Path> file() {
        return Optional.ofNullable(file).map(OutputFile::path);
    }

    /** No bar is drawn where rows stream to the same screen, since it would erase parts of them. */
    Progress progress() {
        return file == null && format != null && terminal.width() > 0 ? Progress.NONE : terminal.progress();
    }

    /** Runs the writer, and returns what it does. For a table it writes JSON Lines, which {@code tableRows} lays out. */
    <T> T write(
            BiFunction<FileFormat, OutputStream, T> writer,
            Function<Map<String, @Nullable Object>, List<Map<String, @Nullable Object>>> tableRows) {
        FileFormat written = format;
        if (written == null) {
            JsonLinesTable table = new JsonLinesTable(terminal, tableRows);
            T result = writer.apply(FileFormat.JSONL, table);
            table.printPage();
            return result;
        }
        return file == null ? writer.apply(written, terminal.out()) : file.write(out -> writer.apply(written, out));
    }
}
