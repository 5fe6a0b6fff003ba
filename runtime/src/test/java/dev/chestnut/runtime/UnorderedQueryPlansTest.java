package dev.chestnut.runtime;

import com.google.common.reflect.Reflection;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.spi.StoreView;
import dev.chestnut.core.stage.Backend;
import java.lang.reflect.InvocationTargetException;
import java.util.Optional;

/** The same answers from a store that doesn't keep its indexes in order. */
class UnorderedQueryPlansTest extends QueryPlansTest {

    @Override
    protected Backend openPorts() {
        return unordered(Backend.class, super.openPorts());
    }

    private static <T> T unordered(Class<T> type, T real) {
        return Reflection.newProxy(type, (proxy, method, arguments) -> {
            try {
                return switch (method.getName()) {
                    case "ordered" -> Optional.empty();
                    case "view" -> unordered(StoreView.class, (StoreView) method.invoke(real));
                    case "rows" ->
                        real instanceof StoreView view
                                ? unordered(RowReader.class, view.rows())
                                : unordered(RowStore.class, ((Backend) real).rows());
                    default -> method.invoke(real, arguments);
                };
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }
}
