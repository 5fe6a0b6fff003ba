package dev.chestnut.cli.command;

import dev.chestnut.api.Input;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.databases.Database;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a database's rows. This process reads them, so a server never opens a database for a caller. */
final class DatabaseOptions {
    @Option(
            names = "--table",
            paramLabel = "NAME",
            description = "A database's table or view (default: its only table).")
    private @Nullable String table;

    @Option(
            names = "--query",
            paramLabel = "SQL",
            description = "A query that gives a database's rows. It can change nothing.")
    private @Nullable String query;

    /** What an argument names: a database's rows, which are read now, or else a file. */
    Input input(Session session, String argument, ReadOptions reading) {
        if (table != null && query != null) {
            throw new UsageException("Give only one of --table and --query.");
        }
        Database database = session.database(argument).orElse(null);
        if (database == null) {
            Input file = session.files().input(argument);
            if (table != null || query != null) {
                throw new UsageException(file.name() + " is no SQLite file or jdbc: URL, so "
                        + (table != null ? "--table" : "--query") + " has no meaning. --schema names a stored table.");
            }
            return file;
        }
        ReadOptions ofCells = ReadOptions.builder()
                .nulls(reading.nulls())
                .dateOrder(reading.dateOrder())
                .decimal(reading.decimal())
                .build();
        if (!reading.equals(ofCells)) {
            throw new UsageException(
                    "Of the options for reading files, a database takes only --null, --date-order and --decimal.");
        }
        return query != null ? database.query(query) : database.table(table);
    }
}
