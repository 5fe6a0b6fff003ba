package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.reflect.Reflection;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Review;
import dev.chestnut.api.ReviewAnswer;
import dev.chestnut.api.ReviewPage;
import dev.chestnut.api.Reviews;
import dev.chestnut.api.Scope;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.stage.Backend;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Fails the nth call to a store during each change, for each n: before it takes effect and, for a write, after. */
class FailingPortsTest extends EngineTest {
    private static final String FAILURE = "The store is away.";
    private static final Set<Class<?>> STORES =
            Set.of(Catalog.class, RowStore.class, SpellingIndex.class, VectorIndex.class, Pipeline.class);
    private static final Set<String> WRITES =
            Set.of("put", "putAbsent", "backfill", "add", "remove", "flush", "submit");

    private final AtomicInteger callsLeft = new AtomicInteger(-1);
    private volatile boolean afterEffect;
    private volatile Method failed;
    private int tenants;

    @Override
    protected String model() {
        return TestModels.LETTERS;
    }

    @Override
    protected Backend openPorts() {
        Backend real = super.openPorts();
        return Reflection.newProxy(Backend.class, (proxy, method, arguments) -> {
            Object result = invoke(real, method, arguments);
            return STORES.contains(method.getReturnType()) ? failing(method.getReturnType(), result) : result;
        });
    }

    @ParameterizedTest
    @EnumSource
    void failedCall_givesItsError_losesNothing_andRunningAgainFinishes(Change change) {
        List<Map<String, String>> states = newStock().statesDuring(change);
        int call = 0;
        for (Method method; (method = failAndRecover(change, states, call, false)) != null; call++) {
            if (WRITES.contains(method.getName())) {
                failAndRecover(change, states, call, true);
            }
        }
        assertThat(call).isGreaterThan(10);
    }

    @Test
    void failedAnswer_isStoredWithItsDecision_orNotAtAll() {
        load("firms.csv", "id,name\n1,Elm Depot\n", LoadOptions.builder().key(List.of("id")));
        catchUp();
        Reviews reviews = chestnut.reviews();
        MatchFileRequest request = MatchFileRequest.of(MatchRequest.of("firms"), FileFormat.CSV);
        String id = reviews.startMatch(SCOPE, request, file("asked.csv", "name\nElm Depot\n"), "", Progress.NONE)
                .id();
        int attempt = 0;
        do {
            failed = null;
            afterEffect = attempt % 2 == 1;
            callsLeft.set(attempt++ / 2);
            var unused = catchThrowable(() -> reviews.answer(SCOPE, id, ReviewAnswer.picking(0, 0), ""));
            callsLeft.set(-1);
            Review.Change last = reviews.read(SCOPE, id, ReviewPage.Request.FIRST_OPEN)
                    .review()
                    .last();
            assertThat(chestnut.decisions().list(SCOPE, "firms")).hasSize(last == null ? 0 : 1);
            if (last != null) {
                reviews.undo(SCOPE, id, last.step());
            }
        } while (failed != null);
        assertThat(attempt).isGreaterThan(10);
    }

    /** Returns the method that was failed, or null if the change makes fewer calls. */
    @CanIgnoreReturnValue
    private Method failAndRecover(Change change, List<Map<String, String>> states, int call, boolean afterEffect) {
        Stock stock = newStock();
        AtomicInteger acknowledged = new AtomicInteger();
        this.failed = null;
        this.afterEffect = afterEffect;
        callsLeft.set(call);
        Throwable thrown = catchThrowable(() -> change.make(stock, acknowledged::incrementAndGet));
        callsLeft.set(-1);
        try {
            // Spelling runs ahead on a thread of its own, and what fails there is simply done again.
            if (thrown != null) {
                assertThat(thrown).isInstanceOf(ChestnutException.class).hasMessageContaining(FAILURE);
            }
            stock.assertRecovers(change, states, acknowledged.get());
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("After call %s, %s, failed".formatted(call, failed), e);
        }
        return failed;
    }

    private Stock newStock() {
        Stock stock = new Stock(chestnut, new Scope("tenant" + tenants++, "default"), 4, 1, Progress.NONE);
        stock.create();
        return stock;
    }

    private Object failing(Class<?> port, Object store) {
        // The proxy keeps the store's opt-in abilities.
        Class<?>[] types = Stream.concat(
                        Stream.of(port), Stream.of(store.getClass().getInterfaces()))
                .distinct()
                .toArray(Class<?>[]::new);
        return Proxy.newProxyInstance(port.getClassLoader(), types, (proxy, method, arguments) -> {
            if (callsLeft.getAndDecrement() != 0) {
                return invoke(store, method, arguments);
            }
            failed = method;
            if (afterEffect && invoke(store, method, arguments) instanceof AutoCloseable opened) {
                opened.close();
            }
            throw new ChestnutException(ErrorCode.UNAVAILABLE, FAILURE);
        });
    }

    private static Object invoke(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            method.setAccessible(true);
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
