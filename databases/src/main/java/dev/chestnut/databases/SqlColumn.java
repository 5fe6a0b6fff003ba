package dev.chestnut.databases;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.base.CharMatcher;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Option;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.read.CellText;
import dev.chestnut.formats.read.ReadMessages;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a column of a query's result is as a field, and how its cells are read.
 *
 * @param type null if the database's type leaves it open
 * @param fits whether a cell is of the type. SQLite lets any column hold anything, and MySQL lets a flag be any number
 */
record SqlColumn(@Nullable FieldType type, Reader reader, Predicate<Object> fits) {
    private static final Pattern FLAG = Pattern.compile("[01tf]|(?i)true|false");
    private static final Pattern TIMESTAMP = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d) (\\d\\d:[\\d:.]++)(?:\\+00)?");

    interface Reader {
        /** Null, a number, a flag or text. */
        @Nullable
        Object read(ResultSet row, int column) throws SQLException;
    }

    SqlColumn(@Nullable FieldType type, Reader reader) {
        this(
                type,
                reader,
                cell -> type != FieldType.BOOLEAN
                        || FLAG.matcher(cell.toString()).matches());
    }

    static SqlColumn of(Dialect dialect, ResultSetMetaData columns, int column) throws SQLException {
        String name = Objects.toString(columns.getColumnTypeName(column), "").toLowerCase(Locale.ROOT);
        if (dialect == Dialect.SQLITE) {
            FieldType type = sqliteType(name);
            Reader reader = (row, place) -> sqliteCell(row.getObject(place), type);
            return type == FieldType.INTEGER || type == FieldType.FLOAT
                    ? new SqlColumn(type, reader, BigDecimal.class::isInstance)
                    : new SqlColumn(type, reader);
        }
        boolean isMySql = dialect == Dialect.MYSQL;
        if (isMySql && name.equals("bit")) {
            return new SqlColumn(
                    columns.getPrecision(column) == 1 ? FieldType.BOOLEAN : FieldType.INTEGER, (row, place) -> {
                        byte[] bits = row.getBytes(place);
                        return bits == null ? null : new BigInteger(1, bits).toString();
                    });
        }
        if (isMySql && (name.equals("datetime") || name.equals("timestamp"))) {
            return mySqlTimestamp(name.equals("timestamp"));
        }
        if (isMySql && name.equals("date")) {
            return new SqlColumn(FieldType.DATE, SqlColumn::mySqlDay);
        }
        return switch (name) {
            case "bool", "boolean" -> text(FieldType.BOOLEAN, cell -> isMySql ? cell : cell.equals("t"));
            case "uuid" -> text(FieldType.UUID, cell -> cell);
            // Its text depends on the server's locale, and is read as a person's would be.
            case "money" -> text(null, cell -> cell);
            case "timetz" -> text(FieldType.STRING, cell -> cell);
            case "bpchar" -> text(FieldType.STRING, CharMatcher.is(' ')::trimTrailingFrom);
            default -> standard(columns, column, name.equals("timestamptz"));
        };
    }

    /** Values are taken as the server spells them, since a driver's own objects would apply this machine's time zone. */
    private static SqlColumn standard(ResultSetMetaData columns, int column, boolean inUtc) throws SQLException {
        return switch (columns.getColumnType(column)) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> text(FieldType.INTEGER, cell -> cell);
            case Types.NUMERIC, Types.DECIMAL ->
                text(
                        columns.getScale(column) == 0 && columns.getPrecision(column) > 0
                                ? FieldType.INTEGER
                                : FieldType.FLOAT,
                        SqlColumn::number);
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> text(FieldType.FLOAT, SqlColumn::number);
            case Types.DATE -> text(FieldType.DATE, cell -> cell);
            case Types.TIME -> text(FieldType.TIME, cell -> cell);
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
                text(FieldType.TIMESTAMP, cell -> TIMESTAMP.matcher(cell).replaceFirst(inUtc ? "$1T$2Z" : "$1T$2"));
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                new SqlColumn(FieldType.STRING, (row, place) -> {
                    byte[] bytes = row.getBytes(place);
                    return bytes == null ? null : CellText.of(bytes);
                });
            case Types.ARRAY ->
                new SqlColumn(FieldType.STRING, (row, place) -> {
                    java.sql.Array list = row.getArray(place);
                    return list == null ? null : json(list).toString();
                });
            default -> text(FieldType.STRING, cell -> cell);
        };
    }

    /** Even as text, the driver would move a time that this machine's zone skips. A calendar in UTC skips none. */
    private static SqlColumn mySqlTimestamp(boolean inUtc) {
        GregorianCalendar utc = GregorianCalendar.from(Instant.EPOCH.atZone(ZoneOffset.UTC));
        return new SqlColumn(FieldType.TIMESTAMP, (row, place) -> {
            java.sql.Timestamp time = mySqlDay(row, place) == null ? null : row.getTimestamp(place, utc);
            return time == null
                    ? null
                    : CellText.of(inUtc ? time.toInstant() : LocalDateTime.ofInstant(time.toInstant(), ZoneOffset.UTC));
        });
    }

    private static ArrayNode json(java.sql.Array list) throws SQLException {
        ArrayNode json = Json.MAPPER.createArrayNode();
        try (ResultSet elements = list.getResultSet()) {
            SqlColumn element = of(Dialect.POSTGRESQL, elements.getMetaData(), 2);
            boolean nested = elements.getMetaData().getColumnType(2) == Types.ARRAY;
            while (elements.next()) {
                Object cell = element.reader().read(elements, 2);
                boolean isNumber = element.type() == FieldType.INTEGER || element.type() == FieldType.FLOAT;
                if (cell instanceof String text
                        && (nested || (isNumber && Values.parse(FieldType.FLOAT, text) != null))) {
                    json.addRawValue(new RawValue(text));
                } else {
                    json.addPOJO(cell);
                }
            }
        }
        return json;
    }

    private static SqlColumn text(@Nullable FieldType type, Function<String, @Nullable Object> meaning) {
        return new SqlColumn(type, (row, place) -> {
            String cell = row.getString(place);
            return cell == null ? null : meaning.apply(cell);
        });
    }

    private static @Nullable String number(String cell) {
        return cell.equals("NaN")
                ? null
                : cell.contains("E") ? new BigDecimal(cell).stripTrailingZeros().toPlainString() : cell;
    }

    /** Null for a date of zeros, which says that there is none. The driver would take day 0 for the day before day 1. */
    private static @Nullable String mySqlDay(ResultSet row, int place) throws SQLException {
        try {
            String cell = row.getString(place);
            return cell == null || cell.startsWith("0000-00-00")
                    ? null
                    : LocalDate.parse(cell.replaceFirst("[ T].*", "")).toString();
        } catch (SQLDataException | DateTimeException noSuchDay) {
            throw new SQLException(
                    ReadMessages.quote(row.getMetaData().getColumnLabel(place))
                            + " holds a day that no calendar has, such as day 0. Cast it to CHAR in " + Option.QUERY,
                    noSuchDay);
        }
    }

    /** By SQLite's own rules, and then by the names that programs give to the types that it lacks. */
    private static @Nullable FieldType sqliteType(String name) {
        if (name.contains("int")) {
            return FieldType.INTEGER;
        }
        if (name.matches(".*(char|clob|text|json|string).*")) {
            return FieldType.STRING;
        }
        return switch (name) {
            case "real", "float", "double", "double precision", "decimal" -> FieldType.FLOAT;
            case "bool", "boolean" -> FieldType.BOOLEAN;
            case "date" -> FieldType.DATE;
            case "datetime", "timestamp" -> FieldType.TIMESTAMP;
            case "time" -> FieldType.TIME;
            default -> null;
        };
    }

    /** Any column may hold any value. SQLite's own import of CSV stores an empty cell as an empty text. */
    private static @Nullable Object sqliteCell(@Nullable Object value, @Nullable FieldType type) {
        if (value == null || (type != FieldType.STRING && value.equals(""))) {
            return null;
        }
        String text = CellText.of(value);
        return text != null && value instanceof Number && !text.endsWith("Infinity") ? new BigDecimal(text) : text;
    }
}
