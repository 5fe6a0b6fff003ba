package dev.chestnut.databases;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Writes a query's result as {@link dev.chestnut.formats.read.TypedRows}. */
final class RowDump {
    private RowDump() {}

    /**
     * Writes the rows, and returns the line that goes before them. That comes last, because a column's type is declared
     * only if all its values were of it.
     */
    static byte[] write(ResultSet rows, Dialect dialect, List<String> key, OutputStream out)
            throws SQLException, IOException {
        ResultSetMetaData described = rows.getMetaData();
        List<SqlColumn> columns = new ArrayList<>();
        List<ObjectNode> declared = new ArrayList<>();
        for (int place = 1; place <= described.getColumnCount(); place++) {
            columns.add(SqlColumn.of(dialect, described, place));
            FieldType type = columns.getLast().type();
            declared.add(Json.MAPPER
                    .createObjectNode()
                    .put("name", described.getColumnLabel(place))
                    .put("type", type == null ? null : type.id()));
        }
        JsonGenerator json = Json.MAPPER.createGenerator(new OutputStreamWriter(out, UTF_8));
        json.setRootValueSeparator(new SerializedString("\n"));
        while (rows.next()) {
            json.writeStartArray();
            for (int place = 1; place <= columns.size(); place++) {
                SqlColumn column = columns.get(place - 1);
                Object cell = column.reader().read(rows, place);
                if (cell != null && !column.fits().test(cell)) {
                    declared.get(place - 1).putNull("type");
                }
                switch (cell) {
                    case null -> json.writeNull();
                    case Boolean flag -> json.writeBoolean(flag);
                    case BigDecimal number -> json.writeNumber(number.toPlainString());
                    case Object text -> json.writeString(text.toString());
                }
            }
            json.writeEndArray();
        }
        json.flush();
        ObjectNode header = Json.MAPPER.createObjectNode();
        header.putArray("@columns").addAll(declared);
        key.forEach(header.putArray("@key")::add);
        return (header + "\n").getBytes(UTF_8);
    }
}
