package dev.chestnut.local.rocks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Builds a key or a value. Numbers are big-endian, so that keys sort by them. */
final class Bytes {
    private byte[] buffer = new byte[48];
    private int length;

    @CanIgnoreReturnValue
    Bytes put(int oneByte) {
        room(1)[length++] = (byte) oneByte;
        return this;
    }

    @CanIgnoreReturnValue
    Bytes put(byte[] bytes) {
        System.arraycopy(bytes, 0, room(bytes.length), length, bytes.length);
        length += bytes.length;
        return this;
    }

    @CanIgnoreReturnValue
    Bytes putInt(int number) {
        return put(number >>> 24).put(number >>> 16).put(number >>> 8).put(number);
    }

    @CanIgnoreReturnValue
    Bytes putLong(long number) {
        return putInt((int) (number >>> 32)).putInt((int) number);
    }

    /** A count in as few bytes as it needs, seven bits in each. */
    @CanIgnoreReturnValue
    Bytes putCount(int count) {
        int rest = count;
        for (; rest >= 0x80; rest >>>= 7) {
            put(rest | 0x80);
        }
        return put(rest);
    }

    /** Text after its length, for a value. */
    @CanIgnoreReturnValue
    Bytes putSized(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return putCount(bytes.length).put(bytes);
    }

    /** Text for a key, with each zero byte escaped so that {@link #endText} sorts before any text that goes on. */
    @CanIgnoreReturnValue
    Bytes putEscaped(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        if (text.indexOf('\0') < 0) {
            return put(bytes);
        }
        for (byte each : bytes) {
            put(each);
            if (each == 0) {
                put(0xFF);
            }
        }
        return this;
    }

    @CanIgnoreReturnValue
    Bytes endText() {
        return put(0).put(1);
    }

    int length() {
        return length;
    }

    /** Goes back to an earlier length, so that what follows can be written again. */
    @CanIgnoreReturnValue
    Bytes cutTo(int earlier) {
        length = earlier;
        return this;
    }

    byte[] toArray() {
        return Arrays.copyOf(buffer, length);
    }

    static int readCount(ByteBuffer from) {
        int count = 0;
        for (int shift = 0; ; shift += 7) {
            byte each = from.get();
            count |= (each & 0x7F) << shift;
            if (each >= 0) {
                return count;
            }
        }
    }

    static String readSized(ByteBuffer from) {
        int size = readCount(from);
        String text = new String(from.array(), from.arrayOffset() + from.position(), size, UTF_8);
        from.position(from.position() + size);
        return text;
    }

    /** Passes over a text, and returns where its bytes start. */
    @CanIgnoreReturnValue
    static int skipSized(ByteBuffer from) {
        int size = readCount(from);
        int start = from.position();
        from.position(start + size);
        return start;
    }

    /** The first key after all that start with a prefix. */
    static byte[] afterAll(byte[] prefix) {
        int last = prefix.length - 1;
        while (prefix[last] == (byte) 0xFF) {
            last--;
        }
        byte[] next = Arrays.copyOf(prefix, last + 1);
        next[last]++;
        return next;
    }

    /** The first key after this one. */
    static byte[] justAfter(byte[] key) {
        return Arrays.copyOf(key, key.length + 1);
    }

    private byte[] room(int more) {
        if (length + more > buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.max(buffer.length * 2, length + more));
        }
        return buffer;
    }
}
