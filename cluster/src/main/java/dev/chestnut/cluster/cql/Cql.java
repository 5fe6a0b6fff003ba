package dev.chestnut.cluster.cql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import com.datastax.oss.driver.api.core.servererrors.ReadFailureException;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableList;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs prepared statements, a bounded number at once, and retries while a node is down. Safe for many threads. */
public final class Cql implements AutoCloseable {
    private static final int MOST_IN_FLIGHT = 32;
    private static final int STATEMENTS_KEPT = 5000;

    /** Longer than it takes the other nodes to notice that one has died. */
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private static final Duration FIRST_PAUSE = Duration.ofMillis(20);
    private static final int MOST_RETRIES = 8;

    private final CqlSession session;
    private final Semaphore inFlight = new Semaphore(MOST_IN_FLIGHT, true);
    private final Cache<String, PreparedStatement> prepared =
            CacheBuilder.newBuilder().maximumSize(STATEMENTS_KEPT).build();

    public Cql(CqlSession session) {
        this.session = session;
    }

    /** A table's name in CQL. The keyspace is quoted, since the usual one, {@code default}, is a keyword. */
    public static String table(String keyspace, String table) {
        return "\"" + keyspace + "\"." + table;
    }

    /** How many nodes a datacenter has, or the whole cluster for null. Those that are down count too. */
    public long nodes(@Nullable String datacenter) {
        return session.getMetadata().getNodes().values().stream()
                .filter(node -> datacenter == null || datacenter.equals(node.getDatacenter()))
                .count();
    }

    /** Whether the driver is connected to any node. This sends no request. */
    public boolean isConnected() {
        return session.getMetadata().getNodes().values().stream().anyMatch(node -> node.getOpenConnections() > 0);
    }

    public PreparedStatement prepare(String text) {
        PreparedStatement statement = prepared.getIfPresent(text);
        if (statement == null) {
            statement = persistently(() -> session.prepare(text));
            prepared.put(text, statement);
        }
        return statement;
    }

    public BoundStatement bind(String text, Object... values) {
        PreparedStatement statement = prepare(text);
        try {
            return statement.bind(values);
        } catch (IllegalArgumentException e) {
            if (!(e.getCause() instanceof CharacterCodingException)) {
                throw e;
            }
            return statement.bind(Arrays.stream(values).map(Cql::encodable).toArray());
        }
    }

    /**
     * The driver refuses half of a surrogate pair. No name or cell holds one, but a value that is looked for may, and so
     * may a message that was cut short. It becomes a question mark, as it does in a data folder.
     */
    private static Object encodable(Object value) {
        return switch (value) {
            case String text -> new String(text.getBytes(UTF_8), UTF_8);
            case List<?> list -> list.stream().map(Cql::encodable).toList();
            default -> value;
        };
    }

    /** Runs a statement that may be repeated, and returns its first page. */
    @CanIgnoreReturnValue
    public AsyncResultSet run(Statement<?> statement) {
        return persistently(() -> join(start(statement)));
    }

    @CanIgnoreReturnValue
    public AsyncResultSet run(String text, Object... values) {
        return run(bind(text, values));
    }

    @Nullable
    public Row one(String text, Object... values) {
        return run(text, values).one();
    }

    public List<Row> list(String text, Object... values) {
        BoundStatement statement = bind(text, values);
        return ImmutableList.copyOf(new Pages(this, statement, run(statement), 1));
    }

    /** Runs statements side by side, and returns the first page of each. */
    @CanIgnoreReturnValue
    public List<AsyncResultSet> all(List<? extends Statement<?>> statements) {
        List<CompletableFuture<AsyncResultSet>> started =
                statements.stream().map(this::start).toList();
        List<AsyncResultSet> results = new ArrayList<>(started.size());
        for (int i = 0; i < started.size(); i++) {
            try {
                results.add(join(started.get(i)));
            } catch (DriverException e) {
                if (!mayPass(e)) {
                    throw failure(e);
                }
                results.add(run(statements.get(i)));
            }
        }
        return results;
    }

    /** Runs a conditional statement once. Empty if there is no telling whether it was applied. */
    public Optional<AsyncResultSet> attempt(Statement<?> statement) {
        try {
            return Optional.of(join(start(statement.setIdempotent(false))));
        } catch (DriverException e) {
            if (!mayPass(e)) {
                throw failure(e);
            }
            return Optional.empty();
        }
    }

    /** Runs a statement that nothing depends on, without waiting to hear how it went. */
    public void offer(Statement<?> statement) {
        var unused = start(statement);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The caller sees the failure, through the future that is returned.
    private CompletableFuture<AsyncResultSet> start(Statement<?> statement) {
        inFlight.acquireUninterruptibly();
        try {
            CompletableFuture<AsyncResultSet> result =
                    session.executeAsync(statement).toCompletableFuture();
            result.whenComplete((page, failure) -> inFlight.release());
            return result;
        } catch (RuntimeException e) {
            inFlight.release();
            throw e;
        }
    }

    private static AsyncResultSet join(CompletableFuture<AsyncResultSet> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof DriverException cause) {
                throw cause;
            }
            throw failure(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    private static <T> T persistently(Supplier<T> request) {
        long start = System.nanoTime();
        for (int retries = 0; ; retries++) {
            try {
                return request.get();
            } catch (DriverException e) {
                if (!mayPass(e) || retries == MOST_RETRIES || System.nanoTime() - start > TIMEOUT.toNanos()) {
                    throw failure(e);
                }
                Uninterruptibles.sleepUninterruptibly(FIRST_PAUSE.multipliedBy(1L << retries));
            }
        }
    }

    private static boolean mayPass(DriverException e) {
        return !(e instanceof QueryValidationException || e instanceof ReadFailureException);
    }

    /** Whether a replica gave up on a read, as it does when the read passes too many tombstones. */
    public static boolean wasAbandoned(ChestnutException e) {
        return e.getCause() instanceof ReadFailureException;
    }

    private static ChestnutException failure(Throwable e) {
        boolean refused = e instanceof QueryValidationException && !(e instanceof UnauthorizedException);
        return new ChestnutException(
                refused ? ErrorCode.INTERNAL : ErrorCode.UNAVAILABLE,
                (e instanceof QueryValidationException ? "Cassandra refused a request: " : "Cassandra did not answer: ")
                        + e.getMessage(),
                e);
    }

    @Override
    public void close() {
        session.close();
    }
}
