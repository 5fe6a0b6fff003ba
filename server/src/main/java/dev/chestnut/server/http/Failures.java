package dev.chestnut.server.http;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import io.javalin.http.HttpResponseException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.http.HttpException;

/** Turns whatever went wrong into the one error shape, {@code {"error": {"code", "message", "options"}}}. */
public final class Failures {
    private final Notices notices;

    public Failures(Notices notices) {
        this.notices = notices;
    }

    /** What the caller is told. The details of a fault of our own go to the operator alone. */
    public ChestnutException explain(Throwable thrown) {
        return switch (thrown) {
            case ChestnutException known -> known;
            case HttpResponseException refusal -> ofStatus(refusal.getStatus(), String.valueOf(refusal.getMessage()));
            case HttpException malformed ->
                ofStatus(malformed.getCode(), "Cannot read the request: " + thrown.getMessage());
            case UncheckedIOException wrapper when wrapper.getCause() != null -> explain(wrapper.getCause());
            case IOException broken ->
                new ChestnutException(ErrorCode.UNAVAILABLE, "The transfer broke off: " + broken.getMessage(), broken);
            default -> {
                notices.fault(thrown);
                yield new ChestnutException(ErrorCode.INTERNAL, "The server failed. Its log has the details.", thrown);
            }
        };
    }

    /** Answers with an error. If part of a reply has gone, cuts the connection, so that it can't pass for the whole. */
    public void send(HttpServletRequest request, HttpServletResponse response, Throwable thrown) {
        ChestnutException failure = explain(thrown);
        try {
            if (!response.isCommitted()) {
                int status =
                        thrown instanceof HttpResponseException refusal ? refusal.getStatus() : status(failure.code());
                if (request.getContentLengthLong() > 0 || request.getHeader("Transfer-Encoding") != null) {
                    // A body that was refused part-way ends its connection, and the client must not send more on it.
                    response.setHeader("Connection", "close");
                }
                write(response, status, failure);
                return;
            }
        } catch (IOException gone) {
            failure.addSuppressed(gone);
        }
        ServletContextRequest.getServletContextRequest(request)
                .getServletChannel()
                .abort(failure);
    }

    public static Map<String, Object> body(ChestnutException failure) {
        Map<String, Object> error = new LinkedHashMap<>();
        error.put("code", failure.code().id());
        error.put("message", String.valueOf(failure.getMessage()));
        if (!failure.options().isEmpty()) {
            error.put("options", failure.options());
        }
        return Map.of("error", error);
    }

    public static Throwable rootOf(Throwable thrown) {
        Throwable cause = thrown.getCause();
        return cause == null ? thrown : rootOf(cause);
    }

    /** A refusal that the HTTP layer made before any route ran. */
    public static ChestnutException ofStatus(int status, String message) {
        ErrorCode code = switch (status) {
            case 404 -> ErrorCode.NOT_FOUND;
            case 413, 414, 431 -> ErrorCode.LIMIT_EXCEEDED;
            case 503 -> ErrorCode.UNAVAILABLE;
            default -> status < 500 ? ErrorCode.INVALID_REQUEST : ErrorCode.INTERNAL;
        };
        return new ChestnutException(code, message);
    }

    private static void write(HttpServletResponse response, int status, ChestnutException failure) throws IOException {
        response.resetBuffer();
        response.setStatus(status);
        response.setContentType(Json.MEDIA_TYPE);
        if (failure.code() == ErrorCode.UNAUTHENTICATED) {
            response.setHeader("WWW-Authenticate", "Bearer");
        } else if (failure.code() == ErrorCode.UNAVAILABLE) {
            response.setHeader("Retry-After", "1");
        }
        response.getOutputStream().write(Json.bytes(body(failure)));
    }

    private static int status(ErrorCode code) {
        return switch (code) {
            case INVALID_REQUEST -> 400;
            case UNAUTHENTICATED -> 401;
            case FORBIDDEN -> 403;
            case NOT_FOUND -> 404;
            case CONFLICT -> 409;
            case LIMIT_EXCEEDED -> 413;
            case INVALID_SCHEMA, INVALID_DATA -> 422;
            case INTERNAL -> 500;
            case MODEL_UNAVAILABLE, UNAVAILABLE -> 503;
        };
    }
}
