package dev.chestnut.cluster.pulsar;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.chestnut.api.Scope;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a topic's name ends in: {@code workspace:flow} or, in TrustGraph's older dialect, the flow alone.
 *
 * @param workspace null in the older dialect, where each message names its user
 */
record Address(@Nullable String workspace, String flow) {
    private static final Pattern PLAIN = Pattern.compile("[\\w.-]{1,100}");
    private static final int HASH_DIGITS = 24;

    /** The older dialect's name for the default tenant. */
    private static final String DEFAULT_USER = "trustgraph";

    /** A tenant whose name a topic can't hold goes by a digest. Chestnut's own messages name it in full. */
    static Address of(String tenant, String flow) {
        return new Address(
                PLAIN.matcher(tenant).matches()
                        ? tenant
                        : "="
                                + Hashing.sha256()
                                        .hashString(tenant, UTF_8)
                                        .toString()
                                        .substring(0, HASH_DIGITS),
                flow);
    }

    static Address parse(String text) {
        int colon = text.indexOf(':');
        return colon < 0 ? new Address(null, text) : new Address(text.substring(0, colon), text.substring(colon + 1));
    }

    /** Where a message belongs, given the user and the collection that it names. Either may be empty. */
    Scope scope(String user, String collection) {
        return new Scope(tenant(user), collection.isEmpty() ? Scope.DEFAULT_NAME : collection);
    }

    /** Whose message it is, given the user that the message names, if any. */
    String tenant(String user) {
        if (workspace != null) {
            return !user.isEmpty() && equals(of(user, flow)) ? user : workspace;
        }
        return user.isEmpty() || user.equals(DEFAULT_USER) ? Scope.DEFAULT_NAME : user;
    }

    @Override
    public String toString() {
        return workspace == null ? flow : workspace + ":" + flow;
    }
}
