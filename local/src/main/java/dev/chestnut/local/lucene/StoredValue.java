package dev.chestnut.local.lucene;

import dev.chestnut.core.table.IndexValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteArrayDataOutput;
import org.apache.lucene.util.BytesRef;

/** A value as Lucene holds it: its bytes, and a short key to look it up by, since a term's length is limited. */
record StoredValue(Key key, BytesRef bytes) {
    static final String KEY_FIELD = "key";
    static final String VALUE_FIELD = "value";

    private static final int MAX_CHAR_BYTES = 3;
    private static final int MAX_LENGTH_BYTES = 5;

    /** Making one costs more than digesting a short value. */
    private static final ThreadLocal<MessageDigest> SHA_256 = ThreadLocal.withInitial(() -> {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256", e);
        }
    });

    /** The first half of the SHA-256 of a value's bytes. */
    record Key(long high, long low) {
        static Key read(byte[] bytes, int offset) {
            ByteBuffer buffer = ByteBuffer.wrap(bytes);
            return new Key(buffer.getLong(offset), buffer.getLong(offset + Long.BYTES));
        }

        BytesRef term() {
            return new BytesRef(ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(high)
                    .putLong(low)
                    .array());
        }
    }

    static StoredValue of(IndexValue value) {
        int room = room(value.index());
        for (String part : value.parts()) {
            room += room(part);
        }
        byte[] bytes = new byte[room];
        ByteArrayDataOutput out = new ByteArrayDataOutput(bytes);
        try {
            write(value.index(), out);
            for (String part : value.parts()) {
                write(part, out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        MessageDigest sha256 = SHA_256.get();
        sha256.update(bytes, 0, out.getPosition());
        byte[] digest = sha256.digest();
        return new StoredValue(Key.read(digest, 0), new BytesRef(bytes, 0, out.getPosition()));
    }

    static IndexValue read(LeafReader segment, int doc) throws IOException {
        BinaryDocValues values = DocValues.getBinary(segment, VALUE_FIELD);
        if (!values.advanceExact(doc)) {
            throw new IllegalStateException("an entry has no value");
        }
        BytesRef bytes = values.binaryValue();
        ByteArrayDataInput in = new ByteArrayDataInput(bytes.bytes, bytes.offset, bytes.length);
        String index = readText(in);
        List<String> parts = new ArrayList<>(1);
        while (!in.eof()) {
            parts.add(readText(in));
        }
        return new IndexValue(index, List.copyOf(parts));
    }

    private static int room(String text) {
        return MAX_LENGTH_BYTES + MAX_CHAR_BYTES * text.length();
    }

    /** Char by char, because UTF-8 can't hold half a surrogate pair, and a value must come back as it was. */
    private static void write(String text, ByteArrayDataOutput out) throws IOException {
        out.writeVInt(text.length());
        for (int i = 0; i < text.length(); i++) {
            out.writeVInt(text.charAt(i));
        }
    }

    private static String readText(ByteArrayDataInput in) throws IOException {
        int length = in.readVInt();
        if (length > in.length() - in.getPosition()) {
            throw new IllegalStateException("a value is cut short");
        }
        char[] text = new char[length];
        for (int i = 0; i < length; i++) {
            text[i] = (char) in.readVInt();
        }
        return new String(text);
    }
}
