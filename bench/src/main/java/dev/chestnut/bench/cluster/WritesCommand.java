package dev.chestnut.bench.cluster;

import static dev.chestnut.bench.cluster.BenchCluster.PREFIX;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.google.common.collect.Lists;
import com.google.common.net.HostAndPort;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import dev.chestnut.cluster.ClusterPorts;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.spi.SupportsSizeHints;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.embeddings.Embedders;
import dev.chestnut.runtime.internal.Assembly;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Each round writes a new table in each of the three ways, in turn, so that they meet the same conditions. */
@Command(
        name = "writes",
        description = "Times a first load on the cluster profile, beside one awaited insert for each copy of a row."
                + " Run it under scripts/cluster.")
public final class WritesCommand implements Runnable {
    private static final int CASSANDRA_PORT = 9042;

    // As the pipeline drives its row writer.
    private static final int BATCH_ROWS = 4096;
    private static final int BATCHES_AT_ONCE = 4;

    /** The slow way gets this share of the rows, so that both run for about as long. */
    private static final int SLOW_SHARE = 20;

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Option(names = "--rows", paramLabel = "N", description = "Rows in each load (default: ${DEFAULT-VALUE}).")
    private int rows = 100_000;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Rounds, after one to warm up (default: ${DEFAULT-VALUE}).")
    private int rounds = 3;

    @Override
    public void run() {
        ModelChoice none = new ModelChoice(ModelChoice.NONE, ModelChoice.NONE);
        ClusterPorts ports = BenchCluster.open(none);
        try (Chestnut chestnut = new Assembly(new Embedders(notice -> {}), none, Ranker.bundled(), false, notice -> {})
                        .over(ports);
                CqlSession session = connect(BenchCluster.hosts().getFirst())) {
            chestnut.schemas().put(Scope.DEFAULT_NAME, Streets.NAME, Streets.SCHEMA);
            PrintWriter out = command.commandLine().getOut();
            out.println(
                    "| round | awaited inserts, rows/s | row writer, rows/s | ratio | whole load, rows/s | ratio |");
            out.println("|---|---|---|---|---|---|");
            for (int round = 0; round <= rounds; round++) {
                double load = load(chestnut);
                double writer = write(ports);
                double awaited = insertOneByOne(session);
                out.println(String.format(
                        Locale.ROOT,
                        "| %s | %,.0f | %,.0f | %.1f | %,.0f | %.1f |",
                        round == 0 ? "warm-up" : round,
                        awaited,
                        writer,
                        writer / awaited,
                        load,
                        load / awaited));
            }
            chestnut.schemas().delete(Scope.DEFAULT_NAME, Streets.NAME);
        }
    }

    /** From a file's bytes to the report: reading, checking, Pulsar, Cassandra and the count. */
    private double load(Chestnut chestnut) {
        Input file = Input.of(
                Streets.NAME + ".csv",
                new ByteArrayInputStream(Streets.csv(rows).getBytes(UTF_8)));
        return rate(rows, () -> {
            long stored = chestnut.load(newScope(), List.of(file), LoadOptions.DEFAULTS, Progress.NONE)
                    .rowsAfter();
            if (stored != rows) {
                throw new IllegalStateException("Only " + stored + " rows were stored");
            }
        });
    }

    /** What the stage that stands in for TrustGraph's row writer does with its messages. */
    private double write(ClusterPorts ports) {
        Table table =
                new TableEdits(new Tenants(ports.catalog()), ports.rows()).open(newScope(), Streets.NAME, null, null);
        List<Row> all = IntStream.range(0, rows)
                .mapToObj(Streets::row)
                .map(cells -> new Row(cells.getOrDefault("id", ""), cells, ""))
                .toList();
        long version = TimeUnit.MILLISECONDS.toMicros(System.currentTimeMillis());
        try (ExecutorService threads = Executors.newFixedThreadPool(BATCHES_AT_ONCE)) {
            return rate(rows, () -> {
                ((SupportsSizeHints) ports.rows()).expect(table, rows);
                List<CompletableFuture<Void>> batches = new ArrayList<>();
                Lists.partition(all, BATCH_ROWS)
                        .forEach(batch -> batches.add(
                                CompletableFuture.runAsync(() -> ports.rows().put(table, batch, version), threads)));
                batches.forEach(CompletableFuture::join);
            });
        }
    }

    /** As TrustGraph writes: an unprepared insert for each copy, each awaited before the next. */
    private double insertOneByOne(CqlSession session) {
        String insert = "INSERT INTO " + PREFIX + "_default.rows"
                + " (collection, schema_name, index_name, index_value, row_id, data, source) VALUES (?, ?, ?, ?, ?, ?, ?)";
        String collection = newScope().collection();
        List<Map<String, String>> some = IntStream.range(0, Math.ceilDiv(rows, SLOW_SHARE))
                .mapToObj(Streets::row)
                .toList();
        return rate(some.size(), () -> {
            for (Map<String, String> row : some) {
                for (String index : Streets.INDEXES) {
                    session.execute(
                            insert,
                            collection,
                            Streets.NAME,
                            index,
                            List.of(row.getOrDefault(index, "")),
                            row.getOrDefault("id", ""),
                            row,
                            "");
                }
            }
        });
    }

    private static double rate(int count, Runnable work) {
        long start = System.nanoTime();
        work.run();
        return count * 1e9 / (double) (System.nanoTime() - start);
    }

    private static CqlSession connect(String host) {
        HostAndPort node = HostAndPort.fromString(host).withDefaultPort(CASSANDRA_PORT);
        return CqlSession.builder()
                .addContactPoint(new InetSocketAddress(node.getHost(), node.getPort()))
                .withConfigLoader(DriverConfigLoader.programmaticBuilder()
                        .withString(DefaultDriverOption.LOAD_BALANCING_POLICY_CLASS, "DcInferringLoadBalancingPolicy")
                        .withString(DefaultDriverOption.REQUEST_CONSISTENCY, "LOCAL_QUORUM")
                        .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofSeconds(30))
                        .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
                        .build())
                .build();
    }

    private static Scope newScope() {
        return Scope.of(UUID.randomUUID().toString());
    }
}
