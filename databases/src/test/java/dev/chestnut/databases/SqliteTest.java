package dev.chestnut.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SqliteTest extends DatabaseContract {
    private Path file;

    @BeforeAll
    void create(@TempDir Path folder) throws SQLException {
        file = folder.resolve("my shop #1.db");
        createOrders("DATETIME");
    }

    @Override
    Database database() {
        return Database.at(file.toString(), Path.of(""), Map.of()).orElseThrow();
    }

    @Override
    void execute(String... statements) throws SQLException {
        for (String sql : statements) {
            TestServer.executeAt("jdbc:sqlite:" + file.toUri(), sql);
        }
    }

    @Test
    void valuesOfAnyType_inAnyColumn_areKept() throws SQLException {
        execute(
                "CREATE TABLE loose (a INTEGER, b INTEGER, c INTEGER, d, e NUMERIC)",
                "INSERT INTO loose VALUES (1, 1, 1, 1.234, '2031-06-23'), (1.5, 'many', '', 2, NULL)");

        assertThat(typed("SELECT * FROM loose"))
                .containsExactly("float 1", "string 1", "integer 1", "float 1.234", "date 2031-06-23");
    }

    @Test
    void aDamagedFile_isRefusedInOneLine(@TempDir Path folder) throws IOException {
        Files.write(folder.resolve("cut.db"), Arrays.copyOf(Files.readAllBytes(file), 5000));

        assertThatThrownBy(() ->
                        Database.at("cut.db", folder, Map.of()).orElseThrow().table("orders"))
                .hasMessage("Cannot read cut.db: database disk image is malformed.");
    }

    @Test
    void aColumnWithValuesOfAnotherType_isReadAsACsvsWouldBe() throws SQLException {
        execute(
                "CREATE TABLE imported (price REAL, rate REAL, state BOOLEAN, done BOOLEAN)",
                "INSERT INTO imported VALUES ('1,234', '1,5', 1, 't'), (5, 2, -1, 0)");

        assertThat(typed("SELECT price, state, done FROM imported"))
                .containsExactly("string 1,234", "integer 1", "boolean true");
        assertThat(typed("SELECT price, rate FROM imported")).containsExactly("float 1.234", "float 1.5");
    }
}
