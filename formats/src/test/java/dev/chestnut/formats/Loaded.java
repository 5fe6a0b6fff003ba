package dev.chestnut.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Field;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.Schema;
import dev.chestnut.core.catalog.LoadChoices;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.write.ExistingRows;
import dev.chestnut.core.write.LoadTarget;
import dev.chestnut.core.write.TableWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** What a load of one file hands to an empty collection. Each cell is its typed value's text, or null. */
public record Loaded(LoadReport report, List<List<String>> rows, String digest) {

    public static Loaded of(String name, String text) {
        return of(name, text, ReadOptions.builder());
    }

    public static Loaded of(String name, String text, ReadOptions.Builder reading) {
        return of(name, text.getBytes(UTF_8), reading);
    }

    public static Loaded of(String name, byte[] bytes) {
        return of(name, bytes, ReadOptions.builder());
    }

    public static Loaded of(String name, byte[] bytes, ReadOptions.Builder reading) {
        return of(name, bytes, LoadOptions.builder().reading(reading.build()));
    }

    public static Loaded of(String name, String text, LoadOptions.Builder options) {
        return of(name, text.getBytes(UTF_8), options);
    }

    public static Loaded of(String name, byte[] bytes, LoadOptions.Builder options) {
        return of(Input.of(name, new ByteArrayInputStream(bytes)), options);
    }

    public static Loaded of(Input input, LoadOptions.Builder options) {
        Recorder recorder = new Recorder();
        List<Input> inputs = List.of(input);
        return new Loaded(
                Loader.load(recorder, inputs, options.build(), Progress.NONE), recorder.rows, recorder.digest);
    }

    public static ChestnutException refusal(String name, String text) {
        return refusal(name, text.getBytes(UTF_8));
    }

    public static ChestnutException refusal(String name, byte[] bytes) {
        return assertThrows(ChestnutException.class, () -> of(name, bytes));
    }

    public static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    /** An archive of these names, each followed by its text or bytes. */
    public static byte[] zip(Object... files) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(packed)) {
            for (int i = 0; i < files.length; i += 2) {
                out.putNextEntry(new ZipEntry((String) files[i]));
                out.write(files[i + 1] instanceof String text ? text.getBytes(UTF_8) : (byte[]) files[i + 1]);
            }
        }
        return packed.toByteArray();
    }

    public static List<String> row(String... cells) {
        return Arrays.asList(cells);
    }

    public List<String> names() {
        return report.schema().fields().stream().map(Field::name).toList();
    }

    public List<String> types() {
        return report.schema().fields().stream().map(field -> field.type().id()).toList();
    }

    public List<String> fuzzyIndexes() {
        return report.schema().indexes().stream()
                .filter(IndexDefinition::fuzzy)
                .map(IndexDefinition::name)
                .toList();
    }

    public List<String> column(int place) {
        return rows.stream().map(row -> row.get(place)).toList();
    }

    public String warnings() {
        return String.join("\n", report.warnings());
    }

    private static final class Recorder implements LoadTarget, TableWriter {
        private final List<List<String>> rows = new ArrayList<>();
        private Schema schema;
        private String digest;
        private List<Field> fields;

        @Override
        public Optional<Existing> existing(String name) {
            return Optional.empty();
        }

        @Override
        public List<ExistingRows> tables() {
            return List.of();
        }

        @Override
        public List<String> check(Schema planned, boolean replace) {
            return List.of();
        }

        @Override
        public void lockForReplacement(String name) {}

        @Override
        public TableWriter open(Schema planned, boolean replace) {
            schema = planned;
            return this;
        }

        @Override
        public void begin(List<String> names, String digest, String source) {
            this.digest = digest;
            fields =
                    names.stream().map(name -> schema.field(name).orElseThrow()).toList();
        }

        @Override
        public void add(String[] cells) {
            List<String> row = new ArrayList<>();
            for (int i = 0; i < cells.length; i++) {
                row.add(
                        cells[i] == null
                                ? null
                                : Values.text(Values.parse(fields.get(i).type(), cells[i])));
            }
            rows.add(row);
        }

        @Override
        public void update(String[] cells, IntPredicate given) {
            add(cells);
        }

        @Override
        public void remember(String name, LoadChoices choices) {}

        @Override
        public void skip() {}

        @Override
        public Outcome finish(boolean waitForVectors, Progress progress, Runnable stored) {
            stored.run();
            return new Outcome(0, rows.size(), 0, 0, List.of());
        }

        @Override
        public void close() {}
    }
}
