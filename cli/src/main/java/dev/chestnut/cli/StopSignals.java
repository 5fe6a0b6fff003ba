package dev.chestnut.cli;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Turns SIGTERM and Ctrl-C into a request to stop. A shutdown hook won't do: it races the libraries' own hooks, and
 * can't make a clean stop exit with 0.
 */
final class StopSignals {
    private static final int INTERRUPTED = 130;

    private StopSignals() {}

    /** The first signal runs the action, and a second ends the process at once. */
    static void handle(Runnable action) {
        AtomicBoolean asked = new AtomicBoolean();
        Runnable onSignal = () -> {
            if (asked.getAndSet(true)) {
                System.exit(INTERRUPTED);
            }
            action.run();
        };
        // The JDK keeps sun.misc.Signal for this use, but naming it draws a compiler warning that can't be suppressed.
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            MethodHandle run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(onSignal);
            Object handler =
                    MethodHandleProxies.asInterfaceInstance(handlerType, MethodHandles.dropArguments(run, 0, signal));
            Method install = signal.getMethod("handle", signal, handlerType);
            for (String name : List.of("TERM", "INT")) {
                install.invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot handle signals", e);
        }
    }
}
