package dev.chestnut.api;

import org.jspecify.annotations.Nullable;

/** A failure whose message names the cause and, where there is one, the fix. */
public final class ChestnutException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;

    public ChestnutException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public ChestnutException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }
}
