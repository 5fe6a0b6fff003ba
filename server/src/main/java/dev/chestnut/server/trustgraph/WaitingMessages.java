package dev.chestnut.server.trustgraph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.server.http.Spool;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Messages of an import that can't be stored yet, kept off the heap. */
final class WaitingMessages implements AutoCloseable {
    private final Spool spool = new Spool();
    private final int count;

    WaitingMessages(List<String> messages) throws IOException {
        this.count = messages.size();
        DataOutputStream out = new DataOutputStream(spool);
        for (String message : messages) {
            byte[] bytes = message.getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        }
    }

    List<String> read() throws IOException {
        DataInputStream in = new DataInputStream(spool.read());
        List<String> messages = new ArrayList<>(count);
        while (messages.size() < count) {
            messages.add(new String(in.readNBytes(in.readInt()), UTF_8));
        }
        return messages;
    }

    @Override
    public void close() {
        spool.close();
    }
}
