package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.api.RowChanges;
import dev.chestnut.core.write.RowDigest;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A file without a key that is loaded again, edited or renamed, doubles no row unasked. */
public class KeylessLoadTest extends OneTableTest {
    private static final String VISITS =
            "name,day,n\nAda,23.06.2031,1\nBo,24.06.2031,2\nCy,25.06.2031,5\nDi,26.06.2031,4";

    static Stream<String> edits() {
        return Stream.of(
                VISITS.replace("Bo", "Bea"),
                VISITS.replace("24.06.2031", "unknown"),
                VISITS.replace("\nBo,24.06.2031,2", ""),
                VISITS + "\nEd,27.06.2031,1".repeat(20),
                VISITS.replace("\n", ",x\n") + ",x",
                VISITS.replaceAll("2031,", "2031,1"));
    }

    @ParameterizedTest
    @MethodSource("edits")
    void anEditedFileStopsTheLoad(String edited) {
        loadFrom("file:///may/t.csv", VISITS, options());

        assertThatThrownBy(() -> loadFrom("file:///june/t.csv", edited, options()))
                .hasMessageContainingAll("file:///may/t.csv", "`replace`", "`key`", "`append`");
        assertThat(table("name")).hasSize(4);

        assertThat(loadFrom("file:///may/t.csv", edited, options().append(true)).rowsAfter())
                .isEqualTo(3 + edited.lines().count());
    }

    @Test
    void otherRowsFromTheSameSourceAreAdded_asAreAFewOfTheSameFromAnother() {
        loadFrom("urn:a", VISITS, options());

        loadFrom("urn:a", "name,day,n\nAda,23.06.2031,1\nEd,27.06.2031,3\nFi,28.06.2031,3", options());
        LoadReport report = loadFrom("urn:b", VISITS.replace("Bo", "Bea"), options());

        assertThat(report.rowsAfter()).isEqualTo(11);
        assertThat(report.warnings()).singleElement().asString().contains("3 of its 4 rows are stored already");
    }

    @Test
    void filesOfOneLoadAreComparedWithEachOther() {
        Function<LoadOptions.Builder, LoadReport> both = options -> chestnut.load(
                SCOPE,
                List.of(file("t.csv", numbered(30)), file("b.csv", numbered(31))),
                options.build(),
                Progress.NONE);

        assertThatThrownBy(() -> both.apply(options()))
                .hasMessageContainingAll("30 of its 31 rows are also in t.csv", "`append`");
        assertThatThrownBy(() -> both.apply(options().replace(true))).hasMessageContaining("`yes`");

        assertThat(both.apply(options().append(true)).rowsAfter()).isEqualTo(61);
    }

    @Test
    void aSmallFileIsKnownWhenBothEditedAndRenamed() {
        loadFrom("file:///sales.csv", numbered(9), options());

        assertThatThrownBy(() -> loadFrom("file:///sales%20(1).csv", numbered(9).replace("Ada,4", "Bo,4"), options()))
                .hasMessageContaining("8 of its 9 rows");
    }

    @Test
    void rowsThatWereWrittenOneByOneAreKnownInAFile() {
        putSchema("t", "{'fields': [{'name': 'name'}, {'name': 'n', 'type': 'integer'}]}");
        IntStream.range(0, 5).forEach(n -> write("t", List.of(Map.of("name", "Ada", "n", n))));

        assertThatThrownBy(() -> loadFrom("urn:export", numbered(5), options()))
                .hasMessageContainingAll("5 of its 5 rows", "`append`");
    }

    private static String numbered(int rows) {
        return IntStream.range(0, rows).mapToObj(n -> "Ada," + n).collect(Collectors.joining("\n", "name,n\n", ""));
    }

    @Test
    void aLargeFileIsKnownWhenBothEditedAndRenamed_behindOtherFiles() {
        Function<String, String> many = name ->
                IntStream.range(0, 600).mapToObj(n -> name + "," + n).collect(Collectors.joining("\n", "name,n\n", ""));
        loadFrom("urn:a", many.apply("Ada"), options());
        loadFrom("urn:b", many.apply("Bo"), options());

        assertThatThrownBy(() -> loadFrom("urn:c", many.apply("Bo").replace("Bo,7\n", "Bea,7\n"), options()))
                .hasMessageContaining("599 of its 600 rows came before from urn:b");
    }

    @Test
    void theSameFileUnderAnotherNameIsReported_andAddedOnlyByAppend() {
        loadFrom("urn:a", VISITS, options());

        assertThat(loadFrom("urn:a", VISITS, options()).warnings()).isEmpty();
        LoadReport renamed = loadFrom("urn:b", VISITS, options());
        assertThat(renamed.warnings()).singleElement().asString().contains("urn:a", "`append`");
        assertThat(table("_source")).hasSize(4).containsOnly("urn:a");

        loadFrom("urn:b", VISITS, options().append(true));
        assertThat(loadFrom("urn:b", VISITS, options().append(true)).rowsAfter())
                .isEqualTo(12);
    }

    @Test
    void idsAreMadeOfTheCellsAsWritten_withGuardsTotalsAndEmptyTexts() {
        RowDigest written = new RowDigest(List.of("name", "n"));
        Stream.of(new String[] {"'@al", "1"}, new String[] {null, "2"}, new String[] {"Total", "3"}, new String[] {
                    "Bo", "4"
                })
                .forEach(written::add);
        String digest = written.finish();

        load("t.csv", "name,n\n'@al,1\n\"\",2\nTotal,3\nBo,4");

        assertThat(table("_id name")).containsExactly(digest + "-1,@al", digest + "-2,", digest + "-4,Bo");
    }

    @Test
    void aReplacementThatSkipsRowsNeedsAYes() {
        load("t.csv", VISITS);
        LoadOptions.Builder skipping = options().replace(true).skipBadRows(true);

        assertThatThrownBy(() -> load("t.csv", VISITS.replace("Bo", "Bo,Jr"), skipping))
                .hasMessageContainingAll("removes 1 stored row (\"Bo,2031-06-24,2\")", "`yes`");

        assertThat(load("t.csv", VISITS.replace("Bo", "Bo,Jr"), skipping.yes(true))
                        .rowsAfter())
                .isEqualTo(3);
    }

    @Test
    void aDryRunCountsWhatALoadWouldDo() {
        load("t.csv", VISITS);
        String edited = VISITS.replace("Bo", "Bea");

        assertThat(load("t.csv", VISITS, options().dryRun(true)).rowChanges()).isEqualTo(new RowChanges(0, 0, 4, 0));
        assertThat(load("t.csv", edited, options().dryRun(true).replace(true)).rowChanges())
                .isEqualTo(new RowChanges(1, 0, 3, 1));
        LoadReport added = load("t.csv", edited, options().dryRun(true));
        assertThat(added.rowChanges()).isEqualTo(new RowChanges(4, 0, 0, 0));
        assertThat(added.rowsAfter()).isEqualTo(8);
        assertThat(added.stops()).singleElement().asString().contains("`append`");
    }

    @CanIgnoreReturnValue
    private LoadReport loadFrom(String source, String content, LoadOptions.Builder options) {
        Input input = Input.of("t.csv", new ByteArrayInputStream(content.getBytes(UTF_8)), source);
        return chestnut.load(SCOPE, List.of(input), options.build(), Progress.NONE);
    }
}
