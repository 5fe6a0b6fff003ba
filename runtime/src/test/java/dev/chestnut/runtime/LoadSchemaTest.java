package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.Scope;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Loads into a table that exists, and loads that go wrong. */
public class LoadSchemaTest extends EngineTest {
    private static final Scope OTHER = new Scope(TENANT, "other");

    private static LoadOptions.Builder options() {
        return LoadOptions.builder();
    }

    private void declareParts() {
        putSchema("parts", """
                {'name': 'parts', 'fields': [
                  {'name': 'sku', 'type': 'string', 'primary_key': true},
                  {'name': 'qty', 'type': 'integer', 'required': true},
                  {'name': 'finish', 'type': 'string', 'enum': ['matte', 'gloss']}]}
                """);
    }

    @Test
    void columnsAreMatchedInAnyOrderOrCase() {
        load("t.csv", "Part Name,Qty\nhinge,1\n");
        assertThat(load("t.csv", "QTY,part name\n2,pin\n").changes()).isEmpty();
        assertThat(load("t.jsonl", "{\"partName\":\"bolt\",\"qty\":3}").changes())
                .isEmpty();
        assertThat(load("t.csv", "Part Name,Qty (#)\nnut,4\n").changes())
                .containsExactly("The heading \"Qty (#)\" is read as the field \"qty\".");
        assertThat(column("{ t { part_name } }")).containsExactly("hinge", "pin", "bolt", "nut");
        assertThat(column("{ t { qty } }")).containsExactly(1, 2, 3, 4);
    }

    @Test
    void anInferredSchemaGrowsAndWidens() {
        load("t.csv", "qty,lot\n1,7\n");
        assertThat(load("t.csv", "qty,lot,tint\n2.5,7-B,teal\n").changes())
                .contains(
                        "Widened \"qty\" from integer to float.",
                        "Widened \"lot\" from integer to string.",
                        "Added the field \"tint\" (string).");
        assertThat(column("{ t { qty } }")).containsExactly(new BigDecimal("1"), new BigDecimal("2.5"));
        assertThat(column("{ t { lot } }")).containsExactly("7", "7-B");
    }

    @Test
    void aSharedSchemaGrowsButIsRetypedOrReindexedOnlyWithAlter() {
        load(OTHER, "t.csv", "qty\n1\n", options());
        load("t.csv", "qty,tint\n2,teal\n");
        assertThatThrownBy(() -> load("t.csv", "qty\n2.5\n")).hasMessageContainingAll("\"other\"", "`alter`");
        LoadOptions.Builder indexed = options().indexes(List.of(new IndexDefinition(List.of("qty"), false)));
        assertThatThrownBy(() -> load("t.csv", "qty\n3\n", indexed)).hasMessageContaining("`alter`");
        assertThat(status("t").rows()).isEqualTo(1);
        load("t.csv", "qty\n2.5\n", indexed.alter(true));
        assertThat(rows(OTHER, "{ t(where: {qty: {eq: 1}}) { qty } }")).containsExactly(Map.of("qty", BigDecimal.ONE));
    }

    @Test
    void anAmbiguousDateIsNotGuessedForADateField() {
        load("t.csv", "day\n23/06/2031\n");
        assertThatThrownBy(() -> load("t.csv", "day\n05/06/2031\n"))
                .hasMessageContainingAll("line 2", "`date_order: dmy`");
    }

    @Test
    void aDeclaredSchemaIsNeverChanged() {
        declareParts();
        LoadReport report = load("parts.csv", "SKU,Qty,tint\n007,1,teal\n");
        assertThat(report.schema().fields()).extracting(Field::name).containsExactly("sku", "qty", "finish");
        assertThat(report.warnings()).anyMatch(warning -> warning.contains("no field for \"tint\""));
        assertThatThrownBy(() -> load(
                        "parts.csv",
                        "sku,qty\nA,1\n",
                        options().types(Map.of("qty", FieldType.FLOAT)).alter(true)))
                .hasMessageContaining("is declared");
        assertThatThrownBy(() -> load("parts.csv", "sku\nA\n")).hasMessageContaining("\"qty\", which is required");
    }

    @Test
    void badRowsStoreNothingUnlessTheyAreSkipped() throws IOException {
        declareParts();
        String text = "sku,qty,finish\nA,1,matte\nB,,matte\nC,x,gloss\nD,4,satin\n,5,\nF,6,\n";
        assertThatThrownBy(() -> load("parts.csv", text))
                .hasMessageContainingAll(
                        "of 6 rows, 4 are bad",
                        "line 3: \"qty\" is empty",
                        "line 4: \"qty\" holds \"x\"",
                        "line 5: \"finish\" holds \"satin\"",
                        "line 6: \"sku\" is empty");
        assertThat(column("{ parts { sku } }")).isEmpty();

        Path rejects = folder.resolve("rejects.csv");
        LoadReport report = load("parts.csv", text, options().skipBadRows(true).rejects(rejects));
        assertThat(List.of(report.read(), report.stored(), report.rejected())).containsExactly(6L, 2L, 4L);
        assertThat(column("{ parts { sku } }")).containsExactly("A", "F");
        assertThat(Files.readAllLines(rejects))
                .hasSize(5)
                .startsWith("line,reason,sku,qty,finish", "3,\"\"\"qty\"\" is empty, but is required\",B,,matte");
    }

