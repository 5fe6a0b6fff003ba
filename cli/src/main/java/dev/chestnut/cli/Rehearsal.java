package dev.chestnut.cli;

import dev.chestnut.cli.command.Invocation;
import dev.chestnut.cli.output.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * What the launcher runs once, so that later commands start quickly. It goes through the usual commands while the JVM
 * notes the classes that they load, and unpacks RocksDB's native library. It uses no network and none of the user's data.
 */
final class Rehearsal {
    /** The smallest ONNX model: every text gets the same vector. It stands in for one that would have to be fetched. */
    private static final String GRAPH = String.join(
            "",
            "08084202100d", // IR version 8, operator set 13
            "3a51120167", // the graph g:
            "0a190a01740a09696e7075745f69647312016f2206476174686572", // o = Gather(t, input_ids)
            "2a130801080210014201744a080000803f00000000", // t = [[1.0, 0.0]]
            "5a110a09696e7075745f69647312040a020807", // input_ids is the input
            "62090a016f12040a020801"); // o is the output

    private static final String TOKENIZER = """
            {"version": "1.0", "added_tokens": [], "model": {"type": "WordLevel", "unk_token": "?", "vocab": {"?": 0}}}
            """;

    /** On other platforms, RocksDB copies its library to the temporary folder at each start. */
    private static final Map<String, String> ROCKSDB_LIBRARIES = Map.of(
            "Linux amd64", "librocksdbjni-linux64.so",
            "Linux aarch64", "librocksdbjni-linux-aarch64.so",
            "Mac OS X aarch64", "librocksdbjni-osx-arm64.jnilib");

    private static final List<List<String>> COMMANDS = List.of(
            List.of("demo"),
            List.of("export", "--output", "streets.csv", "--collection", "demo"),
            List.of("load", "streets.csv", "--key", "id"),
            List.of("search", "chesnut street"),
            List.of("search", "harbor chestnut", "--where", "{id: {gt: 1}}", "--format", "json"),
            List.of("query", "{ streets(limit: 1) { id } streets_aggregate { count } }", "--format", "json"),
            List.of("match", "streets.csv", "--on", "street"),
            List.of("status"),
            List.of("--help"));

    private Rehearsal() {}

    /** Takes the folder for the library, and a new one to work in. */
    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        unpackRocksDb(Path.of(args[0]));
        if (!run(Path.of(args[1]), System.err)) {
            System.exit(1);
        }
        Main.main(new String[] {"--version"});
    }

    /** Returns whether every command succeeded. */
    static boolean run(Path folder, OutputStream errors) throws IOException {
        Path model = Files.createDirectories(folder.resolve("model"));
        Files.write(model.resolve("model.onnx"), HexFormat.of().parseHex(GRAPH));
        Files.writeString(model.resolve("tokenizer.json"), TOKENIZER);
        Map<String, String> environment =
                Map.of("CHESTNUT_MODEL", model.toAbsolutePath().toString());
        boolean succeeded = true;
        for (List<String> command : COMMANDS) {
            Terminal terminal = new Terminal(
                    InputStream.nullInputStream(), OutputStream.nullOutputStream(), errors, Terminal.Screen.NONE);
            Cli cli = new Cli(new Invocation("chestnut", terminal, environment, folder, action -> {}));
            succeeded &= cli.run(command.toArray(String[]::new)) == 0;
        }
        return succeeded;
    }

    private static void unpackRocksDb(Path folder) throws IOException {
        String name = ROCKSDB_LIBRARIES.get(System.getProperty("os.name") + " " + System.getProperty("os.arch"));
        try (InputStream library = name == null ? null : ClassLoader.getSystemResourceAsStream(name)) {
            if (library != null) {
                Files.copy(library, folder.resolve(name));
            }
        }
    }
}
