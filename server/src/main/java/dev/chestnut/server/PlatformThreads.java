package dev.chestnut.server;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Keys;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Moves the engine's work off the virtual threads that serve sockets. A virtual thread is never preempted, so as many
 * long calls as there are cores would otherwise silence every socket.
 */
final class PlatformThreads implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("chestnut-call-", 1).daemon().factory());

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
        if (!Thread.currentThread().isVirtual()) {
            try {
                return method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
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
