package dev.chestnut.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.RejectedRows;
import dev.chestnut.api.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs TrustGraph's own clients, as scripts/install-test-clients installs them, with and without a key. */
class RealClientsTest extends ServerTest {
    private static final String OLDEST = "python-2.0.12";
    private static final String NEWEST = "python-2.11.1";
    private static final Path SCRIPTS = Path.of("src/test/clients").toAbsolutePath();

    private final Map<String, String> environment = new HashMap<>();

    @Override
    protected boolean embeds() {
        return true;
    }

    @ParameterizedTest
    @CsvSource({OLDEST + ",false", OLDEST + ",true", NEWEST + ",false", NEWEST + ",true"})
    void pythonSdk(String version, boolean withKey) throws IOException, InterruptedException {
        Path python = installed(version).resolve("bin/python");
        Scope geo = connect(withKey);

        run(python, SCRIPTS.resolve("sdk.py"), server.url());

        assertThat(rowCount(geo)).isEqualTo(90);
        assertThat(engine.status(geo.tenant()).rejected())
                .extracting(RejectedRows::count)
                .containsExactly(1L);
    }

    /** Most of these tools exit with 0 whatever happens, so each is judged by what it prints or does. */
    @ParameterizedTest
    @CsvSource({OLDEST + ",false", OLDEST + ",true", NEWEST + ",false", NEWEST + ",true"})
    void commandLine(String version, boolean withKey) throws IOException, InterruptedException {
        Path bin = installed(version).resolve("bin");
        Scope geo = connect(withKey);
        Path csv = Files.writeString(folder.resolve("streets.csv"), "id,name\ns1,Chestnut St\ns2,Mill Rd\n");
        Path descriptor = Files.writeString(folder.resolve("descriptor.json"), json("""
                {'format': {'type': 'csv'}, 'output': {'schema_name': 'streets'}, 'mappings': [
                  {'source': 'id', 'target': 'id'},
                  {'source': 'name', 'target': 'street_name', 'transforms': [{'type': 'upper'}]}]}"""));

        run(bin.resolve("tg-put-config-item"), "--type", "schema", "--key", "streets", "--value", STREETS);
        run(bin.resolve("tg-load-structured-data"), "-i", csv, "-d", descriptor, "--load", "--collection", "geo");
        assertThat(rowCount(geo)).isEqualTo(2);
        assertThat(run(
                        bin.resolve("tg-invoke-row-embeddings"),
                        "-s",
                        "streets",
                        "-c",
                        "geo",
                        "-l",
                        "1",
                        "Chestnut Street"))
                .contains("Values: ['CHESTNUT ST']");
        if (withKey && version.equals(OLDEST)) {
            // Its other tools for rows and collections never send a token.
            return;
        }
        assertThat(run(
                        bin.resolve("tg-invoke-rows-query"),
                        "-C",
                        "geo",
                        "--format",
                        "csv",
                        "-q",
                        "{ streets { id street_name } }"))
                .contains("s1,CHESTNUT ST", "s2,MILL RD");
        if (!withKey && version.equals(NEWEST)) {
            // Each tool takes a second to start, and the rest are run with a key.
            return;
        }
        assertThat(run(bin.resolve("tg-invoke-embeddings"), "elm")).containsPattern("\\[-?0\\.\\d+, ");
        assertThat(run(bin.resolve("tg-list-config-items"), "--type", "schema")).contains("streets");
        assertThat(run(bin.resolve("tg-get-config-item"), "--type", "schema", "--key", "streets"))
                .contains(STREETS);
        run(bin.resolve("tg-set-collection"), "geo", "-n", "Geography", "-t", "uk");
        assertThat(run(bin.resolve("tg-list-collections"), "-t", "uk")).contains("Geography");
        run(bin.resolve("tg-delete-collection"), "geo", "-y");
        assertThat(engine.collections().list(geo.tenant())).isEmpty();
        run(bin.resolve("tg-delete-config-item"), "--type", "schema", "--key", "streets");
        assertThat(engine.schemas().list(geo.tenant())).isEmpty();
    }

