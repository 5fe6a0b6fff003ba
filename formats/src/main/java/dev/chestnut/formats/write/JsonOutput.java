package dev.chestnut.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON array or JSON Lines, either with a line for each row. Numbers keep all their digits. */
public final class JsonOutput implements Output {
    private final JsonGenerator json;
    private final List<String> names;
    private final boolean lines;
    private boolean empty = true;

    public JsonOutput(OutputStream out, List<String> names, boolean lines) throws IOException {
        this.json = Json.MAPPER.getFactory().createGenerator(new OutputStreamWriter(out, UTF_8));
        this.names = names;
        this.lines = lines;
        json.setRootValueSeparator(null);
    }

    @Override
    public void write(List<? extends @Nullable Object> cells) throws IOException {
        if (!lines) {
            json.writeRaw(empty ? "[\n" : ",\n");
        }
        empty = false;
        json.writeStartObject();
        for (int i = 0; i < names.size(); i++) {
            json.writeFieldName(names.get(i));
            Object cell = cells.get(i);
            if (cell == null) {
                json.writeNull();
            } else if (cell instanceof Number) {
                json.writeNumber(Values.text(cell));
            } else if (cell instanceof Boolean flag) {
                json.writeBoolean(flag);
            } else {
                json.writeString(Values.text(cell));
            }
        }
        json.writeEndObject();
        if (lines) {
            json.writeRaw('\n');
        }
    }

    @Override
    public void finish() throws IOException {
        if (!lines) {
            json.writeRaw(empty ? "[]\n" : "\n]\n");
        }
        json.flush();
    }
}
