package dev.chestnut.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;

/** A real database server on loopback, with a database "shop" that the user "marta" opens with {@link #PASSWORD}. */
record TestServer(String url, Process process) implements AutoCloseable {
    static final String PASSWORD = "s3cr&t pass";

    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    static TestServer postgres(Path folder) throws Exception {
        Path bin = find("initdb", "PostgreSQL").toRealPath().getParent();
        // PostgreSQL refuses to run as root.
        List<String> as = ROOT ? List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups") : List.of();
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        Files.writeString(folder.resolve("password"), PASSWORD);
        run(
                folder,
                as,
                bin + "/initdb",
                "-D",
                "data",
                "-U",
                "marta",
                "--pwfile=password",
                "-A",
                "scram-sha-256",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync");
        int port = freePort();
        Process process = start(
                folder,
                as,
                bin + "/postgres",
                "-D",
                "data",
                "-h",
                "127.0.0.1",
                "-p",
                "" + port,
                "-k",
                "",
                "-F",
                "-c",
                "timezone=Asia/Tokyo");
        String server = "jdbc:postgresql://127.0.0.1:" + port;
        return new TestServer(server + "/shop", process)
                .ready(() -> executeAt(server + "/postgres", "CREATE DATABASE shop"));
    }

    static TestServer mysql(Path folder) throws Exception {
        String program = find("mysqld", "MySQL").toString();
        List<String> mysqld = List.of(
                program,
                "--no-defaults",
                "--user=" + System.getProperty("user.name"),
                "--datadir=" + folder.resolve("data"),
                "--innodb-flush-method=nosync",
                "--innodb-redo-log-capacity=8M",
                "--skip-log-bin",
                "--performance-schema=OFF");
        run(folder, mysqld, "--initialize-insecure");
        Path setup = Files.writeString(
                folder.resolve("setup.sql"),
                "CREATE DATABASE shop;\nCREATE USER marta IDENTIFIED BY '" + PASSWORD
                        + "';\nGRANT ALL ON shop.* TO marta;\n");
        int port = freePort();
        Process process = start(
                folder,
                mysqld,
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=",
                "--mysqlx=OFF",
                "--sql-mode=",
                "--init-file=" + setup,
                "--default-time-zone=+09:00");
        TestServer server = new TestServer("jdbc:mysql://127.0.0.1:" + port + "/shop", process);
        return server.ready(() -> server.execute("SELECT 1"));
    }

    private TestServer ready(ThrowingRunnable first) {
        try {
            await().atMost(Duration.ofMinutes(2))
                    .failFast(() -> !process.isAlive())
                    .ignoreExceptions()
                    .untilAsserted(first);
            return this;
        } catch (RuntimeException e) {
            process.destroyForcibly();
            throw e;
        }
    }

    void execute(String... statements) throws SQLException {
        for (String sql : statements) {
            executeAt(url.startsWith("jdbc:mysql") ? url.replace("mysql", "mariadb") + "?sslMode=trust" : url, sql);
        }
    }

    static void executeAt(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, "marta", PASSWORD);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Where .ci/run installs it, or else on the PATH. Without it the tests are skipped, but in CI they fail. */
    private static Path find(String program, String product) throws IOException {
        String installing = System.getenv("CHESTNUT_TEST_INSTALLING");
        if (installing != null) {
            await().atMost(Duration.ofMinutes(10))
                    .untilAsserted(() -> assertThat(Path.of(installing)).isEmptyDirectory());
        }
        List<String> folders = new ArrayList<>();
        folders.add(System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache")
                + "/chestnut/mysql/bin");
        IntStream.range(12, 30).forEach(version -> folders.add("/usr/lib/postgresql/" + version + "/bin"));
        folders.addAll(List.of(System.getenv("PATH").split(":")));
        // MariaDB's server goes by MySQL's name, and is set up otherwise.
        Optional<Path> found = folders.stream()
                .map(folder -> Path.of(folder, program))
                .filter(path -> Files.isExecutable(path)
                        && !(program.equals("mysqld") && Files.exists(path.resolveSibling("mariadbd"))))
                .findFirst();
        String missing = product + "'s " + program + " is not installed. .ci/run shows how to install it.";
        assumeTrue(found.isPresent() || "true".equals(System.getenv("CI")), missing);
        return found.orElseThrow(() -> new AssertionError(missing));
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static void run(Path folder, List<String> start, String... rest) throws Exception {
        int code = start(folder, start, rest).waitFor();
        assertThat(code).as(Files.readString(folder.resolve("log"))).isZero();
    }

    private static Process start(Path folder, List<String> start, String... rest) throws IOException {
        return new ProcessBuilder(Stream.concat(start.stream(), Stream.of(rest)).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
