package dev.chestnut.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Keys;
import dev.chestnut.api.Option;
import jakarta.servlet.http.HttpServletRequest;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides who a request comes from. It remembers no key, so a new or revoked key counts at once. */
public final class Gatekeeper {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Pattern LOOPBACK_HOST =
            Pattern.compile("(localhost|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1])(:\\d{1,5})?");

    private final Keys keys;
    private final Origins origins;
    private final String ownerToken;
    private volatile boolean open;

    public Gatekeeper(Keys keys, boolean onLoopback, Origins origins) {
        this.keys = keys;
        this.origins = origins;
        this.open = onLoopback && !keys.required();
        byte[] secret = new byte[32];
        RANDOM.nextBytes(secret);
        ownerToken = Keys.TOKEN_PREFIX + Base64.getUrlEncoder().withoutPadding().encodeToString(secret);
    }

    /** A token for this run alone, which stands for whoever can read the data folder. */
    public String ownerToken() {
        return ownerToken;
    }

    /** Whether callers need no key. Once false it stays so, lest revoking a leaked key let everyone in. */
    public boolean isOpen() {
        if (open && keys.required()) {
            open = false;
        }
        return open;
    }

    /**
     * The caller that a token stands for. An open server ignores the tokens of other products, but not a revoked key,
     * whose holder would otherwise carry on in the wrong tenant.
     *
     * @param token empty when none was sent
     * @param local whether the request {@linkplain #isLocal is local}
     */
    public Caller identify(String token, boolean local) {
        if (MessageDigest.isEqual(token.getBytes(UTF_8), ownerToken.getBytes(UTF_8))) {
            return Caller.UNRESTRICTED;
        }
        if (!token.startsWith(Keys.TOKEN_PREFIX) && isOpen()) {
            requireLocal(local);
            return Caller.UNRESTRICTED;
        }
        if (token.isEmpty()) {
            throw new ChestnutException(
                    ErrorCode.UNAUTHENTICATED,
                    "This server needs a key. Pass one with " + Option.TOKEN
                            + ", or as \"Authorization: Bearer KEY\".");
        }
        return keys.verify(token)
                .map(Caller::new)
                .orElseThrow(() -> new ChestnutException(
                        ErrorCode.UNAUTHENTICATED,
                        "This key is unknown or revoked. Make a new one with \"chestnut keys create\"."));
    }

    /**
     * Whether a request comes from a program, this server's own pages or an allowed site's. Another site's page names
     * itself in Origin or, when it has pointed its own domain at loopback, in Host.
     */
    public boolean isLocal(HttpServletRequest request) {
        String host = request.getHeader("Host");
        String origin = request.getHeader("Origin");
        return host != null
                && LOOPBACK_HOST.matcher(host.toLowerCase(Locale.ROOT)).matches()
                && (origin == null || origin.equalsIgnoreCase("http://" + host) || origins.allows(origin));
    }

    static void requireLocal(boolean local) {
        if (!local) {
            throw new ChestnutException(
                    ErrorCode.FORBIDDEN,
                    "A server with no keys answers only at localhost, and not to other sites' pages."
                            + " Run \"chestnut keys create\" and send that key, or allow the site with "
                            + Option.ALLOW_ORIGIN + ".");
        }
    }

    /** The token in an Authorization header, or empty. */
    public static String bearerToken(@Nullable String authorization) {
        String scheme = "Bearer ";
        return authorization != null && authorization.regionMatches(true, 0, scheme, 0, scheme.length())
                ? authorization.substring(scheme.length()).strip()
                : "";
    }
}
