package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.CatchUpReport;
import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.CheckReport;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.VectorSpace;
import dev.chestnut.local.LocalPorts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code check} finds what is wrong with an index, and {@code repair} rebuilds it from the rows. */
class RepairTest extends EngineTest {
    private static final String STREETS = "id,name\n1,LARCH ST\n2,BIRCH ST\n3,ELM AVE";

    @Override
    protected String model() {
        return TestModels.LETTERS;
    }

    @BeforeEach
    void loadStreets() {
        load(
                "streets.csv",
                STREETS,
                LoadOptions.builder().key(List.of("id")).indexes(List.of(new IndexDefinition(List.of("name"), true))));
    }

    @Test
    void pendingWork_isNoFault() {
        load("streets.csv", "id,name\n4,OAK RD", LoadOptions.builder().waitForVectors(false));

        assertThat(chestnut.check(TENANT, Progress.NONE).tables())
                .containsExactly(new CheckReport.CheckedTable("default", "streets", 4, List.of(), 1, Map.of()));
    }

    @Test
    void lostVector_isToldFromPendingOnes() {
        load("streets.csv", "id,name\n4,OAK RD", LoadOptions.builder().waitForVectors(false));
        loseVectorOf("BIRCH ST");

        assertFaultAndVectorsAfterRepair(4);
    }

    @Test
    void lostVector_ofAModelThatIsYetToTakeOver_isMadeAgain() {
        restartWith(TestModels.OTHER_LETTERS);
        Progress stopOnceEmbedded = (step, done, total) -> {
            if (step == Progress.Step.EMBEDDING && done == total) {
                throw new CancellationException();
            }
        };
        assertThatThrownBy(() -> chestnut.catchUp(SCOPE, CatchUpRequest.ALL, stopOnceEmbedded))
                .isInstanceOf(CancellationException.class);
        assertThat(status("streets").nextModel()).isEqualTo(TestModels.OTHER_LETTERS);
        loseVectorOf("BIRCH ST");

        assertFaultAndVectorsAfterRepair(3);
    }

    /** As when a sweep removes a value between a backup's copying the rows and its copying the vectors. */
    @Test
    void backup_thatLostAVectorWhileOthersWerePending_hasItPendingAgain() {
        load("streets.csv", "id,name\n4,OAK RD", LoadOptions.builder().waitForVectors(false));
        loseVectorOf("BIRCH ST");
        Path data = folder.resolve("data");
        Path backup = folder.resolve("backup");

        Backups.save(data, backup, notice -> {}, Progress.NONE);

        try (Chestnut saved = ChildJvm.open(backup)) {
            assertThat(saved.catchUp(SCOPE, CatchUpRequest.ALL, Progress.NONE)).isEqualTo(new CatchUpReport(0, 2));
            assertThat(saved.check(TENANT, Progress.NONE).clean()).isTrue();
        }
    }

    /** As when a row is written between a backup's copying the rows and its copying an index. */
    @Test
    void backup_keepsNoValueThatItsRowsLack() {
        VectorSpace space = streets().vectors();
        ports.vectors()
                .add(
                        space,
                        List.of(new VectorIndex.Entry(
                                name("OAK RD"),
                                chestnut.embed(List.of("OAK RD")).getFirst())));
        ports.vectors().flush(space);
        ports.spelling().add(streets().id(), List.of(new SpellingIndex.Entry(name("ASH RD"), List.of("ash"))));
        ports.spelling().flush(streets().id());
        Path backup = folder.resolve("backup");

        Backups.save(folder.resolve("data"), backup, notice -> {}, Progress.NONE);

        try (LocalPorts saved = LocalPorts.openReadOnly(backup)) {
            assertThat(saved.vectors().count(space)).isEqualTo(3);
            assertThat(saved.spelling().count(streets().id())).isEqualTo(3);
        }
    }

