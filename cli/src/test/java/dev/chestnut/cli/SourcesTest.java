package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The sources that need the command line's help to reach a server, and a match of each. */
final class SourcesTest extends CommandTest {
    @Test
    void aDatabase_isLoadedWithItsKey_andMatched() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("town.db"));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE roads (id INTEGER PRIMARY KEY, name TEXT, zip TEXT)");
            statement.execute("INSERT INTO roads VALUES (7, 'Walnut Avenue', '10001')");
        }

        shell.run("load", "town.db").succeeded();
        shell.run(
                        "load",
                        "jdbc:sqlite:town.db",
                        "--schema",
                        "roads",
                        "--query",
                        "SELECT id, name, '10002' AS zip FROM roads")
                .succeeded();

        assertThat(shell.run("export", "--format", "jsonl").lines())
                .containsExactly("{\"id\":7,\"name\":\"Walnut Avenue\",\"zip\":\"10002\"}");
        assertThat(shell.run("match", "town.db", "--table", "roads", "--on", "name", "--format", "jsonl")
                        .jsonLines())
                .extracting(line -> line.get("verdict").asText())
                .containsExactly("matched");
        assertThat(shell.run("load", "town.db", "--skip-bad-rows", "--rejects", "town.db")
                        .misuse())
                .contains("overwrite");
        assertThat(shell.run("load", "streets.csv", "--table", "t").misuse()).contains("--schema");
    }

    @Test
    void aFolderOfParquet_isLoadedAndMatched() throws IOException {
        loadStreets();
        for (String city : List.of("Salem", "Dover")) {
            Files.createDirectories(folder.resolve("parts/state=" + city.charAt(0)));
            shell.run(
                            "export",
                            "--where",
                            "{\"city\": {\"eq\": \"" + city + "\"}}",
                            "-o",
                            "parts/state=" + city.charAt(0) + "/0.parquet")
                    .succeeded();
        }

        shell.run("match", "parts", "--on", "street_name", "--same", "city", "-o", "matched.parquet")
                .succeeded();
        shell.run("load", "matched.parquet", "--collection", "copy").succeeded();

        assertThat(shell.run("export", "--collection", "copy", "--format", "jsonl")
                        .jsonLines())
                .extracting(row -> row.get("state").asText() + row.get("id").asText() + " "
                        + row.get("match_id").asText())
                .containsExactly("D2 2", "D4 4", "S1 1", "S3 3");
        assertThat(shell.run("load", "parts").succeeded().out()).contains("4 rows");
    }
}
