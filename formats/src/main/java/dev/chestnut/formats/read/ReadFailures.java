package dev.chestnut.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.zip.ZipException;

/** Explains to the user, in one line, why a file could not be read. */
final class ReadFailures {
    private static final String USUAL_ENCODINGS = "windows-1252 (Western Europe, the Americas), windows-1250 (Central"
            + " Europe), windows-1251 (Cyrillic), windows-1253 (Greek), windows-1254 (Turkish), windows-1255 (Hebrew),"
            + " windows-1256 (Arabic), windows-1257 (Baltic), shift_jis (Japanese), gb18030 or big5 (Chinese), euc-kr (Korean)";

    static final class RowTooLarge extends IOException {
        private static final long serialVersionUID = 1L;
    }

    private ReadFailures() {}

    static ChestnutException damaged(Content content, String what, Throwable cause, String advice) {
        String name = content.name();
        Path path = content.path();
        Throwable root = Throwables.getRootCause(cause);
        if (root instanceof ChestnutException explained) {
            return explained;
        }
        // The text of these two is about the library's code, and the temporary file's name would mean nothing.
        String reason = root instanceof NullPointerException || root instanceof ClassCastException
                ? ""
                : ReadMessages.firstLine(root.getMessage())
                        .replace(path.toString(), name)
                        .replace(String.valueOf(path.getFileName()), name)
                        .replaceAll("\\p{Cntrl}", "?");
        return new ChestnutException(
                ErrorCode.INVALID_DATA,
                name + ": it is no readable " + what
                        + (reason.isEmpty() ? "" : " (" + Ascii.truncate(reason, 200, "...") + ")") + ". " + advice,
                cause);
    }

    static ChestnutException unreadable(Content content, Exception failure, long line) {
        return switch (Throwables.getRootCause(failure)) {
            case ChestnutException explained -> explained;
            case RowTooLarge large ->
                content.overLimit("the row at line " + line + " is larger than the limit of "
                        + (FileLimits.ROW_SIZE >> 20) + " MiB, or opens a quote that is never closed.");
            case CharacterCodingException undecodable ->
                content.invalid("line " + content.decoding().firstUndecodableLine() + " is not "
                        + Objects.requireNonNullElse(content.encoding(), UTF_8).name()
                        + " text. Name its encoding with " + Option.ENCODING + ": " + USUAL_ENCODINGS
                        + ". A wrong one garbles letters, so check them with " + Option.DRY_RUN + ".");
            case EOFException cut -> content.invalid("it is cut short. Copy or download it again.");
            case ZipException locked
            when String.valueOf(locked.getMessage()).contains("encrypted") ->
                content.invalid("it is a zip archive with a password. Unzip it first.");
            case ZipException damaged -> content.invalid("its packing is damaged. Copy or download it again.");
            case Throwable other ->
                new ChestnutException(
                        ErrorCode.UNAVAILABLE,
                        "Cannot read " + content.name() + ": " + ReadMessages.firstLine(other.getMessage()),
                        failure);
        };
    }
}
