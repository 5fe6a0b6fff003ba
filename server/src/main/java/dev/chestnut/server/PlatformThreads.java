package dev.chestnut.server;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Keys;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Moves the engine's work off the virtual threads that wait on clients. A virtual thread is never preempted, so as many
 * long loads as there are cores would otherwise silence the whole server, {@code /health} included.
 */
final class PlatformThreads implements AutoCloseable {
    private static final Set<String> QUICK_READS = Set.of("query", "search");

    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("chestnut-call-", 1).daemon().factory());

    /** A hand-over costs more than a lookup does. So reads stay where they are, as long as that leaves a core free. */
    private final Semaphore spareCores = new Semaphore(Runtime.getRuntime().availableProcessors() - 1);

    Chestnut around(Chestnut chestnut) {
        return (Chestnut) around(Chestnut.class, chestnut);
    }

    /** Calls that are still running go on to their end. */
    @Override
    public void close() {
        threads.shutdown();
    }

    private Object around(Class<?> type, Object target) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
            Class<?> part = method.getReturnType();
            if (!part.isInterface() || !part.getPackage().equals(Chestnut.class.getPackage())) {
                return call(target, method, arguments);
            }
            // Keys are asked about for every request, and answer from memory.
            return part == Keys.class
                    ? method.invoke(target, arguments)
                    : around(part, method.invoke(target, arguments));
        });
    }

    private @Nullable Object call(Object target, Method method, Object[] arguments) throws Throwable {
        if (QUICK_READS.contains(method.getName()) && spareCores.tryAcquire()) {
            try {
                return method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            } finally {
                spareCores.release();
            }
        }
        CompletableFuture<@Nullable Object> result = new CompletableFuture<>();
        threads.execute(() -> {
            try {
                result.complete(method.invoke(target, arguments));
            } catch (Throwable thrown) {
                result.completeExceptionally(thrown);
            }
        });
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof InvocationTargetException thrown ? thrown.getTargetException() : e;
        }
    }
}
