package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.stage.Backend;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** Something happens when a write has submitted its rows, and has yet to be acknowledged. */
class InterruptedWriteTest extends EngineTest {
    private final AtomicReference<Runnable> beforeAwait = new AtomicReference<>(() -> {});

    @Override
    protected Backend openPorts() {
        Backend real = super.openPorts();
        return Reflection.newProxy(Backend.class, (proxy, method, arguments) -> {
            Object result = invoke(real, method, arguments);
            return result instanceof Pipeline pipeline ? interrupting(pipeline) : result;
        });
    }

    @Test
    void aRetryOfAWriteThatFailed_doublesNoRow_andKeepsItsPlace() {
        putSchema("notes", "{'fields': [{'name': 'text'}]}");
        WriteRequest request = WriteRequest.of("notes", Collections.nCopies(2, Map.of("text", "first")))
                .withIdempotencyKey("one");
        beforeAwait.set(() -> {
            throw new ChestnutException(ErrorCode.UNAVAILABLE, "The store is away.");
        });
        assertThatThrownBy(() -> chestnut.write(SCOPE, request)).hasMessageContaining("away");
        write("notes", List.of(Map.of("text", "second")));

        chestnut.write(SCOPE, request);

        assertThat(column("{ notes { text } }")).containsExactly("first", "first", "second");
    }

    @Test
    void aChangeThatAReplacementOvertakes_isNotAcknowledged() {
        load("notes.csv", "text\nold");
        for (Runnable change : List.<Runnable>of(
                () -> write("notes", List.of(Map.of("text", "written"))),
                () -> load("notes.csv", "text\nloaded", LoadOptions.builder().append(true)),
                () -> chestnut.delete(SCOPE, "notes", Map.of()))) {
            beforeAwait.set(this::replace);

            assertThatExceptionOfType(ChestnutException.class)
                    .isThrownBy(change::run)
                    .returns(ErrorCode.CONFLICT, ChestnutException::code);
            assertThat(column("{ notes { text } }")).containsExactly("new");
        }
    }

    @Test
    void anImportThatAReplacementOvertakes_isToBeSentAgain() {
        load("notes.csv", "text\nold");
        WriteRequest message = new WriteRequest(
                "notes", List.of(Map.of("text", "imported")), "", true, false, List.of(1), false, null);
        beforeAwait.set(this::replace);

        assertThatExceptionOfType(ChestnutException.class)
                .isThrownBy(() -> chestnut.write(SCOPE, message))
                .returns(ErrorCode.UNAVAILABLE, ChestnutException::code);
        chestnut.write(SCOPE, message);

        assertThat(column("{ notes { text } }")).containsExactly("new", "imported");
    }

    private void replace() {
        load("notes.csv", "text\nnew", LoadOptions.builder().replace(true));
    }

    private Pipeline interrupting(Pipeline pipeline) {
        return Reflection.newProxy(Pipeline.class, (proxy, method, arguments) -> {
            if (method.getName().equals("await")) {
                beforeAwait.getAndSet(() -> {}).run();
            }
            return invoke(pipeline, method, arguments);
        });
    }

    private static Object invoke(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
