package dev.chestnut.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.ObjectWriter;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import io.javalin.http.Context;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Objects;

/** One HTTP request, and the means to answer it. */
public final class Call {
    private static final int BUFFER_BYTES = 8192;

    private final Context context;
    private final Limits limits;

    Call(Context context, Limits limits) {
        this.context = context;
        this.limits = limits;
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
    void refuseOtherParameters() {
        for (String name : context.queryParamMap().keySet()) {
            if (!name.equals("tenant") && !context.pathParamMap().containsKey(name)) {
                throw new ChestnutException(
                        ErrorCode.INVALID_REQUEST,
                        Json.text(name) + " is not known in the URL, which takes \"tenant\". Options go in the body.");
            }
        }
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

    /** Reads the body or one of its parts, within the limits on JSON. */
    public String text(InputStream in) throws IOException {
        Admission.Ticket ticket = (Admission.Ticket) context.req().getAttribute(Admission.Ticket.class.getName());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        long length = context.req().getContentLengthLong();
        byte[] buffer = new byte[length > 0 && length < BUFFER_BYTES ? (int) length : BUFFER_BYTES];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            if (bytes.size() + count > limits.jsonBytes()) {
                throw tooLarge();
            }
            ticket.reserve(count);
            bytes.write(buffer, 0, count);
        }
        String text = decode(bytes.toByteArray());
        int weight = Json.weight(text);
        // What could never fit is refused when it is parsed, and not asked to come back.
        if (weight <= Limits.jsonThatFitsTheHeap()) {
            ticket.reserve(weight - text.length());
        }
        return text;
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
        writer().writeValue(output(Json.MEDIA_TYPE), value);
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
