package dev.chestnut.cli.command;

import dev.chestnut.api.CatchUpReport;
import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.api.TableStatus;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Text;
import dev.chestnut.embeddings.Embedders;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
        name = "embed",
        description = "Finish the vectors and backfills that are pending, or change the model with --model.",
        footer = "chestnut embed --schema streets")
final class EmbedCommand implements Subcommand {
    private final Session session;

    @Option(names = "--schema", paramLabel = "NAME", description = "The table (default: all in the collection).")
    private @Nullable String schema;

    EmbedCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() {
        Printer printer = session.printer();
        Scope scope = session.scope();
        return session.change(chestnut -> {
            CatchUpReport report = chestnut.catchUp(
                    scope,
                    CatchUpRequest.ALL.withSchema(schema),
                    session.terminal().progress());
            List<TableStatus> tables = chestnut.status(scope.tenant()).tables().stream()
                    .filter(table -> schema == null || table.schema().equals(schema))
                    .toList();
            long pending = tables.stream()
                    .filter(table -> table.collection().equals(scope.collection()))
                    .mapToLong(TableStatus::vectorsOwed)
                    .sum();
            printer.outcome(
                    sentence(report, pending),
                    new Entries()
                            .put("vectors_added", report.vectorsAdded())
                            .put("vectors_owed", pending)
                            .put("rows_backfilled", report.rowsBackfilled()));
            tables.forEach(table -> tellWhatIsLeft(scope, table));
            return ExitCode.OK;
        });
    }

    private static String sentence(CatchUpReport report, long pending) {
        if (pending == 0 && report.vectorsAdded() == 0 && report.rowsBackfilled() == 0) {
            return "Nothing was pending.";
        }
        return "Added " + Text.count(report.vectorsAdded(), "vector")
                + (report.rowsBackfilled() == 0
                        ? "."
                        : ", and backfilled " + Text.count(report.rowsBackfilled(), "row") + ".");
    }

    private void tellWhatIsLeft(Scope scope, TableStatus table) {
        if (!table.collection().equals(scope.collection())) {
            if (table.vectorsOwed() > 0 || table.backfill() != null) {
                session.terminal()
                        .note("\"%s\" in another collection has pending work. Finish it with --collection %s."
                                .formatted(table.schema(), Text.shellWord(table.collection())));
            }
        } else if (table.vectorsOwed() > 0) {
            session.terminal()
                    .warn("\"%s\" has %s pending. With --model none, none are made."
                            .formatted(table.schema(), Text.count(table.vectorsOwed(), "vector")));
        } else if (table.model() == null && table.nextModel() == null) {
            session.terminal()
                    .note("Vectors are off for \"%s\". Turn them on with \"chestnut embed --model NAME\", such as %s."
                            .formatted(table.schema(), Embedders.DEFAULT_MODEL));
        }
    }
}
