package dev.chestnut.bench.score;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.chestnut.bench.Cleanup;
import dev.chestnut.bench.Scratch;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A PostgreSQL server of our own, on loopback and in a temporary folder. */
public final class PostgresServer implements AutoCloseable {
    private static final Path DEBIAN = Path.of("/usr/lib/postgresql");

    /** PostgreSQL refuses to run as root. */
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private static final String UNPRIVILEGED = "nobody";

    private final Path programs;
    private final Scratch scratch;
    private final String password = UUID.randomUUID().toString();
    private final int port;
    private final Cleanup cleanup;

    /** @param settings each as {@code name=value} */
    public PostgresServer(List<String> settings) throws IOException {
        programs = programs()
                .orElseThrow(() ->
                        new IOException("PostgreSQL's initdb is not on the PATH. Install it, or pass --no-postgres."));
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        scratch = Scratch.make();
        try {
            start(settings);
        } catch (IOException e) {
            scratch.close();
            throw e;
        }
        cleanup = Cleanup.of(this::stop);
    }

    /** The folder of PostgreSQL's programs: on the PATH, or else the newest of Debian's. */
    public static Optional<Path> programs() throws IOException {
        List<Path> folders = new ArrayList<>();
        Splitter.on(File.pathSeparator)
                .split(System.getenv().getOrDefault("PATH", ""))
                .forEach(folder -> folders.add(Path.of(folder)));
        if (Files.isDirectory(DEBIAN)) {
            try (Stream<Path> versions = Files.list(DEBIAN)) {
                versions.sorted(Comparator.reverseOrder()).forEach(version -> folders.add(version.resolve("bin")));
            }
        }
        return folders.stream()
                .filter(folder -> Files.isExecutable(folder.resolve("initdb")))
                .findFirst();
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + port + "/postgres", "bench", password);
    }

    private void start(List<String> settings) throws IOException {
        Path folder = scratch.folder();
        Files.writeString(folder.resolve("password"), password);
        if (ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(UNPRIVILEGED));
        }
        run(
                "initdb",
                "--username=bench",
                "--pwfile=password",
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C.UTF-8",
                "--no-sync");
        StringBuilder options =
                new StringBuilder("-c listen_addresses=127.0.0.1 -c unix_socket_directories= -p " + port);
        settings.forEach(setting -> options.append(" -c ").append(setting));
        run("pg_ctl", "--log=server.log", "--options=" + options, "start");
    }

    private void run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(ROOT ? List.of("runuser", "-u", UNPRIVILEGED, "--") : List.of());
        command.addAll(List.of(programs.resolve(program).toAbsolutePath().toString(), "--pgdata=data"));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(scratch.folder().toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(program + " failed:\n" + output);
        }
    }

    private void stop() throws IOException {
        try (scratch) {
            run("pg_ctl", "--mode=immediate", "stop");
        }
    }

    @Override
    public void close() throws IOException {
        cleanup.close();
    }
}
