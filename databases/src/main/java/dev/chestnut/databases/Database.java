package dev.chestnut.databases;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.net.UrlEscapers;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Input;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An SQLite file, or a database on a PostgreSQL or MySQL server. Its rows are read in one read-only transaction, and
 * wait in a temporary file, so a load sees one state of them however many passes it makes and wherever it runs.
 */
public final class Database {
    private static final byte[] SQLITE_START = "SQLite format 3\0".getBytes(UTF_8);

    private final Address address;

    private Database(Address address) {
        this.address = address;
    }

    /**
     * The database that a URL or the path of an SQLite file names, or empty if the text names something else. Nothing
     * is opened yet.
     *
     * @param environment has the password, as {@code PGPASSWORD} or {@code MYSQL_PWD}
     */
    public static Optional<Database> at(String urlOrPath, Path workingFolder, Map<String, String> environment) {
        if (Address.isUrl(urlOrPath)) {
            return Optional.of(new Database(Address.ofUrl(urlOrPath, workingFolder, environment)));
        }
        Path path = workingFolder.resolve(urlOrPath);
        return isSqlite(path) ? Optional.of(new Database(Address.ofFile(path))) : Optional.empty();
    }

    private static boolean isSqlite(Path path) {
        try (InputStream in = Files.isRegularFile(path) ? Files.newInputStream(path) : InputStream.nullInputStream()) {
            return Arrays.equals(in.readNBytes(SQLITE_START.length), SQLITE_START);
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** The rows and the primary key of a table or a view. With null, those of the only table. */
    public Input.FromStream table(@Nullable String name) {
        return read(connection -> {
            Tables.Table table = Tables.find(connection, address, name);
            return new Selection("SELECT * FROM " + table.sql(), table.key(), table.name(), table.qualifiedName());
        });
    }

    /** The rows that a query gives. They are named after the database. */
    public Input.FromStream query(String sql) {
        // A query's text may be private, and only needs telling apart from others.
        String part =
                "query-" + Hashing.sha256().hashString(sql, UTF_8).toString().substring(0, 12);
        return read(connection -> new Selection(sql, List.of(), address.name(), part));
    }

    /** Some rows, with what they are called and which part of the database they are. */
    private record Selection(String sql, List<String> key, String name, String part) {}

    private interface Selector {
        Selection select(Connection connection) throws SQLException;
    }

    private Input.FromStream read(Selector selector) {
        try {
            // The file has no name once it is open, so it goes when its stream is closed or the process ends.
            FileChannel spool = FileChannel.open(
                    Files.createTempFile("chestnut-rows", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            try (Connection connection = address.dialect().connect(address)) {
                Selection chosen = selector.select(connection);
                ResultSet rows = address.dialect().query(connection, chosen.sql());
                byte[] header = RowDump.write(rows, address.dialect(), chosen.key(), Channels.newOutputStream(spool));
                return new Input.FromStream(
                        chosen.name().replaceAll("[./]", "_"),
                        new SequenceInputStream(
                                new ByteArrayInputStream(header), Channels.newInputStream(spool.position(0))),
                        address.source() + "#"
                                + UrlEscapers.urlFragmentEscaper().escape(chosen.part()));
            } catch (SQLException | IOException | RuntimeException e) {
                spool.close();
                throw e;
            }
        } catch (SQLException e) {
            throw explain(e);
        } catch (IOException e) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE,
                    "Cannot keep the rows of " + address + " in a temporary file: " + e.getMessage(),
                    e);
        }
    }

    /** The cause is left out, since nothing holds a driver's texts free of the password. */
    private ChestnutException explain(SQLException failure) {
        String state = Objects.toString(failure.getSQLState(), "");
        String reason = address.withoutSecrets(Objects.toString(failure.getMessage(), "")
                        .lines()
                        .findFirst()
                        .orElse(""))
                .replaceFirst("^(?:\\(conn=\\d+\\) |ERROR: |FATAL: |\\[SQLITE_\\w+] [^(]*\\((.*)\\)$)", "$1")
                .replaceFirst("\\.?$", ".");
        if (state.startsWith("28") || (state.equals("08004") && reason.contains("password"))) {
            return new ChestnutException(
                    ErrorCode.FORBIDDEN,
                    "Cannot sign in to " + address + ": " + reason + " Put the user in the URL, and the password in "
                            + address.dialect().passwordVariable() + ".");
        }
        return new ChestnutException(
                state.startsWith("08") || state.startsWith("57") ? ErrorCode.UNAVAILABLE : ErrorCode.INVALID_REQUEST,
                "Cannot read " + address + ": " + reason);
    }
}
