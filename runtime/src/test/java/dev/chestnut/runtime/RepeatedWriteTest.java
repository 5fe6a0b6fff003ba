package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WriteReport;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.catalog.ExpiringEntries;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each write adds its rows, unless its idempotency key shows it to be a retry. */
public class RepeatedWriteTest extends EngineTest {
    private static final String NOTES = "{ notes { text } }";

    @BeforeEach
    void declare() {
        putSchema("notes", "{'fields': [{'name': 'text'}]}");
        putSchema("parts", "{'fields': [{'name': 'id', 'primary_key': true}, {'name': 'name'}, {'name': 'bay'}]}");
    }

    @Test
    void equalWrites_eachAddTheirRows_inOrderAmongFiles() {
        chestnut.write(SCOPE, note("b"));
        load("notes.csv", "text\nfile");
        chestnut.write(SCOPE, note("b").withIdempotencyKey("one"));
        restart();
        chestnut.write(SCOPE, note("a"));
        chestnut.write(SCOPE, note("b"));

        assertThat(column(NOTES)).containsExactly("b", "file", "b", "a", "b");
        assertThat(column("{ notes { _id } }")).doesNotHaveDuplicates();
        assertThat(ports.catalog().keys("load/"))
                .as("only the file is remembered")
                .hasSize(1);
    }

    @Test
    void aRetry_isReportedAsBefore_andAddsNothing() {
        WriteRequest request = WriteRequest.of(
                        "notes", List.of(Map.of("text", "a"), Map.of("txt", "b")), "", true, true)
                .withIdempotencyKey("one");

        WriteReport first = chestnut.write(SCOPE, request);
        restart();

        assertThat(chestnut.write(SCOPE, request)).isEqualTo(first);
        assertThat(first.rejected()).hasSize(1);
        assertThat(column(NOTES)).containsExactly("a");
    }

    @Test
    void attemptsAtTheSameMoment_storeTheRowsOnce() throws Exception {
        WriteRequest request = note("a").withIdempotencyKey("one");
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            for (Future<WriteReport> attempt : Stream.generate(
                            () -> threads.submit(() -> chestnut.write(SCOPE, request)))
                    .limit(4)
                    .toList()) {
                assertThat(attempt.get().stored()).isEqualTo(1);
            }
        }

        assertThat(column(NOTES)).containsExactly("a");
    }

    @Test
    void aLateRetry_undoesNoWriteDeleteOrReplacement() {
        WriteRequest whole = WriteRequest.of("parts", List.of(Map.of("id", "p", "name", "old")))
                .withIdempotencyKey("whole");
        WriteRequest update = WriteRequest.of("parts", List.of(Map.of("id", "p", "bay", "old")))
                .asUpdate()
                .withIdempotencyKey("update");
        Runnable both = () -> Stream.of(whole, update).forEach(request -> chestnut.write(SCOPE, request));
        both.run();

        write("parts", List.of(Map.of("id", "p", "name", "new", "bay", "new")));
        both.run();
        assertThat(rows("{ parts { name bay } }")).containsExactly(Map.of("name", "new", "bay", "new"));

        chestnut.delete(SCOPE, "parts", Map.of());
        both.run();
        assertThat(column("{ parts { id } }")).isEmpty();

        load("parts.csv", "id,name,bay\nq,file,file", LoadOptions.builder().replace(true));
        both.run();
        assertThat(column("{ parts { id } }")).containsExactly("q");
    }

    @Test
    void aKey_belongsToOneWriteOfOneTable() {
        chestnut.write(SCOPE, note("a").withIdempotencyKey("one"));

        assertThatExceptionOfType(ChestnutException.class)
                .isThrownBy(() -> chestnut.write(SCOPE, note("b").withIdempotencyKey("one")))
                .withMessageContaining("other rows")
                .returns(ErrorCode.INVALID_REQUEST, ChestnutException::code);
        chestnut.write(Scope.of("other"), note("b").withIdempotencyKey("one"));

        assertThat(column(NOTES)).containsExactly("a");
        assertThat(rows(Scope.of("other"), NOTES)).containsExactly(Map.of("text", "b"));
    }

    @Test
    void aWriteThatWasRefused_leavesItsKeyUnused() {
        assertThatExceptionOfType(ChestnutException.class)
                .isThrownBy(() -> chestnut.write(
                        SCOPE,
                        WriteRequest.of("notes", List.of(Map.of("txt", "a"))).withIdempotencyKey("one")));

        chestnut.write(SCOPE, note("a").withIdempotencyKey("one"));

        assertThat(column(NOTES)).containsExactly("a");
    }

    @Test
    void receipts_lastADay_andAreThenRemoved() {
        Instant lateEvening = Instant.parse("2031-03-31T23:59:59Z");

        assertThat(entriesAt(lateEvening.plusSeconds(2)).putAbsent("a", "first"))
                .isEqualTo("first");
        assertThat(entriesAt(lateEvening).putAbsent("a", "from a slower clock")).isEqualTo("first");
        assertThat(entriesAt(lateEvening).putAbsent("b", "first")).isEqualTo("first");
        assertThat(entriesAt(lateEvening.plus(Duration.ofDays(1))).get("b")).isEqualTo("first");
        assertThat(entriesAt(lateEvening.plus(Duration.ofDays(5))).putAbsent("a", "second"))
                .isEqualTo("second");

        assertThat(ports.catalog().keys("test/")).hasSize(2).allMatch(key -> key.contains("2031-04-05"));
    }

    private ExpiringEntries entriesAt(Instant now) {
        return new ExpiringEntries(ports.catalog(), "test", () -> now);
    }

    private static WriteRequest note(String text) {
        return WriteRequest.of("notes", List.of(Map.of("text", text)));
    }
}
