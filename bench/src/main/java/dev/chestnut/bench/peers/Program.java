package dev.chestnut.bench.peers;

import dev.chestnut.bench.score.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An outside program that some part needs. Each is looked for on the PATH. */
enum Program {
    POSTGRESQL("PostgreSQL", "micromamba install -c conda-forge postgresql"),
    PGVECTOR("pgvector", "micromamba install -c conda-forge postgresql pgvector"),
    MEILISEARCH("Meilisearch", "micromamba install -c conda-forge meilisearch"),
    FASTEMBED("fastembed", "python3 -m pip install 'fastembed>=0.10'"),
    DUCKDB("DuckDB", "python3 -m pip install duckdb"),
    WRK("wrk", "apt-get install wrk");

    private static final Pattern VERSION = Pattern.compile("\\d+(\\.\\d+)+");

    private final String title;
    private final String installation;

    Program(String title, String installation) {
        this.title = title;
        this.installation = installation;
    }

    /** Its name and version. If it is missing, the exception says in one line how to install it. */
    String describe(Workplace workplace) throws IOException {
        String missing = title + " was not found on the PATH. Install it with: " + installation;
        Matcher version;
        try {
            version = VERSION.matcher(textWithVersion(workplace));
        } catch (IOException e) {
            throw new IOException(missing, e);
        }
        if (!version.find()) {
            throw new IOException(missing);
        }
        return title + " " + version.group();
    }

    private String textWithVersion(Workplace workplace) throws IOException {
        return switch (this) {
            case POSTGRESQL -> postgres(workplace, "initdb", "--version");
            case PGVECTOR ->
                Files.readString(
                        Path.of(postgres(workplace, "pg_config", "--sharedir"), "extension", "vector.control"));
            case MEILISEARCH -> workplace.run("meilisearch", "--version").output();
            case FASTEMBED, DUCKDB ->
                workplace
                        .run(
                                "python3",
                                "-c",
                                "import importlib.metadata, sys; print(importlib.metadata.version(sys.argv[1]))",
                                title)
                        .output();
            // It fails once it has given its version.
            case WRK -> workplace.run("sh", "-c", "wrk --version || true").output();
        };
    }

    private static String postgres(Workplace workplace, String program, String option) throws IOException {
        Path folder = PostgresServer.programs().orElseThrow(IOException::new).toAbsolutePath();
        return workplace
                .run(folder.resolve(program).toString(), option)
                .output()
                .strip();
    }
}
