package dev.chestnut.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.ObjectWriter;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One HTTP request, and the means to answer it. */
public final class Call {
    private static final int BUFFER_BYTES = 8192;

    private final Context context;
    private final ServerLimits limits;
    private final Chestnut chestnut;
    private @Nullable Spool reply;

    Call(Context context, ServerLimits limits, Chestnut chestnut) {
        this.context = context;
        this.limits = limits;
        this.chestnut = chestnut;
    }

    /** The request's JSON and its results count against the memory budget until the action ends. Its reply is sent after. */
    void answerWith(Routes.Action action) throws IOException {
        try (Spool written = chestnut.withMemory(0, () -> run(action)).orElse(null)) {
            if (written != null) {
                written.read().transferTo(context.res().getOutputStream());
            }
        }
    }

    private Optional<Spool> run(Routes.Action action) {
        try {
            action.answer(this);
            return Optional.ofNullable(reply);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Context context() {
        return context;
    }

    public Caller caller() {
        return Caller.of(context.req());
    }

    public String tenant() {
        return caller().tenant(context.queryParam("tenant"));
    }

    public Scope scope() {
        return new Scope(tenant(), path("collection"));
    }

    /** A name in the path. No path can hold NUL, and browsers resolve dots, so "-" defers to the query. */
    public String path(String parameter) {
        String name = context.pathParam(parameter);
        return name.equals("-") ? Objects.requireNonNullElse(context.queryParam(parameter), name) : name;
    }

    /** Checked for every route, so that one which never reads the tenant can't seem to have answered for another. */
    void refuseOtherTenants() {
        long named = context.queryParams("tenant").stream()
                .map(caller()::tenant)
                .collect(toSet())
                .size();
        if (named > 1) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "The URL names several tenants. Name one.");
        }
    }

    /** A write must not go ahead without an option that was put in the URL, or in the wrong tenant for a misspelling. */
    void refuseOtherParameters(Set<String> options) {
        for (String name : context.queryParamMap().keySet()) {
            if (!name.equals("tenant")
                    && !options.contains(name)
                    && !context.pathParamMap().containsKey(name)) {
                throw new ChestnutException(
                        ErrorCode.INVALID_REQUEST,
                        Json.text(name) + " is not known in the URL, which takes \"tenant\""
                                + (options.isEmpty()
                                        ? ". Options go in the body."
                                        : " and " + Json.text(new TreeSet<>(options)) + "."));
            }
        }
    }

    /** An option in the URL, for a route whose body has no room for it. */
    public boolean isSet(String parameter) {
        String value = Objects.requireNonNullElse(context.queryParam(parameter), "false");
        if (!value.equals("true") && !value.equals("false")) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, Json.text(parameter) + " must be true or false.");
        }
        return value.equals("true");
    }

    public Arguments arguments() throws IOException {
        return Arguments.parse(body());
    }

    public String body() throws IOException {
        if (context.req().getContentLengthLong() > limits.jsonBytes()) {
            throw tooLarge();
        }
        return text(context.req().getInputStream());
    }

    /** Reads the body or one of its parts, within the limits on JSON, and waits until there is memory to work on it. */
    public String text(InputStream in) throws IOException {
        try (Spool spool = new Spool()) {
            long length = context.req().getContentLengthLong();
            byte[] buffer = new byte[length > 0 && length < BUFFER_BYTES ? (int) length : BUFFER_BYTES];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                if (spool.size() + count > limits.jsonBytes()) {
                    throw tooLarge();
                }
                spool.write(buffer, 0, count);
            }
            Spool admitted = chestnut.withMemory(ServerLimits.memoryForJson(spool.weight()), () -> spool);
            return decode(admitted.read().readAllBytes());
        }
    }

    private static String decode(byte[] bytes) {
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "The request is not UTF-8. Send it as UTF-8.", e);
        }
    }

    public void reply(Object value) throws IOException {
        reply(Json.MEDIA_TYPE, value);
    }

    public void reply(String contentType, Object value) throws IOException {
        context.contentType(contentType);
        reply = Spool.of(writer(), value);
    }

    public void replyWithNothing() {
        context.status(204);
    }

    public OutputStream output(String contentType) throws IOException {
        context.contentType(contentType);
        return context.res().getOutputStream();
    }

    public ObjectWriter writer() {
        return Json.writer("marked".equals(context.header("Chestnut-Decimals")));
    }

    private ChestnutException tooLarge() {
        return new ChestnutException(
                ErrorCode.LIMIT_EXCEEDED,
                "A request may hold " + limits.jsonBytes() + " bytes of JSON. Send fewer rows at a time, or a file.");
    }
}
