package dev.chestnut.bench.score;

import com.google.common.collect.Lists;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Match;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.bench.tasks.Lookalikes;
import dev.chestnut.bench.tasks.Outcome;
import dev.chestnut.bench.tasks.Outcome.Reply;
import dev.chestnut.bench.tasks.Task;
import dev.chestnut.bench.tasks.Task.Question;
import dev.chestnut.bench.tasks.Trial;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.spi.Embedder;
import dev.chestnut.core.stage.Backend;
import dev.chestnut.local.LocalPorts;
import dev.chestnut.runtime.internal.Assembly;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One table of values in the real engine. */
public final class Store implements AutoCloseable {
    private static final String TABLE = "task";
    private static final String FIELD = "value";
    private static final String SCHEMA = """
            {"name": "task", "fields": [{"name": "value", "type": "string", "primary_key": true}], "indexes": ["value"]}""";
    private static final int ROWS_PER_WRITE = 50_000;

    private final Chestnut chestnut;
    private final Hidden hidden = new Hidden();

    /** Opens a data folder, which may hold the table already. */
    public Store(Path data, Embedder.Source models, String model, Ranker ranker) {
        this(LocalPorts.open(data, notice -> {}), models, model, ranker);
    }

    public Store(Backend ports, Embedder.Source models, String model, Ranker ranker) {
        chestnut =
                new Assembly(models, new ModelChoice(model, model), ranker, false, notice -> {}).over(hidden.in(ports));
    }

    public void load(List<String> values) {
        chestnut.schemas().put(Scope.DEFAULT.tenant(), TABLE, SCHEMA);
        Lists.partition(values, ROWS_PER_WRITE).forEach(this::write);
    }

    /** Deletes the table, if there is one. */
    public void clear() {
        chestnut.schemas().put(Scope.DEFAULT.tenant(), TABLE, SCHEMA);
        chestnut.schemas().delete(Scope.DEFAULT.tenant(), TABLE);
    }

    private Reply search(String text) {
        SearchResult result =
                chestnut.search(Scope.DEFAULT, SearchRequest.of(text).withRows(1));
        List<Match> matches = result.matches();
        return new Reply(
                matches.stream().map(Match::text).toList(),
                matches.isEmpty() ? 0 : matches.getFirst().score(),
                result.verdict());
    }

    /** Asks each question of the whole table, and then of the table with its answers hidden. */
    public List<Outcome> answer(Task task) {
        List<Outcome> outcomes = new ArrayList<>();
        for (Question question : task.questions()) {
            Reply stored = search(question.text());
            hidden.set(question.answers());
            outcomes.add(new Outcome(question, stored, search(question.text())));
            hidden.set(Set.of());
        }
        return outcomes;
    }

    /** Asks every question with one half of the task's answers deleted, and again with the other half. */
    public List<Trial> tryWithHalfAbsent(Task task) {
        List<Trial> trials = new ArrayList<>();
        for (Set<String> absent : task.halvesOfAnswers()) {
            if (!absent.isEmpty()) {
                chestnut.delete(Scope.DEFAULT, TABLE, Map.of(FIELD, Map.of("in", List.copyOf(absent))));
            }
            for (Question question : task.questions()) {
                trials.add(Trial.of(question, !absent.containsAll(question.answers()), search(question.text())));
            }
            load(absent.stream().sorted().toList());
        }
        return trials;
    }

    /** Stores every pair's value in the table, and asks each pair's query. */
    public List<Lookalikes.Result> tell(List<Lookalikes.Pair> pairs) {
        load(pairs.stream().map(Lookalikes.Pair::stored).distinct().toList());
        return pairs.stream()
                .map(pair -> Lookalikes.Result.of(pair, search(pair.query())))
                .toList();
    }

    public List<Outcome> answerByCosine(Task task) {
        List<Outcome> outcomes = new ArrayList<>();
        for (Question question : task.questions()) {
            NearestRequest request = new NearestRequest(
                    chestnut.embed(List.of(question.text())), TABLE, null, Outcome.depthFor(question));
            List<Match> nearest = chestnut.nearest(Scope.DEFAULT, request);
            outcomes.add(Outcome.of(
                    question,
                    nearest.stream()
                            .map(match -> Map.entry(match.text(), match.score()))
                            .toList()));
        }
        return outcomes;
    }

    private void write(List<String> values) {
        chestnut.write(
                Scope.DEFAULT,
                WriteRequest.of(
                        TABLE,
                        values.stream().map(value -> Map.of(FIELD, value)).toList()));
    }

    @Override
    public void close() {
        chestnut.close();
    }
}
