package dev.chestnut.local.lucene;

import com.google.common.base.Throwables;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.store.LockObtainFailedException;

/** Turns what Lucene throws into one line that names the folder. */
final class LuceneFailures {
    private LuceneFailures() {}

    static ChestnutException in(Path folder, Throwable failure) {
        if (failure instanceof ChestnutException clear) {
            return clear;
        }
        return new ChestnutException(
                ErrorCode.UNAVAILABLE,
                "The search index in %s %s".formatted(folder, describe(causeOf(failure))),
                failure);
    }

    static Throwable causeOf(Throwable failure) {
        return Throwables.getCausalChain(failure).stream()
                .filter(link -> link instanceof IOException || link instanceof OutOfMemoryError)
                .findFirst()
                .orElseGet(() -> Throwables.getRootCause(failure));
    }

    private static String describe(Throwable cause) {
        if (isDamage(cause)) {
            return "is damaged. The rows are safe: run \"chestnut check\" with " + Option.REPAIR + " to rebuild it.";
        }
        return switch (cause) {
            case LockObtainFailedException e -> "is being written by another process.";
            case AccessDeniedException e -> "can't be used: permission denied for " + e.getFile() + ".";
            default ->
                "can't be used: " + String.valueOf(cause).lines().findFirst().orElseThrow() + ".";
        };
    }

    /** Lucene checks few checksums as it reads, so garbled bytes mostly show as an impossible offset or length. */
    static boolean isDamage(Throwable cause) {
        return cause instanceof CorruptIndexException
                || cause instanceof IndexFormatTooOldException
                || cause instanceof IndexFormatTooNewException
                || cause instanceof NoSuchFileException
                || cause instanceof EOFException
                || cause instanceof IndexOutOfBoundsException
                || cause instanceof NegativeArraySizeException
                || cause instanceof IllegalArgumentException
                || cause.getClass() == IllegalStateException.class;
    }
}
