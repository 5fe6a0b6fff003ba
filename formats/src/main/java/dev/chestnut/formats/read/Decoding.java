package dev.chestnut.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Turns a file's bytes into text, and keeps the encoding that was settled on. */
final class Decoding {
    private static final int SKIPPED_AT_ONCE = 1 << 16;

    /** A noncharacter, which stands for undecodable bytes while their line is sought. */
    private static final char UNDECODABLE = '\uFFFF';

    private final Content content;
    private @Nullable Charset encoding;

    Decoding(Content content, @Nullable Charset encoding) {
        this.content = content;
        this.encoding = encoding;
    }

    static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "There is no encoding " + ReadMessages.quote(name) + ". Give " + Option.ENCODING
                            + " a name such as windows-1252, utf-16le or shift_jis.",
                    unknown);
        }
    }

    @Nullable
    Charset encoding() {
        return encoding;
    }

    Reader text() throws IOException {
        return decode(CodingErrorAction.REPORT);
    }

    Reader text(String declaredEncoding) throws IOException {
        encoding = encoding != null ? encoding : charset(declaredEncoding);
        return text();
    }

    /** Takes this encoding if the text can't be read as it is, and says whether it did. */
    boolean fallBackOn(String encodingName) {
        if (isSoundByDefault()) {
            return false;
        }
        encoding = charset(encodingName);
        return true;
    }

    private boolean isSoundByDefault() {
        // UTF-16 without a byte-order mark can be valid UTF-8, in which every other character is NUL.
        if (sample(2).indexOf(0) >= 0) {
            return false;
        }
        try (Reader text = text()) {
            while (text.skip(SKIPPED_AT_ONCE) > 0) {
                content.startRow();
            }
            return true;
        } catch (CharacterCodingException undecodable) {
            return false;
        } catch (IOException e) {
            throw content.unreadable(e, 1);
        }
    }

    private Reader decode(CodingErrorAction onError) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(content.bytes())
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        Charset charset =
                in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : Objects.requireNonNullElse(encoding, UTF_8);
        CharsetDecoder decoder = charset.newDecoder().replaceWith(String.valueOf(UNDECODABLE));
        return new InputStreamReader(in, decoder.onMalformedInput(onError).onUnmappableCharacter(onError));
    }

    String sample(int length) {
        try (Reader text = decode(CodingErrorAction.REPLACE)) {
            char[] start = new char[length];
            return new String(start, 0, IOUtils.read(text, start));
        } catch (IOException e) {
            throw content.unreadable(e, 1);
        }
    }

    long firstUndecodableLine() {
        long line = 1;
        try (Reader text = new BufferedReader(decode(CodingErrorAction.REPLACE))) {
            for (int previous = 0, c; (c = text.read()) >= 0 && c != UNDECODABLE; previous = c) {
                content.startRow();
                line += c == '\r' || (c == '\n' && previous != '\r') ? 1 : 0;
            }
            return line;
        } catch (IOException e) {
            throw content.unreadable(e, line);
        }
    }
}
