package dev.chestnut.cli.command;

import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.Progress;
import dev.chestnut.cli.output.Entries;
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
        return ofFile(session, "--output", output, inputs);
    }

    /** A file that an option names. */
    static Destination ofFile(Session session, String option, String name, List<Input> inputs) throws IOException {
        OutputFile file = new OutputFile(session.files().output(option, name, inputs));
        FileFormat format = file.format()
                .or(() -> session.settings().format().flatMap(Format::fileFormat))
                .orElseThrow(() -> new UsageException("Cannot tell the format of \"" + name
                        + "\". End its name in .csv, .tsv, .json, .jsonl, .xlsx or .parquet, or add --format."));
        return new Destination(session.terminal(), file, format);
    }

    /** Tells what a command did: as its result if the rows went to a file, and otherwise beside them. */
    void report(Session session, String sentences, Entries facts) {
        if (file == null) {
            terminal.note(sentences);
        } else {
            session.printer()
                    .outcome(
                            sentences + "\nWrote " + file.path() + ".",
                            facts.put("output", file.path().toString()));
        }
    }

    Optional<Path> file() {
        return Optional.ofNullable(file).map(OutputFile::path);
    }

    boolean isTable() {
        return format == null;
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
