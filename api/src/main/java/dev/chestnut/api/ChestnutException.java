package dev.chestnut.api;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A failure whose message names the cause and, where there is one, the fix. It is one line, which the items of a list may
 * follow, each indented by two spaces. Any other line break, as in a name that it quotes, is spelled out.
 */
public final class ChestnutException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private static final Pattern STRAY_BREAK = Pattern.compile("\n(?!  )");

    private final ErrorCode code;

    public ChestnutException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public ChestnutException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(STRAY_BREAK.matcher(String.valueOf(message)).replaceAll("\\\\n").replace("\r", "\\r"), cause);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }

    /** The options that the message names. */
    public List<Option.Mention> options() {
        return Option.in(List.of(String.valueOf(getMessage())));
    }
}
