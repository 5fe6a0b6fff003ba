package dev.chestnut.bench.score;

import com.google.common.collect.Sets;
import com.google.common.reflect.Reflection;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.spi.SpellingReader;
import dev.chestnut.core.spi.StoreView;
import dev.chestnut.core.spi.VectorReader;
import dev.chestnut.core.stage.Backend;
import dev.chestnut.core.table.IndexValue;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Values that the stores answer as if they had never held. Deleting each question's answers and putting them back
 * would take two durable commits, and a hundred times as long as the search.
 */
final class Hidden {
    private volatile Set<String> texts = Set.of();

    void set(Set<String> texts) {
        this.texts = texts;
    }

    Backend in(Backend ports) {
        return wrap(Backend.class, ports);
    }

    private <T> T wrap(Class<T> type, T real) {
        return Reflection.newProxy(type, (proxy, method, arguments) -> switch (method.getName()) {
            case "held" ->
                call(real, method, arguments) instanceof Set<?> held ? Sets.filter(held, this::isShown) : Set.of();
            case "candidates", "nearest" -> best(real, method, arguments);
            default ->
                switch (call(real, method, arguments)) {
                    case StoreView view -> wrap(StoreView.class, view);
                    case RowReader rows when real instanceof StoreView -> wrap(RowReader.class, rows);
                    case SpellingReader spelling
                    when method.getReturnType() == SpellingReader.class -> wrap(SpellingReader.class, spelling);
                    case VectorReader vectors when real instanceof StoreView -> wrap(VectorReader.class, vectors);
                    case null -> null;
                    case Object other -> other;
                };
        });
    }

    /** The last argument is a limit, which the hidden values must not use up. */
    private List<?> best(Object index, Method method, Object[] arguments) throws Throwable {
        int limit = (Integer) arguments[arguments.length - 1];
        arguments[arguments.length - 1] = limit + texts.size();
        return call(index, method, arguments) instanceof List<?> found
                ? found.stream().filter(this::isShown).limit(limit).toList()
                : List.of();
    }

    private boolean isShown(Object found) {
        IndexValue value = found instanceof VectorReader.Neighbour neighbour ? neighbour.value() : (IndexValue) found;
        return !texts.contains(value.text());
    }

    private static @Nullable Object call(Object real, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(real, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() == null ? e : e.getCause();
        }
    }
}
