package dev.chestnut.cli.command;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Decision;
import dev.chestnut.api.DecisionsFileRequest;
import dev.chestnut.api.DecisionsReport;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Input;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.JsonText;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.output.Text;
import dev.chestnut.formats.match.DecisionFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "decisions",
        description = "Store, list or undo what people have decided about rows.",
        footer = "chestnut decisions put corrected.xlsx --schema vendors")
record DecisionsCommand(Session session) implements CommandGroup {
    private static final String SCHEMA = "The table (default: the collection's only one).";

    @Override
    public List<Subcommand> children() {
        return List.of(new Put(session), new ListAll(session), new Delete(session));
    }

    private static List<Decision> list(Session session, @Nullable String schema) {
        return session.read(chestnut ->
                chestnut.decisions().list(session.scope(), Tables.namedOrOnly(chestnut, session.scope(), schema)));
    }

    @Command(
            name = "put",
            description = "Store the decisions in JSON Lines, or in a match output that has been corrected.",
            footer = "chestnut decisions put corrected.xlsx --schema vendors --on Supplier=name")
    static final class Put implements Subcommand {
        private final Session session;

        @Parameters(paramLabel = "FILE", description = "The decisions. - is standard input.")
        private String file = "";

        @Option(names = "--schema", paramLabel = "NAME", description = SCHEMA)
        private @Nullable String schema;

        @Option(
                names = "--on",
                paramLabel = "COLUMN=FIELD",
                description = "A column of a match output, and its field. Repeatable (default: paired as match does).")
        private List<String> on = new ArrayList<>();

        @Option(names = "--by", paramLabel = "NAME", description = "Who decided (default: your login name).")
        private @Nullable String by;

        @Mixin
        private ReadingOptions reading = new ReadingOptions();

        Put(Session session) {
            this.session = session;
        }

        @Override
        public int run() {
            DecisionsFileRequest request = new DecisionsFileRequest(
                    MatchCommand.pairings("--on", on),
                    reading.toReadOptions(),
                    by != null ? by : System.getProperty("user.name"));
            Input input = session.files().input(file);
            Printer printer = session.printer();
            DecisionsReport report = session.change(chestnut -> chestnut.decisions()
                    .putFile(session.scope(), Tables.namedOrOnly(chestnut, session.scope(), schema), request, input));
            String sentences = "Stored " + Text.count(report.stored(), "decision") + ".";
            if (report.undecided() > 0) {
                sentences += " Passed over " + Text.count(report.undecided(), "line")
                        + " that nobody changed or marked as reviewed.";
            }
            printer.outcome(
                    sentences, new Entries().put("stored", report.stored()).put("undecided", report.undecided()));
            if (on.isEmpty() && !report.on().isEmpty()) {
                session.terminal()
                        .note(report.on().stream()
                                .map(pairing -> pairing.column() + "=" + pairing.field())
                                .collect(Collectors.joining(", ", "Paired the columns as ", ".")));
            }
            report.warnings().forEach(session.terminal()::warn);
            return ExitCode.OK;
        }
    }

    @Command(
            name = "list",
            description = "List a table's decisions, oldest first.",
            footer = "chestnut decisions list --schema vendors --format jsonl")
    static final class ListAll implements Subcommand {
        private final Session session;

        @Option(names = "--schema", paramLabel = "NAME", description = SCHEMA)
        private @Nullable String schema;

        ListAll(Session session) {
            this.session = session;
        }

        @Override
        public int run() {
            Terminal terminal = session.terminal();
            Format format = session.settings().format().orElse(terminal.width() > 0 ? Format.TABLE : Format.JSONL);
            List<Decision> decisions = list(session, schema);
            new Printer(terminal, format)
                    .rows(
                            DecisionFiles.KEYS,
                            decisions.stream()
                                    .map(decision -> line(decision, format))
                                    .toList());
            long gone = decisions.stream().filter(Decision::gone).count();
            if (gone > 0) {
                terminal.warn(
                        "The row or a field is gone for %s. \"chestnut decisions delete --gone\" removes such decisions."
                                .formatted(Text.count(gone, "decision")));
            } else if (decisions.isEmpty() && format == Format.TABLE) {
                terminal.note("There are no decisions. \"chestnut decisions put FILE\" stores some.");
            }
            return ExitCode.OK;
        }

        private static Map<String, @Nullable Object> line(Decision decision, Format format) {
            Map<String, @Nullable Object> line = new Entries()
                    .put("id", decision.id())
                    .put("input", decision.input())
                    .put("row", decision.row())
                    .put("other", decision.other())
                    .put("same", decision.same())
                    .put("by", decision.by())
                    .put("at", decision.at())
                    .put("gone", decision.gone())
                    .toMap();
            line.values().removeIf(Objects::isNull);
            if (format == Format.TABLE || format == Format.CSV) {
                line.replaceAll((key, value) -> value instanceof Map<?, ?> cells ? JsonText.line(cells) : value);
            }
            return line;
        }
    }

    @Command(
            name = "delete",
            description = "Undo some of a table's decisions, or all of them.",
            footer = "chestnut decisions delete i07c41f9e2ab03d5e816 --schema vendors")
    static final class Delete implements Subcommand {
        private final Session session;

        @Parameters(paramLabel = "ID", arity = "0..*", description = "From \"decisions list\" (default: all).")
        private List<String> ids = new ArrayList<>();

        @Option(names = "--schema", paramLabel = "NAME", description = SCHEMA)
        private @Nullable String schema;

        @Option(names = "--gone", description = "Only the decisions whose row is gone.")
        private boolean gone;

        @Mixin
        private Confirmation confirmation = new Confirmation();

        Delete(Session session) {
            this.session = session;
        }

        @Override
        public int run() throws IOException {
            Printer printer = session.printer();
            Map<String, Decision> stored = list(session, schema).stream()
                    .collect(Collectors.toMap(decision -> Objects.requireNonNull(decision.id()), decision -> decision));
            for (String id : ids) {
                if (!stored.containsKey(id)) {
                    throw new ChestnutException(
                            ErrorCode.NOT_FOUND,
                            "There is no decision \"" + id + "\". See \"chestnut decisions list\".");
                }
            }
            List<String> chosen = (ids.isEmpty() ? stored.keySet() : ids)
                    .stream()
                            .filter(id -> !gone
                                    || Objects.requireNonNull(stored.get(id)).gone())
                            .toList();
            if (ids.isEmpty() && !chosen.isEmpty()) {
                confirmation.require(session.terminal(), () -> Text.count(chosen.size(), "decision"));
            }
            long deleted = session.change(chestnut -> chestnut.decisions()
                    .delete(session.scope(), Tables.namedOrOnly(chestnut, session.scope(), schema), chosen));
            printer.outcome("Deleted " + Text.count(deleted, "decision") + ".", new Entries().put("deleted", deleted));
            return ExitCode.OK;
        }
    }
}
