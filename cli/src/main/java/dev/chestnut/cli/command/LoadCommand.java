package dev.chestnut.cli.command;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Scope;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.report.LoadSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "load",
        description = "Load CSV, JSON, XML, Parquet or spreadsheet files, or a database's rows, into a table.",
        footer = "chestnut load airports.csv --key iata --index state --match name")
final class LoadCommand implements Subcommand {
    private final Session session;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "The files, which may be gzipped or zipped, or a jdbc: URL. - is standard input.")
    private List<String> files = new ArrayList<>();

    @Option(names = "--schema", paramLabel = "NAME", description = "The table's name (default: from the file's name).")
    private @Nullable String schema;

    @Option(
            names = "--key",
            paramLabel = "F[,F]",
            description = "The fields that identify a row. A row replaces a stored one with its key.")
    private List<String> key = new ArrayList<>();

    @Option(
            names = "--index",
            paramLabel = "F[,F]",
            description = "Add an exact index. A comma makes one index over several fields. Repeatable.")
    private List<String> exact = new ArrayList<>();

    @Option(
            names = "--match",
            paramLabel = "F[,F]",
            description = "Add an exact and fuzzy index (default: short texts, phones and codes). Repeatable.")
    private List<String> fuzzy = new ArrayList<>();

    @Option(
            names = "--type",
            paramLabel = "F=TYPE",
            description = "Set a field's type: string, integer, long, float, boolean, date, timestamp, time or uuid."
                    + " Repeatable.")
    private List<String> types = new ArrayList<>();

    @Option(
            names = "--references",
            paramLabel = "FIELD=SCHEMA",
            description = "Say that a field holds another table's key, so that queries can follow it. Repeatable.")
    private List<String> references = new ArrayList<>();

    @Option(names = "--replace", description = "Swap the table's rows for these, all at once.")
    private boolean replace;

    @Option(
            names = "--append",
            description = "Add the rows even if the table has them already. With a key, refuse to change a stored row.")
    private boolean append;

    @Option(
            names = "--update",
            description = "Keep a stored row's values in the fields that its new row doesn't give. Needs a key.")
    private boolean update;

    @Mixin
    private Confirmation confirmation = new Confirmation();

    @Option(names = "--keep-totals", description = "Store total and subtotal rows too.")
    private boolean keepTotals;

    @Option(
            names = "--forget",
            description = "Drop the types and reading options that earlier loads of the table chose.")
    private boolean forget;

    @Option(
            names = "--dry-run",
            description = "Show the schema, the first rows and what would change, and store nothing.")
    private boolean dryRun;

    @Option(names = "--skip-bad-rows", description = "Store the rows that fit, and write the others to a file.")
    private boolean skipBadRows;

    @Option(
            names = "--rejects",
            paramLabel = "FILE",
            description = "Where skipped rows go (default: a new NAME-rejects.csv in the working folder).")
    private @Nullable String rejects;

    @Option(names = "--source", paramLabel = "URI", description = "Where the rows came from (default: the file).")
    private @Nullable String source;

    @Option(names = "--alter", description = "Allow retyping or reindexing a schema that other collections use.")
    private boolean alter;

    @Option(names = "--no-wait", description = "Return once rows and spelling are ready. Vectors stay pending.")
    private boolean noWait;

    @Mixin
    private ReadingOptions reading = new ReadingOptions();

    @Mixin
    private DatabaseOptions database = new DatabaseOptions();

    LoadCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() throws IOException {
        if (files.indexOf(UserFiles.STANDARD_INPUT) != files.lastIndexOf(UserFiles.STANDARD_INPUT)) {
            throw new UsageException("Standard input can be read only once. Give one -.");
        }
        if (schema == null && UserFiles.isNameless(files.getFirst())) {
            throw new UsageException("A pipe has no name to give the table. Add --schema NAME.");
        }
        if (Stream.of(replace, append, update).filter(given -> given).count() > 1) {
            throw new UsageException("Give only one of --replace, --append and --update.");
        }
        Printer printer = session.printer();
        Scope scope = session.scope();
        List<Input> inputs = files.stream()
                .map(file -> database.input(session, file, reading.toReadOptions()))
                .toList();
        LoadOptions.Builder builder = LoadOptions.builder()
                .schema(schema)
                .key(key.stream()
                        .flatMap(given -> Arguments.fields("--key", given).stream())
                        .toList())
                .indexes(indexes())
                .types(types())
                .references(references())
                .reading(reading.toReadOptions())
                .replace(replace)
                .append(append)
                .update(update)
                .keepTotals(keepTotals)
                .forget(forget)
                .dryRun(dryRun)
                .skipBadRows(skipBadRows)
                .rejects(rejectsFile(inputs))
                .source(source)
                .alter(alter)
                .waitForVectors(!noWait);
        Confirmation.Change<LoadReport> load = (chestnut, yes) -> chestnut.load(
                scope, inputs, builder.yes(yes).build(), session.terminal().loadProgress());
        LoadReport report;
        // After a question the files are read again, which a pipe doesn't allow.
        if (!dryRun
                && inputs.stream()
                        .allMatch(input -> input instanceof Input.FromPath file && Files.isRegularFile(file.path()))) {
            report = confirmation.make(session, load);
        } else {
            try (Chestnut chestnut =
                    dryRun ? session.connector().reader() : session.connector().writer()) {
                report = load.make(chestnut, confirmation.isGiven());
            }
        }
        new LoadSummary(scope, builder.build(), report).print(printer);
        return ExitCode.OK;
    }

    private List<IndexDefinition> indexes() {
        return Stream.concat(
                        exact.stream().map(given -> new IndexDefinition(Arguments.fields("--index", given), false)),
                        fuzzy.stream().map(given -> new IndexDefinition(Arguments.fields("--match", given), true)))
                .toList();
    }

    private Map<String, String> references() {
        Map<String, String> byField = new LinkedHashMap<>();
        for (String given : references) {
            int equals = given.lastIndexOf('=');
            if (equals <= 0 || equals == given.length() - 1) {
                throw new UsageException(
                        "--references must be FIELD=SCHEMA, such as origin=airports, not \"" + given + "\".");
            }
            String field = given.substring(0, equals).strip();
            String schema = given.substring(equals + 1).strip();
            String earlier = byField.put(field, schema);
            if (earlier != null && !earlier.equals(schema)) {
                throw new UsageException("--references gives " + field + " two schemas. Keep one.");
            }
        }
        return byField;
    }

    private Map<String, FieldType> types() {
        Map<String, FieldType> byField = new LinkedHashMap<>();
        for (String given : types) {
            int equals = given.lastIndexOf('=');
            if (equals <= 0) {
                throw new UsageException("--type must be FIELD=TYPE, such as zip=string, not \"" + given + "\".");
            }
            String field = given.substring(0, equals).strip();
            FieldType type = Arguments.choice(
                    FieldType.class,
                    "The type of " + field,
                    given.substring(equals + 1).strip());
            FieldType earlier = byField.put(field, type);
            if (earlier != null && earlier != type) {
                throw new UsageException("--type gives " + field + " two types. Keep one.");
            }
        }
        return byField;
    }

    private @Nullable Path rejectsFile(List<Input> inputs) throws IOException {
        if (rejects != null) {
            if (!skipBadRows) {
                throw new UsageException("--rejects names the file for skipped rows. Add --skip-bad-rows.");
            }
            return session.files().output("--rejects", rejects, inputs);
        }
        if (!skipBadRows || dryRun) {
            return null;
        }
        return session.files().unusedCsv(UserFiles.stem(inputs.getFirst().name()) + "-rejects");
    }
}
