package dev.chestnut.server.http;

import dev.chestnut.api.ApiKey;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import jakarta.servlet.ServletRequest;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who made a request.
 *
 * @param key null for a caller who reaches every tenant: the data folder's owner, or anyone while there are no keys
 */
public record Caller(@Nullable ApiKey key) {
    static final Caller UNRESTRICTED = new Caller(null);

    /** The caller that {@link Guard} let in. Public routes have none. */
    public static Caller of(ServletRequest request) {
        return (Caller) Objects.requireNonNull(request.getAttribute(Caller.class.getName()));
    }

    void attachTo(ServletRequest request) {
        request.setAttribute(Caller.class.getName(), this);
    }

    /**
     * The tenant that a request acts for. With a key, "default" means the key's own. Any other name is refused, and
     * not quietly replaced, lest a delete land where it was not aimed.
     */
    public String tenant(@Nullable String asked) {
        if (key == null) {
            return asked == null ? Scope.DEFAULT_NAME : asked;
        }
        if (asked == null || asked.equals(Scope.DEFAULT_NAME) || asked.equals(key.tenant())) {
            return key.tenant();
        }
        throw new ChestnutException(
                ErrorCode.FORBIDDEN, "This key is for tenant \"" + key.tenant() + "\", and reaches no other.");
    }

    public boolean readOnly() {
        return key != null && key.readOnly();
    }

    public void requireWriteAccess() {
        if (readOnly()) {
            throw new ChestnutException(ErrorCode.FORBIDDEN, "This key is read-only. Use a read-write key.");
        }
    }
}