    @Test
    void aFaultInTheLastFileStoresNothingOfTheFirst() {
        List<Input> files = List.of(file("t.csv", "a,b\n1,2\n"), file("u.csv", "a,b\n1,2\n3,4,5\n"));
        assertThatThrownBy(() -> chestnut.load(SCOPE, files, LoadOptions.DEFAULTS, Progress.NONE))
                .hasMessageContaining("u.csv line 3");
        assertThat(chestnut.status(TENANT).tables()).isEmpty();
    }

    @Test
    void aRepeatedKeyIsReportedAndItsLastRowKept() {
        LoadReport report = load(
                "t.csv",
                "id,v\n1.0,a\n2,b\n1.00,c\n",
                options().key(List.of("id")).types(Map.of("id", FieldType.FLOAT)));
        assertThat(report.warnings()).anyMatch(warning -> warning.contains("on lines 2 and 4"));
        assertThat(report.replaced()).isEqualTo(1);
        assertThat(column("{ t { v } }")).containsExactlyInAnyOrder("b", "c");
    }

    @Test
    void rowsWithoutAKeyKeepTheirDuplicatesAndAreLoadedOnce() {
        String text = "day,n\n23/06/2031,1\n23/06/2031,1\n";
        load("t.csv", text);
        assertThat(load("t.csv", text.replace("\n", "\r\n")).rowsAfter()).isEqualTo(2);
        assertThat(load("t.csv", "day,n\nsoon,2\n").rowsAfter()).isEqualTo(3);
        // The field is text by now, so the same cells are stored in another form.
        assertThat(load("t.csv", text).rowsAfter()).isEqualTo(3);
    }

    @Test
    void followingAWarningWithReplaceRetypesTheField() {
        String text = "qty\n1\n2\nn/a\n";
        assertThat(load("t.csv", text).warnings()).last().asString().contains("`replace`");
        LoadOptions.Builder nulls =
                options().reading(ReadOptions.builder().nulls(List.of("n/a")).build());
        assertThat(load("t.csv", text, nulls.dryRun(true)).warnings())
                .anyMatch(warning -> warning.contains("stays text"));
        load("t.csv", text, nulls.dryRun(false).replace(true));
        assertThat(column("{ t { qty } }")).containsExactly(1, 2, null);
    }

    @Test
    void anEmptyFileReplacesNothing() {
        load("t.csv", "qty\n1\n");
        assertThatThrownBy(() -> load("t.csv", "qty\n", options().replace(true)))
                .hasMessageContaining("stored rows were kept");
        assertThat(column("{ t { qty } }")).containsExactly(1);
    }

    @Test
    void aFileWithOnlyAHeaderFixesNoType() {
        load("t.csv", "name,qty\n");
        LoadReport report = load("t.csv", "name,qty\nhinge,1\n");
        assertThat(column("{ t { qty } }")).containsExactly(1);
        assertThat(report.schema()).isEqualTo(chestnut.schemas().list(TENANT).getFirst());
        assertThat(report.schema().indexes()).containsExactly(new IndexDefinition(List.of("name"), true));
    }

    @Test
    void aDryRunShowsRowsAndStoresNothing() {
        LoadReport report = load("t.csv", "name;cost\npin;0,75\n", options().dryRun(true));
        assertThat(report.preview()).containsExactly(Map.of("name", "pin", "cost", new BigDecimal("0.75")));
        assertThat(chestnut.schemas().list(TENANT)).isEmpty();
    }

    @Test
    void aRowsSourceIsItsFileUnlessAnotherIsNamed() throws IOException {
        Path path = Files.writeString(folder.resolve("t.csv"), "a\n1\n");
        Input upload = Input.of("t.csv", new ByteArrayInputStream("a\n2\n".getBytes(UTF_8)), "urn:upload");
        chestnut.load(SCOPE, List.of(Input.of(path), upload), LoadOptions.DEFAULTS, Progress.NONE);
        load("t.csv", "a\n3\n", options().source("urn:named"));
        assertThat(column("{ t { _source } }")).containsExactly(path.toUri().toString(), "urn:upload", "urn:named");
    }

    @Test
    void aFileThatChangesWhileItIsCheckedStoresNothing() throws IOException {
        Path path = Files.writeString(folder.resolve("t.csv"), "a\n" + "1\n".repeat(2000));
        Progress touch = (step, done, total) ->
                assertThat(path.toFile().setLastModified(1000)).isTrue();
        assertThatThrownBy(() -> chestnut.load(SCOPE, List.of(Input.of(path)), LoadOptions.DEFAULTS, touch))
                .hasMessageContaining("changed while it was being read");
        assertThat(chestnut.status(TENANT).tables()).isEmpty();
    }
}
