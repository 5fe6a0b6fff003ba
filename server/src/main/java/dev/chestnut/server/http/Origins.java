package dev.chestnut.server.http;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The other sites whose pages may call this server, and the CORS headers that tell a browser so.
 *
 * @param allowed each as a browser writes it in the header Origin
 */
public record Origins(List<String> allowed) {
    public static final Origins NONE = new Origins(List.of());

    private static final Pattern ORIGIN = Pattern.compile("(https?)://([a-z0-9_.-]+|\\[[0-9a-f:]+])(:\\d{1,5})?/?");

    public Origins {
        allowed = allowed.stream().map(Origins::normalize).distinct().toList();
    }

    private static String normalize(String origin) {
        Matcher parts = ORIGIN.matcher(origin.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    Json.text(origin) + " is not an origin. Give a scheme, a host and any port, with no path and no"
                            + " wildcard, as in http://127.0.0.1:3333.");
        }
        String port = parts.group(3);
        boolean implied = port == null || port.equals(parts.group(1).equals("https") ? ":443" : ":80");
        return parts.group(1) + "://" + parts.group(2) + (implied ? "" : port);
    }

    boolean allows(@Nullable String origin) {
        return origin != null && allowed.contains(origin);
    }

    /** Lets an allowed page read the reply, even an error. No cookie is ever read, so none is allowed. */
    void addHeaders(HttpServletRequest request, HttpServletResponse response) {
        String origin = request.getHeader("Origin");
        if (!allowed.isEmpty()) {
            response.addHeader("Vary", "Origin");
        }
        if (allows(origin)) {
            response.setHeader("Access-Control-Allow-Origin", origin);
            response.setHeader("Access-Control-Expose-Headers", "Retry-After");
        }
    }

    /** Answers a browser that asks what an allowed page may send, and returns whether this was such a request. */
    boolean answerPreflight(HttpServletRequest request, HttpServletResponse response) {
        if (!request.getMethod().equals("OPTIONS")
                || request.getHeader("Access-Control-Request-Method") == null
                || !allows(request.getHeader("Origin"))) {
            return false;
        }
        response.setStatus(HttpServletResponse.SC_NO_CONTENT);
        response.setHeader("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE");
        response.setHeader("Access-Control-Allow-Headers", request.getHeader("Access-Control-Request-Headers"));
        response.setHeader("Access-Control-Max-Age", "600");
        return true;
    }
}
