package dev.chestnut.server.http;

import dev.chestnut.api.Status;
import dev.chestnut.api.TableStatus;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** What {@code /metrics} shows. Figures for the whole server name no tenant; those for tables are the caller's own. */
public final class Metrics {
    private static final Duration[] BUCKETS = IntStream.of(1, 5, 10, 25, 50, 100, 250, 1000, 5000, 30_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final PrometheusMeterRegistry server = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    private final Map<Outcome, Timer> timers = new ConcurrentHashMap<>();

    private record Outcome(String route, int status) {}

    public Metrics(Admission admission) {
        new JvmMemoryMetrics().bindTo(server);
        Gauge.builder("chestnut.requests.in.flight", admission::inFlight)
                .description("Requests being answered, and open imports")
                .register(server);
    }

    public void record(String route, int status, long nanos) {
        timers.computeIfAbsent(new Outcome(route, status), this::timer).record(nanos, TimeUnit.NANOSECONDS);
    }

    private Timer timer(Outcome outcome) {
        return Timer.builder("chestnut.request.duration")
                .description("Time to answer a request")
                .tags("route", outcome.route(), "status", Integer.toString(outcome.status()))
                .serviceLevelObjectives(BUCKETS)
                .register(server);
    }

    public String scrape(String tenant, Status status) {
        PrometheusMeterRegistry tables = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        for (TableStatus table : status.tables()) {
            Tags tags = Tags.of("tenant", tenant, "collection", table.collection(), "schema", table.schema());
            gauge(tables, "rows", "Rows stored", tags, table.rows());
            gauge(tables, "values", "Distinct values in fuzzy indexes", tags, table.values());
            gauge(tables, "spellings.owed", "Values not yet found by spelling", tags, table.spellingsOwed());
            gauge(tables, "vectors.owed", "Values not yet embedded", tags, table.vectorsOwed());
        }
        status.rejected().forEach(rejected -> {
            Tags tags = Tags.of("tenant", tenant, "collection", rejected.collection(), "schema", rejected.schema());
            gauge(tables, "rows.rejected", "Imported rows that were not stored", tags, rejected.count());
        });
        return server.scrape() + tables.scrape();
    }

    private static void gauge(MeterRegistry registry, String name, String description, Tags tags, long value) {
        Gauge.builder("chestnut.table." + name, () -> value)
                .description(description)
                .tags(tags)
                .register(registry);
    }
}
