package dev.chestnut.formats.load;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Option;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.write.ExistingRows;
import dev.chestnut.formats.read.DataFile;
import dev.chestnut.formats.read.FileRows;
import dev.chestnut.formats.read.Padding;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.read.ReadMessages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Keeps a text that earlier loads read as null from erasing the same text where the table holds it as a value, which
 * its export then has too.
 */
final class StoredNulls {
    private StoredNulls() {}

    /** The file, read without each earlier null text that it has in no field more often than the table does. */
    static DataFile spare(DataFile file, List<String> given, Fields fields, ExistingRows stored, Remarks remarks) {
        List<String> lasting = file.options().nulls().stream()
                .filter(text -> !given.contains(text))
                .toList();
        if (lasting.isEmpty()) {
            return file;
        }
        Map<String, Multiset<String>> inFile = countInFile(file.withNulls(given), lasting, fields);
        Map<String, Multiset<String>> inTable = countInTable(stored, inFile);
        List<String> nulls = new ArrayList<>(file.options().nulls());
        for (String text : lasting) {
            Multiset<String> held = inTable.get(text);
            if (held == null) {
                continue;
            }
            String fact = file.name() + ": the table holds " + ReadMessages.quote(text) + " as a value of "
                    + ReadMessages.quoteSome(held.elementSet());
            if (Multisets.containsOccurrences(held, inFile.getOrDefault(text, held))) {
                nulls.remove(text);
                remarks.warn(fact + ", so it is read as text. " + Option.NULLS.with(text)
                        + " reads it as null, as earlier loads did.");
            } else {
                remarks.warn(fact + ", but it is read as null, as in earlier loads. " + Option.FORGET
                        + " reads it as text.");
            }
        }
        return nulls.equals(file.options().nulls()) ? file : file.withNulls(nulls);
    }

    /** For each of the texts that the file has, the known fields of its cells. */
    private static Map<String, Multiset<String>> countInFile(DataFile file, List<String> texts, Fields fields) {
        Map<Integer, Multiset<String>> byColumn = new HashMap<>();
        Map<String, Multiset<String>> counts = new HashMap<>();
        try (FileRows reader = file.rows()) {
            for (RawRow row; (row = reader.next()) != null; ) {
                for (int column = 0; column < row.cells().length; column++) {
                    String cell = row.cell(column);
                    if (cell != null && texts.contains(Padding.strip(cell))) {
                        byColumn.computeIfAbsent(column, unseen -> HashMultiset.create())
                                .add(Padding.strip(cell));
                    }
                }
            }
            for (Fields.Match match : fields.match(reader.headings(), column -> true, Survey.headingsOf(file))) {
                byColumn.getOrDefault(match.column(), HashMultiset.create())
                        .forEach(text -> counts.computeIfAbsent(text, unseen -> HashMultiset.create())
                                .add(match.field()));
            }
        }
        return counts;
    }

    /** The same for the stored rows, in the text fields where the file has each text. */
    private static Map<String, Multiset<String>> countInTable(
            ExistingRows stored, Map<String, Multiset<String>> inFile) {
        List<Column> columns = stored.table().columns().stream()
                .filter(column -> column.type() == FieldType.STRING)
                .filter(column -> inFile.values().stream().anyMatch(fields -> fields.contains(column.name())))
                .toList();
        Map<String, Multiset<String>> counts = new HashMap<>();
        if (columns.isEmpty()) {
            return counts;
        }
        try (Stream<Row> rows = stored.scan(null)) {
            rows.forEach(row -> columns.forEach(column -> {
                String cell = row.cells().get(column.storage());
                if (cell != null && inFile.containsKey(Padding.strip(cell))) {
                    counts.computeIfAbsent(Padding.strip(cell), unseen -> HashMultiset.create())
                            .add(column.name());
                }
            }));
        }
        return counts;
    }
}
