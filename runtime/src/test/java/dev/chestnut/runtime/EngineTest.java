package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.CatchUpReport;
import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.api.TableStatus;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.stage.Backend;
import dev.chestnut.local.LocalPorts;
import dev.chestnut.runtime.internal.Assembly;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty Chestnut. Another profile runs the same tests by overriding {@link #openPorts}. */
public abstract class EngineTest {
    protected static final Scope SCOPE = Scope.DEFAULT;
    protected static final String TENANT = SCOPE.tenant();

    @TempDir
    protected Path folder;

    protected final TestModels models = new TestModels();
    protected Chestnut chestnut;

    /** For looking behind the interface, at what is really stored. */
    protected Backend ports;

    private String model;

    /** The model that tests start with: none, or one of {@link TestModels}. */
    protected String model() {
        return ModelChoice.NONE;
    }

    protected Backend openPorts() {
        return LocalPorts.open(folder.resolve("data"), notice -> {});
    }

    @BeforeEach
    protected void openChestnut() {
        restartWith(model());
    }

    @AfterEach
    protected void closeChestnut() {
        if (chestnut != null) {
            chestnut.close();
        }
    }

    protected void restart() {
        restartWith(model);
    }

    /** Opens the same data again, with a model named or, for null, with each table's own. */
    protected void restartWith(String model) {
        restartWith(model, false);
    }

    protected void restartWith(String model, boolean background) {
        closeChestnut();
        if (TestModels.REAL.equals(model)) {
            TestModels.real();
        }
        this.model = model;
        ports = openPorts();
        chestnut = new Assembly(
                        models, new ModelChoice(model, TestModels.LETTERS), Ranker.bundled(), background, notice -> {})
                .over(ports);
    }

    protected static Input file(String name, String content) {
        return Input.of(name, new ByteArrayInputStream(content.getBytes(UTF_8)));
    }

    /** Loads a file with this name and content. Its stem names the schema. */
    @CanIgnoreReturnValue
    protected LoadReport load(String name, String content) {
        return load(SCOPE, name, content, LoadOptions.builder());
    }

    @CanIgnoreReturnValue
    protected LoadReport load(String name, String content, LoadOptions.Builder options) {
        return load(SCOPE, name, content, options);
    }

    @CanIgnoreReturnValue
    protected LoadReport load(Scope scope, String name, String content, LoadOptions.Builder options) {
        return chestnut.load(scope, List.of(file(name, content)), options.build(), Progress.NONE);
    }

    /** Puts a schema with a yes, and single quotes standing for double ones. Its backfill stays pending. */
    protected void putSchema(String name, String json) {
        chestnut.schemas()
                .put(TENANT, SchemaRequest.of(name, json.replace('\'', '"')).withYes(true));
    }

    protected void write(String schema, List<? extends Map<String, ?>> rows) {
        chestnut.write(SCOPE, WriteRequest.of(schema, rows));
    }

    @CanIgnoreReturnValue
    protected CatchUpReport catchUp() {
        return chestnut.catchUp(SCOPE, CatchUpRequest.ALL, Progress.NONE);
    }

    protected QueryResult query(String graphQl) {
        return chestnut.query(SCOPE, QueryRequest.of(graphQl));
    }

    /** The rows of a query's only field. Fails on any error. */
    protected List<Map<String, Object>> rows(String graphQl) {
        return rows(SCOPE, graphQl);
    }

    @SuppressWarnings("unchecked")
    protected List<Map<String, Object>> rows(Scope scope, String graphQl) {
        QueryResult result = chestnut.query(scope, QueryRequest.of(graphQl));
        assertThat(result.errors()).isEmpty();
        return (List<Map<String, Object>>)
                Iterables.getOnlyElement(result.data().values());
    }

    /** The first selected field of each row of a query. */
    protected List<Object> column(String graphQl) {
        return rows(graphQl).stream().map(row -> row.values().iterator().next()).toList();
    }

    protected SearchResult search(String text) {
        return chestnut.search(SCOPE, SearchRequest.of(text));
    }

    protected TableStatus status(String schema) {
        return chestnut.status(TENANT).tables().stream()
                .filter(table ->
                        table.schema().equals(schema) && table.collection().equals(SCOPE.collection()))
                .findFirst()
                .orElseThrow();
    }
}
