package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.reflect.Reflection;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import dev.chestnut.core.port.Catalog;
import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.port.SpellingIndex;
import dev.chestnut.core.port.VectorIndex;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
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
    protected Ports openPorts() {
        Ports real = super.openPorts();
        return Reflection.newProxy(Ports.class, (proxy, method, arguments) -> {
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
        return Reflection.newProxy(port, (proxy, method, arguments) -> {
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
