package dev.chestnut.bench.questions;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** The right answers, from SQLite. It reads the files itself, and keeps their headings as column names. It trims cells, as a load does. */
final class SqliteAnswers implements AutoCloseable {
    private final Connection sqlite;

    SqliteAnswers() throws SQLException {
        sqlite = DriverManager.getConnection("jdbc:sqlite::memory:");
    }

    void load(Path file) throws IOException, SQLException {
        List<List<String>> rows = file.toString().endsWith(".json") ? readJson(file) : readCsv(file);
        String table = MoreFiles.getNameWithoutExtension(file);
        List<String> headings = rows.getFirst();
        try (Statement create = sqlite.createStatement()) {
            create.execute(headings.stream()
                    .map(heading -> "[" + heading + "] NUMERIC")
                    .collect(Collectors.joining(", ", "CREATE TABLE " + table + " (", ")")));
        }
        String places = String.join(", ", Collections.nCopies(headings.size(), "nullif(?, '')"));
        try (PreparedStatement insert = sqlite.prepareStatement("INSERT INTO " + table + " VALUES (" + places + ")")) {
            for (List<String> row : rows.subList(1, rows.size())) {
                for (int i = 0; i < row.size(); i++) {
                    insert.setString(i + 1, row.get(i).strip());
                }
                insert.execute();
            }
        }
    }

    List<List<String>> rows(String sql) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (Statement statement = sqlite.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    values.add(String.valueOf(result.getObject(i)));
                }
                rows.add(values);
            }
        }
        return rows;
    }

    private static List<List<String>> readCsv(Path file) throws IOException {
        try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(file)) {
            return reader.stream().map(CsvRecord::getFields).toList();
        }
    }

    private static List<List<String>> readJson(Path file) throws IOException {
        JsonNode objects = new ObjectMapper().readTree(file.toFile());
        List<String> headings = Lists.newArrayList(objects.path(0).fieldNames());
        List<List<String>> rows = new ArrayList<>(List.of(headings));
        objects.forEach(object -> rows.add(
                Lists.transform(headings, heading -> object.path(heading).asText(""))));
        return rows;
    }

    @Override
    public void close() throws SQLException {
        sqlite.close();
    }
}
