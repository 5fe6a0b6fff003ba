package dev.chestnut.local.lucene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.LockObtainFailedException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the indexes do on disk, which the contracts can't see. */
class LuceneFoldersTest {
    private static final TableId TABLE = table(1);

    @TempDir
    Path parent;

    private Path root() {
        return parent.resolve("index");
    }

    private LuceneSpellingIndex writer() {
        return new LuceneSpellingIndex(root(), true);
    }

    private LuceneSpellingIndex reader() {
        return new LuceneSpellingIndex(root(), false);
    }

    private static TableId table(long uid) {
        return new TableId("../../tenant", "/geo\0:*", "..\\CON", uid);
    }

    private static List<IndexValue> lots(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(i -> new IndexValue("../name", List.of("lot " + i)))
                .toList();
    }

    private static void add(SpellingIndex index, TableId table, List<IndexValue> values) {
        index.add(
                table,
                values.stream()
                        .map(value ->
                                new SpellingIndex.Entry(value, Splitter.on(' ').splitToList(value.text())))
                        .toList());
    }

    private static void store(SpellingIndex index, List<IndexValue> values) {
        add(index, TABLE, values);
        index.flush(TABLE);
    }

    private static List<IndexValue> search(SpellingIndex index, TableId table) {
        return index.candidates(table, Set.of("../name"), List.of("lot"), 1000);
    }

