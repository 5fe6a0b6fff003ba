package dev.chestnut.core.schema;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import org.jspecify.annotations.Nullable;

/** Checks the names of tenants, collections, schemas and fields. Any text will do, within bounds. */
public final class Names {
    public static final int MAX_LENGTH = 256;

    private Names() {}

    /** Returns the name if it can be used. {@code kind} is what it names, for the message. */
    @CanIgnoreReturnValue
    public static String check(String kind, @Nullable String name) {
        if (name == null || name.isBlank()) {
            throw invalid("A %s needs a name that is not blank.".formatted(kind));
        }
        if (name.length() > MAX_LENGTH) {
            throw invalid("A %s's name may have %s characters at most, and this one has %s."
                    .formatted(kind, MAX_LENGTH, name.length()));
        }
        if (!isWellFormed(name)) {
            throw invalid("A %s's name holds half of a surrogate pair, which is not text.".formatted(kind));
        }
        return name;
    }

    public static void check(Scope scope) {
        check("tenant", scope.tenant());
        check("collection", scope.collection());
    }

    /** False for a string that UTF-8 can't hold, as JSON's escapes can make. */
    public static boolean isWellFormed(String text) {
        return text.codePoints().noneMatch(c -> Character.getType(c) == Character.SURROGATE);
    }

    private static ChestnutException invalid(String message) {
        return new ChestnutException(ErrorCode.INVALID_REQUEST, message);
    }
}
