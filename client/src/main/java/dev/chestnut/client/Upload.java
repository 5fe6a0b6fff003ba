package dev.chestnut.client;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Input;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Files and their options as a multipart body, read from disk as it is sent. A stream or pipe is first copied to a
 * temporary file, so that a slow source can't time the connection out.
 */
final class Upload implements AutoCloseable {
    private final String boundary = UUID.randomUUID().toString();
    private final List<Path> copies = new ArrayList<>();

    Transport.Body body(List<Input> inputs, ObjectNode options) {
        if (inputs.isEmpty()) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "Name at least one file.");
        }
        // Names go in the JSON, which unlike a part's header can hold any text.
        ArrayNode files = options.putArray("files");
        List<BodyPublisher> pieces = new ArrayList<>();
        for (Input input : inputs) {
            files.addObject().put("name", input.name()).put("source", input.source());
            pieces.add(partHeader("file"));
            pieces.add(content(input));
        }
        pieces.add(partHeader("options"));
        pieces.add(BodyPublishers.ofByteArray(Json.bytes(options)));
        pieces.add(BodyPublishers.ofString("\r\n--" + boundary + "--\r\n"));
        return new Transport.Body(
                "multipart/form-data; boundary=" + boundary,
                BodyPublishers.concat(pieces.toArray(BodyPublisher[]::new)));
    }

    @Override
    public void close() {
        copies.forEach(copy -> copy.toFile().delete());
    }

    private BodyPublisher partHeader(String name) {
        return BodyPublishers.ofString("\r\n--" + boundary + "\r\nContent-Disposition: form-data; name=\"" + name
                + "\"; filename=\"" + name + "\"\r\n\r\n");
    }

    private BodyPublisher content(Input input) {
        try {
            return BodyPublishers.ofFile(
                    switch (input) {
                        case Input.FromPath file -> onDisk(file.path());
                        case Input.FromStream stream -> copy(stream.bytes());
                    });
        } catch (NoSuchFileException e) {
            throw new ChestnutException(ErrorCode.NOT_FOUND, "There is no file " + e.getFile() + ".", e);
        } catch (IOException e) {
            String cause = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "Cannot read " + input.name() + ": " + cause, e);
        }
    }

    private Path onDisk(Path path) throws IOException {
        try (InputStream bytes = Files.newInputStream(path)) {
            return Files.isRegularFile(path) ? path : copy(bytes);
        }
    }

    private Path copy(InputStream bytes) throws IOException {
        Path copy = Files.createTempFile("chestnut-upload", null);
        copies.add(copy);
        try (OutputStream out = Files.newOutputStream(copy)) {
            bytes.transferTo(out);
        }
        return copy;
    }
}
