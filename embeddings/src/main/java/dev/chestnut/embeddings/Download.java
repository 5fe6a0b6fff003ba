package dev.chestnut.embeddings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One model's files on their way from the hub. What has arrived outlasts a failure and the process, so the next attempt
 * goes on from there. It is discarded if the model has changed on the hub meanwhile. For one thread of one process.
 */
final class Download {
    private static final int RANGE_NOT_SATISFIABLE = 416;

    private final HubClient client;
    private final Environment environment;
    private final String model;
    private final Path folder;

    /** The model changed on the hub, and the files that had arrived were discarded. */
    static final class Outdated extends IOException {
        private static final long serialVersionUID = 1L;

        Outdated() {
            super("the model changed on the hub during its download");
        }
    }

    /** The hub answered, with a status that trying again did not change. */
    private static final class Refused extends IOException {
        private static final long serialVersionUID = 1L;

        Refused(int status) {
            super("HTTP " + status);
        }
    }

    Download(HubClient client, Environment environment, String model, Path folder) {
        this.client = client;
        this.environment = environment;
        this.model = model;
        this.folder = folder;
    }

    /** Holds the files that are whole, laid out as on the hub. */
    Path files() {
        return folder.resolve("files");
    }

    /** Returns whether the hub has the file. */
    @CanIgnoreReturnValue
    boolean fetch(String file) throws IOException {
        return fetch(model, file, bytes -> {});
    }

    /**
     * @param source the model that has the file: this one, or the one that it was converted from
     * @param onStart is told how many bytes are still to come, or -1 if that is unknown, before each attempt's first
     */
    @CanIgnoreReturnValue
    boolean fetch(String source, String file, LongConsumer onStart) throws IOException {
        Path target = files().resolve(file);
        if (Files.exists(target)) {
            return true;
        }
        Path part = folder.resolve(Cache.sha256(source + "/" + file));
        Retries retries = new Retries(environment);
        long furthest = sizeOf(part);
        while (true) {
            try (HubClient.Reply reply = client.get(source, file, sizeOf(part))) {
                int status = reply.http().getResponseCode();
                // The hub answers 401 for a model that doesn't exist, so as not to reveal the private ones.
                if (status == HttpURLConnection.HTTP_NOT_FOUND || status == HttpURLConnection.HTTP_UNAUTHORIZED) {
                    return false;
                }
                if (!continues(reply.http(), part)) {
                    Files.delete(part);
                } else if (status == HttpURLConnection.HTTP_OK || status == HttpURLConnection.HTTP_PARTIAL) {
                    checkCommit(source.equals(model) ? reply.commit() : null);
                    onStart.accept(reply.http().getContentLengthLong());
                    save(reply.http(), part);
                    Files.createDirectories(target.getParent());
                    Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
                    return true;
                } else if (!retries.after(reply.http())) {
                    throw new Refused(status);
                }
            } catch (Outdated | Refused e) {
                throw e;
            } catch (IOException e) {
                if (sizeOf(part) > furthest) {
                    furthest = sizeOf(part);
                    retries.reset();
                }
                if (!retries.after(e)) {
                    throw e;
                }
            }
        }
    }

    void discard() throws IOException {
        if (Files.exists(folder)) {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    /** False if the hub's answer to a request for the rest of a file shows that the part is of another file. */
    private static boolean continues(HttpURLConnection reply, Path part) throws IOException {
        long size = sizeOf(part);
        if (size == 0) {
            return true;
        }
        if (reply.getResponseCode() != HttpURLConnection.HTTP_PARTIAL) {
            return reply.getResponseCode() != RANGE_NOT_SATISFIABLE;
        }
        return range(reply).startsWith("bytes " + size + "-") && stamp(reply).equals(Files.readString(stampOf(part)));
    }

    private void checkCommit(@Nullable String commit) throws IOException {
        Path recorded = folder.resolve("commit");
        if (commit != null && !Files.exists(recorded)) {
            write(commit, recorded);
        } else if (commit != null && !Files.readString(recorded).equals(commit)) {
            discard();
            throw new Outdated();
        }
    }

    private static void save(HttpURLConnection reply, Path part) throws IOException {
        if (reply.getResponseCode() == HttpURLConnection.HTTP_OK) {
            // A server that ignores the range sends the whole file.
            Files.deleteIfExists(part);
            write(stamp(reply), stampOf(part));
        }
        try (InputStream body = reply.getInputStream();
                FileChannel out = FileChannel.open(part, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            body.transferTo(Channels.newOutputStream(out));
            out.force(true);
        } catch (IOException e) {
            throw new IOException("the download was cut short: " + Unavailable.describe(e), e);
        }
        if (length(reply) >= 0 && Files.size(part) != length(reply)) {
            throw new IOException("the download was cut short");
        }
    }

    /** Tells one version of a file from another. */
    private static String stamp(HttpURLConnection reply) throws IOException {
        return length(reply) + " " + reply.getHeaderField("ETag");
    }

    /** The size of the whole file, or -1 if the hub doesn't say. */
    private static long length(HttpURLConnection reply) throws IOException {
        return reply.getResponseCode() == HttpURLConnection.HTTP_OK
                ? reply.getContentLengthLong()
                : Objects.requireNonNullElse(Longs.tryParse(range(reply).replaceFirst(".*/", "")), -1L);
    }

    private static String range(HttpURLConnection reply) {
        return Objects.requireNonNullElse(reply.getHeaderField("Content-Range"), "");
    }

    private static Path stampOf(Path part) {
        return part.resolveSibling(part.getFileName() + ".stamp");
    }

    private static long sizeOf(Path part) throws IOException {
        return Files.exists(part) ? Files.size(part) : 0;
    }

    private static void write(String text, Path file) throws IOException {
        Cache.writeWhole(out -> out.write(text.getBytes(UTF_8)), file);
    }
}
