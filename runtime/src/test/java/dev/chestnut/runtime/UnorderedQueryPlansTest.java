package dev.chestnut.runtime;

import com.google.common.reflect.Reflection;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.port.RowStore;
import java.lang.reflect.InvocationTargetException;
import java.util.Optional;

/** The same answers from a store that doesn't keep its indexes in order. */
class UnorderedQueryPlansTest extends QueryPlansTest {

    @Override
    protected Ports openPorts() {
        Ports real = super.openPorts();
        RowStore unordered = answering(RowStore.class, real.rows(), "ordered", Optional.empty());
        return answering(Ports.class, real, "rows", unordered);
    }

    private static <T> T answering(Class<T> type, T real, String methodName, Object answer) {
        return Reflection.newProxy(type, (proxy, method, arguments) -> {
            try {
                return method.getName().equals(methodName) ? answer : method.invoke(real, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }
}
