package dev.chestnut.client;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Folders;
import dev.chestnut.api.Input;
import java.io.BufferedOutputStream;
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
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Files and their options as a multipart body, read from disk as it is sent. A stream or pipe is first copied to a
 * temporary file, so that a slow source can't time the connection out.
 */
final class Upload implements AutoCloseable {
    private final String boundary = UUID.randomUUID().toString();
    private final List<Path> copies = new CopyOnWriteArrayList<>();

    /** Runs if Ctrl-C ends the process before the upload is closed. */
    private final Thread cleaner = new Thread(this::deleteCopies);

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
        deleteCopies();
        changeHooks(runtime -> runtime.removeShutdownHook(cleaner));
    }

    private static void changeHooks(Consumer<Runtime> change) {
        try {
            change.accept(Runtime.getRuntime());
        } catch (IllegalStateException alreadyShuttingDown) {
            // The hooks are fixed by then, and an upload that runs to its end deletes its own copies.
        }
    }

    private void deleteCopies() {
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

    /** A folder's parts travel as one zip archive, which the server reads as it would the folder. */
    private Path zip(Path folder) throws IOException {
        Path copy = newCopy();
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(copy)))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            for (String part : Folders.parts(folder)) {
                out.putNextEntry(new ZipEntry(part));
                Files.copy(folder.resolve(part), out);
            }
        }
        return copy;
    }

    private Path onDisk(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            return zip(path);
        }
        try (InputStream bytes = Files.newInputStream(path)) {
            return Files.isRegularFile(path) ? path : copy(bytes);
        }
    }

    private Path newCopy() throws IOException {
        if (copies.isEmpty()) {
            changeHooks(runtime -> runtime.addShutdownHook(cleaner));
        }
        Path copy = Files.createTempFile("chestnut-upload", null);
        copies.add(copy);
        return copy;
    }

    private Path copy(InputStream bytes) throws IOException {
        Path copy = newCopy();
        try (OutputStream out = Files.newOutputStream(copy)) {
            bytes.transferTo(out);
        }
        return copy;
    }
}