    /** The older loader sends no token when it asks for schemas. It samples 500 characters, so these files are cut. */
    @ParameterizedTest
    @CsvSource({OLDEST + ",false", NEWEST + ",true"})
    void loaderFindsTheSchemaAndTheDescriptor(String version, boolean withKey)
            throws IOException, InterruptedException {
        Path loader = installed(version).resolve("bin/tg-load-structured-data");
        Scope geo = connect(withKey);
        engine.schemas().put(geo.tenant(), "streets", STREETS);
        engine.schemas().put(geo.tenant(), "a_first", json("{'fields': [{'name': 'id'}, {'name': 'note'}]}"));
        Path csv = streets("s.csv", "\uFEFFID;Length;Street Name\r\n", "00%s;%<s;\"Rue; é\"\"%<s\"", "\r\n", "");
        Path json = streets(
                "s.json",
                "{\"count\": 40, \"rows\": [",
                json("{'id': '01%s', 'length': %<s, 'streetName': 'Rue; é\\'%<s'}"),
                ",",
                "]}");
        Path xml = streets(
                "s.xml",
                "<?xml version='1.0'?><map xmlns='http://example.com/a'><about>x</about><streets>",
                "<street id='02%s'><length>%<s</length><street-name>Rue; é&quot;%<s</street-name></street>",
                "\n",
                "</streets></map>");
        Path other = Files.writeString(folder.resolve("other.csv"), "id,price\n1,2\n");
        Path descriptor = folder.resolve("descriptor.json");

        assertThat(run(loader, "-i", xml, "--discover-schema")).contains("Best matching schema: streets");
        run(loader, "-i", json, "--generate-descriptor", "-o", descriptor);
        run(loader, "-i", json, "-d", descriptor, "--load", "--collection", "geo");
        run(loader, "-i", csv, "--auto", "--collection", "geo");
        run(loader, "-i", xml, "--auto", "--collection", "geo");
        assertThat(run(loader, "-i", other, "--auto", "--collection", "geo")).contains("No schema fits");

        assertThat(rowCount(geo)).isEqualTo(120);
        List<Map<String, Object>> expected = Stream.of("00", "01", "02")
                .flatMap(prefix -> IntStream.range(0, 40)
                        .mapToObj(n ->
                                Map.<String, Object>of("id", prefix + n, "length", n, "street_name", "Rue; é\"" + n)))
                .toList();
        assertThat(engine.query(geo, QueryRequest.of("{ streets(limit: 0) { id length street_name } }"))
                        .data())
                .extractingByKey("streets", InstanceOfAssertFactories.LIST)
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private Path streets(String name, String start, String row, String between, String end) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                IntStream.range(0, 40).mapToObj(row::formatted).collect(Collectors.joining(between, start, end)));
    }

    /** The older tools send no token. */
    @ParameterizedTest
    @CsvSource({OLDEST + ",false", NEWEST + ",true"})
    void questionTools(String version, boolean withKey) throws IOException, InterruptedException {
        Path bin = installed(version).resolve("bin");
        storeStreets(connect(withKey), "MILL RD", "CHESTNUT ST");
        chat.say(planForLengthOf("Chestnut Street"));
        String question = "How long is Chestnut Street?";

        assertThat(run(
                        bin.resolve("tg-invoke-structured-query"),
                        "-q",
                        question,
                        "--collection",
                        "geo",
                        "--format",
                        "csv"))
                .containsIgnoringWhitespaces("length 200");
        assertThat(run(bin.resolve("tg-invoke-nlp-query"), "-q", question, "-m", "7", "--format", "summary"))
                .contains(
                        "{ streets(where: {street_name: {eq: \"CHESTNUT ST\"}}, limit: 7) { length } }",
                        "Detected Schemas: streets");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void npmClient(boolean withKey) throws IOException, InterruptedException {
        chat.say(planForLengthOf("Chestnut Street"));
        Path client = installed("npm-1.7.2");
        storeStreets(connect(withKey), "CHESTNUT ST", "MILL RD");

        run("node", SCRIPTS.resolve("npm.mjs"), client, server.url());
    }

    private static Path installed(String client) {
        awaitInstalls();
        String home = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        String cache = Optional.ofNullable(System.getenv("XDG_CACHE_HOME"))
                .filter(set -> !set.isEmpty())
                .orElse(home + "/.cache");
        Path path = Path.of(cache, "chestnut", "test-clients", client);
        require(
                Files.exists(path.resolve("installed")),
                "TrustGraph's client " + client + " is missing. Run scripts/install-test-clients.");
        return path;
    }

    /** Returns where the client's collection "geo" then lies. */
    private Scope connect(boolean withKey) {
        environment.put("TRUSTGRAPH_URL", server.url() + "/");
        if (withKey) {
            environment.put(
                    "TRUSTGRAPH_TOKEN", engine.keys().create("acme", "", false).token());
        }
        return new Scope(withKey ? "acme" : "default", "geo");
    }

    /** Returns what the command printed. It must exit with 0. */
    @CanIgnoreReturnValue
    private String run(Object... command) throws IOException, InterruptedException {
        Path output = folder.resolve("output.txt");
        ProcessBuilder builder = new ProcessBuilder(
                        Arrays.stream(command).map(Object::toString).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("TRUSTGRAPH_"));
        // Compiling a client's modules at every start would double the time of these tests.
        builder.environment().remove("PYTHONDONTWRITEBYTECODE");
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            boolean ended = process.waitFor(2 * PATIENCE.toSeconds(), TimeUnit.SECONDS);
            String printed = Files.readString(output);
            assertThat(ended && process.exitValue() == 0)
                    .as("%s printed:%n%s", command[0], printed)
                    .isTrue();
            return printed;
        } finally {
            process.destroyForcibly();
        }
    }
}
