package dev.chestnut.server.v1;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Input;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Call;
import dev.chestnut.server.http.Failures;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/**
 * A multipart request: {@code file} parts, and an {@code options} part of JSON. It has arrived whole before any of it
 * is read, so an upload that breaks off stores nothing. Jetty removes its temporary files when the request ends.
 */
final class Upload implements Closeable {
    private static final int BYTES_IN_MEMORY = 16 << 10;

    private final Arguments options;
    private final List<Part> files;
    private final List<InputStream> opened = new ArrayList<>();

    record Description(@Nullable String name, @Nullable String source) {}

    private Upload(Arguments options, List<Part> files) {
        this.options = options;
        this.files = files;
    }

    static Upload receive(Call call, long maxBytes) throws IOException {
        String options = null;
        List<Part> files = new ArrayList<>();
        for (Part part : parts(call, maxBytes)) {
            switch (Objects.toString(part.getName(), "")) {
                case "file" -> files.add(part);
                case "options" -> {
                    if (options != null) {
                        throw invalid("The upload has two parts named \"options\". Put all the options in one.");
                    }
                    try (InputStream in = part.getInputStream()) {
                        options = call.text(in);
                    }
                }
                default -> throw invalid("An upload has only parts named \"file\" and \"options\".");
            }
        }
        if (files.isEmpty()) {
            throw invalid("The upload has no part named \"file\".");
        }
        return new Upload(Arguments.parse(Objects.requireNonNullElse(options, "")), files);
    }

    Arguments options() {
        return options;
    }

    /** The files, under the names and sources that the option {@code files} gives them, or else their own names. */
    List<Input> inputs() throws IOException {
        List<Description> described = options.list("files", Description.class);
        if (!described.isEmpty() && described.size() != files.size()) {
            throw options.invalid("files", "must describe each of the " + files.size() + " files");
        }
        List<Input> inputs = new ArrayList<>();
        for (Part file : files) {
            Description given = described.isEmpty() ? new Description(null, null) : described.get(inputs.size());
            String path =
                    Objects.requireNonNullElse(given.name(), Objects.toString(file.getSubmittedFileName(), "upload"));
            String name = path.substring(path.lastIndexOf('/') + 1);
            InputStream bytes = file.getInputStream();
            opened.add(bytes);
            inputs.add(given.source() == null ? Input.of(name, bytes) : Input.of(name, bytes, given.source()));
        }
        return inputs;
    }

    @Override
    public void close() throws IOException {
        for (InputStream bytes : opened) {
            bytes.close();
        }
    }

    private static Collection<Part> parts(Call call, long maxBytes) throws IOException {
        HttpServletRequest request = call.context().req();
        if (!call.context().isMultipartFormData()) {
            throw invalid("Send files as multipart/form-data, as in: curl -F file=@streets.csv");
        }
        if (request.getContentLengthLong() > maxBytes) {
            throw tooLarge(maxBytes);
        }
        request.setAttribute(
                ServletContextRequest.MULTIPART_CONFIG_ELEMENT,
                new MultipartConfigElement(System.getProperty("java.io.tmpdir"), maxBytes, maxBytes, BYTES_IN_MEMORY));
        try {
            return request.getParts();
        } catch (ServletException e) {
            if (Request.getContentBytesRead(ServletContextRequest.getServletContextRequest(request)) > maxBytes) {
                throw tooLarge(maxBytes);
            }
            Throwable root = Failures.rootOf(e);
            // Such as a full disk, which is no fault of the request.
            ErrorCode code = root instanceof IOException && !(root instanceof EOFException)
                    ? ErrorCode.UNAVAILABLE
                    : ErrorCode.INVALID_REQUEST;
            throw new ChestnutException(code, "Cannot receive the upload: " + root.getMessage(), e);
        }
    }

    private static ChestnutException tooLarge(long maxBytes) {
        return new ChestnutException(
                ErrorCode.LIMIT_EXCEEDED, "An upload may hold " + maxBytes + " bytes. Send the rows in smaller files.");
    }

    private static ChestnutException invalid(String message) {
        return new ChestnutException(ErrorCode.INVALID_REQUEST, message);
    }
}