    private static List<IndexValue> searchLatest(LuceneSpellingIndex reader) {
        reader.catchUp();
        return search(reader, TABLE);
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(parent)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    private long bytesOnDisk() throws IOException {
        return files().stream().mapToLong(file -> file.toFile().length()).sum();
    }

    @Test
    void aTableThatWasNeverWrittenLeavesNothingOnDisk() {
        try (LuceneSpellingIndex writer = writer();
                LuceneSpellingIndex reader = reader()) {
            store(writer, List.of());
            writer.remove(TABLE, lots(0, 1));
            writer.flush(TABLE);
            writer.drop(TABLE);

            assertThat(writer.missing(TABLE, lots(0, 1))).hasSize(1);
            assertThat(search(reader, TABLE)).isEmpty();
        }
        assertThat(parent).isEmptyDirectory();
    }

    @Test
    void noNameReachesAPath() throws IOException {
        try (LuceneSpellingIndex spelling = writer();
                LuceneVectorIndex vectors = new LuceneVectorIndex(root(), true)) {
            store(spelling, lots(0, 1));
            vectors.add(
                    new VectorSpace(TABLE, 2, "../../model", null),
                    List.of(new VectorIndex.Entry(lots(0, 1).getFirst(), new float[] {1, 0})));
        }

        assertThat(files()).extracting(Path::getParent).containsOnly(root().resolve("1"), root().resolve("1-2"));
    }

    @Test
    void aReaderFollowsCommitsDropsAndRefills() {
        try (LuceneSpellingIndex reader = reader();
                LuceneSpellingIndex writer = writer()) {
            assertThat(search(reader, TABLE)).isEmpty();
            store(writer, lots(0, 2));
            assertThat(search(reader, TABLE)).as("before it catches up").isEmpty();
            assertThat(searchLatest(reader)).isEqualTo(lots(0, 2));

            // The refilled folder's commit has the same name as the one that the reader holds.
            writer.drop(TABLE);
            store(writer, lots(5, 7));
            assertThat(searchLatest(reader)).isEqualTo(lots(5, 7));

            writer.remove(TABLE, lots(5, 6));
            store(writer, lots(7, 8));
            assertThat(searchLatest(reader)).containsExactlyInAnyOrderElementsOf(lots(6, 8));

            writer.drop(TABLE);
            assertThat(searchLatest(reader)).isEmpty();
        }
        assertThat(root()).isEmptyDirectory();
    }

    @Test
    void aReaderNeverFallsBehindAWriterThatKeepsCommitting() {
        AtomicInteger flushed = new AtomicInteger();
        try (LuceneSpellingIndex reader = reader();
                LuceneSpellingIndex writer = writer()) {
            CompletableFuture<Void> writing = CompletableFuture.runAsync(() -> {
                for (int i = 0; i < 25; i++) {
                    store(writer, lots(i, i + 1));
                    flushed.incrementAndGet();
                }
            });
            while (!writing.isDone()) {
                int atLeast = flushed.get();
                assertThat(searchLatest(reader)).containsAll(lots(0, atLeast));
            }
            writing.join();
            assertThat(searchLatest(reader)).hasSize(25);
        }
    }

    @Test
    void aReaderCannotWriteAndNeitherCanASecondWriter() {
        try (LuceneSpellingIndex writer = writer();
                LuceneSpellingIndex second = writer();
                LuceneSpellingIndex reader = reader()) {
            store(writer, lots(0, 1));

            assertThatExceptionOfType(ChestnutException.class)
                    .isThrownBy(() -> reader.drop(TABLE))
                    .returns(ErrorCode.FORBIDDEN, ChestnutException::code);
            assertThatExceptionOfType(ChestnutException.class)
                    .isThrownBy(() -> store(second, lots(1, 2)))
                    .withMessageEndingWith("is being written by another process.");
        }
    }

    @Test
    void removedValuesGiveTheirSpaceBackByTheFlush() throws IOException {
        try (LuceneSpellingIndex writer = writer()) {
            store(writer, lots(0, 5000));
            assertThat(writer.count(TABLE)).isEqualTo(5000);
            long full = bytesOnDisk();

            writer.remove(TABLE, lots(500, 5000));
            writer.flush(TABLE);

            assertThat(bytesOnDisk()).isLessThan(full / 5);
            assertThat(search(writer, TABLE)).containsExactlyInAnyOrderElementsOf(lots(0, 500));
        }
    }

    @Test
    void onlyAFewOfManyTablesKeepAWriterAndNoneLosesAValue() throws IOException {
        List<TableId> tables = IntStream.range(0, 2 * OpenWriters.MAX_OPEN)
                .mapToObj(LuceneFoldersTest::table)
                .toList();
        try (LuceneSpellingIndex writer = writer()) {
            tables.forEach(table -> add(writer, table, lots(0, 3)));

            int open = 0;
            for (TableId table : tables) {
                open += hasWriter(root().resolve(Long.toString(table.uid()))) ? 1 : 0;
            }
            assertThat(open).isEqualTo(OpenWriters.MAX_OPEN);
            assertThat(tables).allSatisfy(table -> {
                assertThat(writer.missing(table, lots(0, 4))).isEqualTo(lots(3, 4));
                writer.flush(table);
                assertThat(search(writer, table)).isEqualTo(lots(0, 3));
            });
        }
    }

    private static boolean hasWriter(Path folder) throws IOException {
        try (Directory directory = FSDirectory.open(folder)) {
            directory.obtainLock(IndexWriter.WRITE_LOCK_NAME).close();
            return false;
        } catch (LockObtainFailedException held) {
            return true;
        }
    }

    @Test
    void valuesThatWereFoundMissingAreStoredOnceHoweverOftenTheyAreAdded() {
        try (LuceneSpellingIndex writer = writer()) {
            store(writer, lots(0, 5));
            assertThat(writer.missing(TABLE, lots(0, 10))).isEqualTo(lots(5, 10));

            add(writer, TABLE, lots(0, 10));
            store(writer, lots(0, 10));
            store(writer, lots(0, 10));

            assertThat(search(writer, TABLE)).containsExactlyInAnyOrderElementsOf(lots(0, 10));
        }
    }

    @Test
    void valuesThatOutgrowTheBufferAreStillStoredOnce() {
        try (LuceneSpellingIndex writer = new LuceneSpellingIndex(root(), true, 200_000)) {
            for (int from = 0; from < 30_000; from += 1000) {
                add(writer, TABLE, lots(from / 2, from / 2 + 1000));
            }
            writer.flush(TABLE);

            assertThat(writer.count(TABLE)).isEqualTo(15_500);
        }
    }

    @Test
    void aSegmentThatFailsOnItsOwnThreadFailsTheNextFlush() throws IOException {
        try (LuceneSpellingIndex writer = new LuceneSpellingIndex(root(), true, 200_000)) {
            store(writer, lots(0, 10));
            Path lock = files().stream()
                    .filter(path -> path.endsWith("write.lock"))
                    .findFirst()
                    .orElseThrow();
            // Lucene makes no file without its lock.
            Files.delete(lock);
            add(writer, TABLE, lots(10, 10_000));

            assertThatThrownBy(() -> writer.flush(TABLE)).isInstanceOf(ChestnutException.class);
            assertThat(writer.missing(TABLE, lots(0, 10_000))).isEqualTo(lots(10, 10_000));
        }
    }

    @Test
    void runningOutOfMemoryHalfwayThroughAValueFailsTheNextFlush() {
        List<String> tooMany = Lists.transform(List.of("lot"), term -> {
            throw new OutOfMemoryError("Java heap space");
        });
        try (LuceneSpellingIndex writer = writer()) {
            add(writer, TABLE, lots(0, 10));
            List<SpellingIndex.Entry> entry =
                    List.of(new SpellingIndex.Entry(lots(10, 11).getFirst(), tooMany));

            assertThatThrownBy(() -> writer.add(TABLE, entry)).hasMessageContaining("heap space");
            assertThatThrownBy(() -> writer.flush(TABLE)).hasMessageContaining("heap space");
            store(writer, lots(0, 11));
            assertThat(search(writer, TABLE)).containsExactlyInAnyOrderElementsOf(lots(0, 11));
        }
    }

    @ParameterizedTest
    @CsvSource({"segments_,lost", "segments_,cut", "segments_,zeroed", ".cfs,lost", ".cfs,cut", ".cfs,zeroed"})
    void aDamagedIndexSaysSoAndCanBeDroppedAndRefilled(String name, String harm) throws IOException {
        try (LuceneSpellingIndex writer = writer()) {
            store(writer, lots(0, 100));
        }
        Path file = files().stream()
                .filter(path -> path.getFileName().toString().contains(name))
                .findFirst()
                .orElseThrow();
        byte[] bytes = Files.readAllBytes(file);
        switch (harm) {
            case "lost" -> Files.delete(file);
            case "cut" -> Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
            default -> Files.write(file, new byte[bytes.length]);
        }

        try (LuceneSpellingIndex writer = writer();
                LuceneSpellingIndex reader = reader()) {
            for (Runnable use : List.<Runnable>of(() -> search(reader, TABLE), () -> store(writer, lots(0, 1)))) {
                assertThatExceptionOfType(ChestnutException.class)
                        .isThrownBy(use::run)
                        .withMessageStartingWith("The search index in " + file.getParent() + " is damaged.")
                        .withMessageNotContaining("\n");
            }
            writer.drop(TABLE);
            store(writer, lots(0, 1));
            assertThat(search(reader, TABLE)).isEqualTo(lots(0, 1));
        }
    }
}
