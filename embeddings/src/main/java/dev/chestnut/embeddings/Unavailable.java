package dev.chestnut.embeddings;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Words every failure of a model alike, in one line. */
final class Unavailable {
    private static final int MAX_QUOTED_LENGTH = 300;
    private static final CharMatcher BLANK = CharMatcher.whitespace().or(CharMatcher.javaIsoControl());

    private Unavailable() {}

    static ChestnutException because(String model, String reason) {
        return because(model, reason, null);
    }

    static ChestnutException because(String model, Throwable cause) {
        return because(model, describe(cause), cause);
    }

    static ChestnutException because(String model, String reason, @Nullable Throwable cause) {
        return new ChestnutException(
                ErrorCode.MODEL_UNAVAILABLE, "The model %s is unavailable: %s.".formatted(quote(model), reason), cause);
    }

    static String describe(Throwable cause) {
        String message = quote(
                Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName()));
        return switch (cause) {
            case UnknownHostException e -> "no address was found for " + message;
            case AccessDeniedException e -> "permission denied for " + message;
            case NoSuchFileException e -> "there is no " + message;
            default -> message;
        };
    }

    /** Someone else's words, cut to fit in a sentence of ours. */
    static String quote(String text) {
        String line = BLANK.trimAndCollapseFrom(text, ' ');
        return Ascii.truncate(CharMatcher.is('.').trimTrailingFrom(line), MAX_QUOTED_LENGTH, "...");
    }
}
