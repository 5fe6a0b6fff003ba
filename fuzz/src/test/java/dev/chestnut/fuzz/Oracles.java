package dev.chestnut.fuzz;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** What every target expects. AssertJ would take most of a run's time. */
public final class Oracles {
    private Oracles() {}

    /** The result, or none if the input was refused with a clear error. Anything else that is thrown is a finding. */
    public static <T> Optional<T> unlessRefused(Supplier<T> call) {
        try {
            return Optional.ofNullable(call.get());
        } catch (ChestnutException refusal) {
            if (!isClear(refusal.code().id(), refusal.getMessage())) {
                throw new AssertionError("Not a clear error: " + refusal.getMessage(), refusal);
            }
            return Optional.empty();
        }
    }

    /** Whether an error blames the input, in one line. Only the items of a list may follow, indented. */
    public static boolean isClear(String code, String message) {
        return !code.equals(ErrorCode.INTERNAL.id())
                && !message.isBlank()
                && message.replace("\n  ", "").indexOf('\n') < 0
                && message.indexOf('\r') < 0;
    }

    public static void expect(boolean holds, String what, Object... about) {
        if (!holds) {
            throw new AssertionError(what + ": " + Arrays.toString(about));
        }
    }

    public static void expectEqual(Object actual, Object expected, String what) {
        expect(Objects.equals(actual, expected), what, actual, expected);
    }
}
