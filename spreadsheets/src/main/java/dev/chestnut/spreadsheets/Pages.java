package dev.chestnut.spreadsheets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.formats.read.Content;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.james.mime4j.MimeException;
import org.apache.james.mime4j.stream.BodyDescriptor;
import org.apache.james.mime4j.stream.EntityState;
import org.apache.james.mime4j.stream.MimeConfig;
import org.apache.james.mime4j.stream.MimeTokenStream;
import org.jspecify.annotations.Nullable;

/** The text of a web page, or of each page in a MIME message, which is how Excel saves a "single file web page". */
final class Pages implements AutoCloseable {
    private static final int SAMPLE = 4096;
    private static final Pattern CHARSET =
            Pattern.compile("(?i)<(?:meta|\\?xml)[^>]*?(?:charset|encoding)\\s*+=\\s*+[\"']?([\\w.:-]++)");

    private final Content content;
    private @Nullable AutoCloseable opened;
    private @Nullable MimeTokenStream message;

    Pages(Content content) {
        this.content = content;
    }

    /** The next page, or null after the last. */
    @Nullable
    Reader next() throws IOException {
        if (opened == null) {
            String start = content.sample(SAMPLE);
            if (start.stripLeading().startsWith("<")
                    || !start.toLowerCase(Locale.ROOT).contains("content-type:")) {
                Reader text = content.text(declared(start, null).name());
                opened = text;
                return new WholePage(text);
            }
            InputStream bytes = content.bytes();
            opened = bytes;
            message = new MimeTokenStream(
                    MimeConfig.custom().setMaxLineLen(-1).setMaxContentLen(-1).build());
            message.parse(bytes);
        }
        return message == null ? null : nextPart(message);
    }

    private @Nullable Reader nextPart(MimeTokenStream parts) throws IOException {
        try {
            while (parts.getState() != EntityState.T_END_OF_STREAM) {
                content.startRow();
                BodyDescriptor part = parts.next() == EntityState.T_BODY ? parts.getBodyDescriptor() : null;
                if (part != null && part.getMimeType().equalsIgnoreCase("text/html")) {
                    InputStream bytes = new BufferedInputStream(parts.getDecodedInputStream());
                    bytes.mark(SAMPLE);
                    String start = new String(bytes.readNBytes(SAMPLE), ISO_8859_1);
                    bytes.reset();
                    Charset charset =
                            Objects.requireNonNullElse(content.encoding(), declared(start, part.getCharset()));
                    return new WholePage(new InputStreamReader(bytes, charset.newDecoder()));
                }
            }
            return null;
        } catch (MimeException e) {
            throw content.damaged("MIME message", e, "Save it again as .xlsx or CSV.");
        }
    }

    /** What its MIME part names, or else the page itself, or else UTF-8. Browsers read Latin-1 as windows-1252. */
    private static Charset declared(String start, @Nullable String ofPart) {
        Matcher meta = CHARSET.matcher(start);
        return Stream.concat(Stream.ofNullable(ofPart), meta.results().map(found -> found.group(1)))
                .filter(name -> !name.matches("(?i)us-ascii|unicode|utf-16.*"))
                .flatMap(name -> Stream.ofNullable(Charset.forName(name, null)))
                .map(charset -> charset.equals(ISO_8859_1) ? Charset.forName("windows-1252") : charset)
                .findFirst()
                .orElse(UTF_8);
    }

    @Override
    public void close() {
        if (opened != null) {
            content.release(opened);
        }
    }

    /** Fails if the page ends within a table. The parser would close it, and half a download would pass for all. */
    private static final class WholePage extends FilterReader {
        private static final String OPENS = "<table";
        private static final String CLOSES = "</table";
        private static final String ENDS = "</html";

        private String tail = "";
        private boolean inTable;

        WholePage(Reader in) {
            super(in);
        }

        @Override
        public int read(char[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            if (count < 0 && inTable) {
                throw new EOFException();
            }
            String text = tail + new String(into, offset, Math.max(0, count)).toLowerCase(Locale.ROOT);
            int opens = text.lastIndexOf(OPENS);
            int closes = Math.max(text.lastIndexOf(CLOSES), text.lastIndexOf(ENDS));
            inTable = opens == closes ? inTable : opens > closes;
            tail = text.substring(Math.max(0, text.length() - CLOSES.length()));
            return count;
        }
    }
}
