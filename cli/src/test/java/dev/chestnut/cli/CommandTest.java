package dev.chestnut.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test twice: on a data folder, and through a real server. */
@ParameterizedClass
@EnumSource(CommandTest.Route.class)
abstract class CommandTest {
    static final String STREETS = """
            Id,Street Name,City,Length
            1,CHESTNUT ST,Salem,860
            2,CHESTNUT ST,Dover,1240
            3,WALNUT AVE,Salem,360
            4,LA PEÑA BLVD,Dover,
            """;

    enum Route {
        FOLDER,
        URL
    }

    @Parameter
    Route route;

    @TempDir
    Path folder;

    Shell shell;
    private Background server;

    @BeforeEach
    void connect() throws IOException {
        shell = Shell.in(folder).with("CHESTNUT_MODEL", model());
        if (route == Route.URL) {
            server = Background.serve(
                    Shell.in(Files.createDirectory(folder.resolve("server"))).with("CHESTNUT_MODEL", model()));
            shell = shell.with("CHESTNUT_URL", server.url());
        }
        shell.write("streets.csv", STREETS);
    }

    @AfterEach
    void disconnect() {
        if (server != null) {
            server.close();
        }
    }

    String model() {
        return "none";
    }

    void loadStreets(String collection) {
        shell.run(
                        "load",
                        "streets.csv",
                        "--key",
                        "id",
                        "--index",
                        "city",
                        "--match",
                        "street_name",
                        "--collection",
                        collection)
                .succeeded();
    }

    void loadStreets() {
        loadStreets("default");
    }

    List<Integer> storedIds(String collection) {
        return shell
                .run("export", "--schema", "streets", "--collection", collection, "--format", "jsonl")
                .jsonLines()
                .stream()
                .map(row -> row.get("id").asInt())
                .sorted()
                .toList();
    }
}