    @Test
    void check_thatASchemaChangeOvertakes_startsAgain() {
        loseVectorOf("BIRCH ST");
        AtomicInteger starts = new AtomicInteger();
        Progress changing = (step, done, total) -> {
            if (step == Progress.Step.VERIFYING && done == 0 && starts.incrementAndGet() == 1) {
                load(
                        "streets.csv",
                        "id,name,town\n3,ELM AVE,Ely",
                        LoadOptions.builder()
                                .waitForVectors(false)
                                .indexes(List.of(
                                        new IndexDefinition(List.of("name"), true),
                                        new IndexDefinition(List.of("town"), false))));
            }
        };

        CheckReport.CheckedTable table =
                chestnut.check(TENANT, changing).tables().getFirst();

        assertThat(starts).hasValue(2);
        assertThat(table.faults().size() + table.vectorsOwed())
                .as("lost, or pending again")
                .isOne();
    }

    @ParameterizedTest
    @CsvSource({
        "spelling, spelling, true",
        "vectors, vector, true",
        "spelling, spelling, false",
        "vectors, vector, false"
    })
    void deletedIndex_isRebuilt_evenUnderARunningEngine(String store, String called, boolean restart)
            throws IOException {
        search("larch street");
        if (restart) {
            closeChestnut();
        }
        IOUtils.rm(folder.resolve("data").resolve(store));
        if (restart) {
            restart();
        }

        assertFoundAndMended(called);
    }

    @ParameterizedTest
    @CsvSource({
        "spelling, spelling, .cfs",
        "vectors, vector, .cfs",
        "spelling, spelling, segments_",
        "vectors, vector, segments_"
    })
    void garbledIndex_isRebuilt(String store, String called, String file) throws IOException {
        closeChestnut();
        garble(folder.resolve("data").resolve(store), file);
        restart();

        assertFoundAndMended(called);
    }

    @Test
    void exactIndexThatLostItsEntries_isRebuilt() {
        Table table = streets();
        ports.rows().dropIndex(table.id(), table.generation(), "name");

        assertFoundAndMended("\"name\"");
    }

    @Test
    void garbledRows_areReported_andNeverReturned() throws IOException {
        closeChestnut();
        garble(folder.resolve("data").resolve("rows"), ".sst");

        assertThatThrownBy(() -> {
                    restart();
                    chestnut.check(TENANT, Progress.NONE);
                })
                .isInstanceOf(ChestnutException.class)
                .hasMessageContaining("chestnut restore");
    }

    private Table streets() {
        return new Tenants(ports.catalog()).view(TENANT).table("default", "streets");
    }

    private static IndexValue name(String text) {
        return new IndexValue("name", List.of(text));
    }

    private void loseVectorOf(String name) {
        VectorSpace space = streets().spaceToFill();
        ports.vectors().remove(space, List.of(name(name)));
        ports.vectors().flush(space);
    }

    private void assertFaultAndVectorsAfterRepair(int vectors) {
        assertThat(chestnut.repair(TENANT, Progress.NONE).tables().getFirst().faults())
                .containsExactly("The vector index lacks values that rows hold.");
        assertThat(ports.vectors().count(streets().vectors())).isEqualTo(vectors);
    }

    private void assertFoundAndMended(String called) {
        List<String> faults =
                chestnut.check(TENANT, Progress.NONE).tables().getFirst().faults();
        assertThat(faults).singleElement().asString().contains(called);

        assertThat(chestnut.repair(TENANT, Progress.NONE).tables().getFirst().faults())
                .isEqualTo(faults);

        restart();
        assertThat(chestnut.check(TENANT, Progress.NONE).clean()).isTrue();
        assertThat(column("{ streets(where: {name: {eq: \"ELM AVE\"}}) { id } }"))
                .containsExactly(3);
        assertThat(search("larch street").matches().getFirst().text()).isEqualTo("LARCH ST");
        assertThat(chestnut.nearest(SCOPE, new NearestRequest(chestnut.embed(List.of("elm")), "streets", null, 5)))
                .hasSize(3);
    }

    private static void garble(Path store, String partOfName) throws IOException {
        try (Stream<Path> files = Files.walk(store)) {
            for (Path file : files.filter(each -> each.getFileName().toString().contains(partOfName))
                    .toList()) {
                byte[] bytes = Files.readAllBytes(file);
                for (int i = bytes.length / 8; i < bytes.length / 2; i++) {
                    bytes[i] ^= 0x55;
                }
                Files.write(file, bytes);
            }
        }
    }
}
