package dev.chestnut.graphql.ask;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import dev.chestnut.api.AskRequest;
import dev.chestnut.api.AskResult;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.api.Scope;
import dev.chestnut.api.TableStatus;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.spi.LanguageModel;
import dev.chestnut.core.spi.LanguageModel.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Answers a question: the model plans, the plan is checked and perhaps repaired once, its values are resolved, and its
 * GraphQL runs. No row is read until the model has had its last word, so none can reach it. Safe for many threads.
 *
 * @param chestnut embedded or behind a URL
 * @param resolves false takes each value as the model wrote it, to measure what resolving is worth
 */
public record Asker(Chestnut chestnut, LanguageModel model, boolean resolves) {
    private static final int MAX_REPEATED_REPLY = 4000;

    /** @param plan null if the reply held none that can be run */
    private record Attempt(@Nullable Plan plan, List<String> faults, boolean isJunk) {}

    public Asker(Chestnut chestnut, LanguageModel model) {
        this(chestnut, model, true);
    }

    public static ChestnutException noModel() {
        return new ChestnutException(
                ErrorCode.MODEL_UNAVAILABLE,
                "Questions need a language model, and none is set. Give an OpenAI-compatible chat endpoint as "
                        + Option.LANGUAGE_MODEL.with("URL#NAME")
                        + " or in CHESTNUT_LANGUAGE_MODEL, to the server if there is one.");
    }

    public AskResult ask(Scope scope, AskRequest request) {
        Question question = new Question(request.question());
        if (request.limit() < 1) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "The limit must be 1 or more.");
        }
        List<TableStatus> stored = chestnut.status(scope.tenant()).tables().stream()
                .filter(table -> table.rows() > 0)
                .toList();
        Attempt attempt = plan(question, tables(scope, request, stored));
        List<AskResult.Question> questions = new ArrayList<>();
        attempt.faults().forEach(fault -> questions.add(new AskResult.Question(fault, List.of())));
        Plan plan = attempt.plan();
        if (plan == null) {
            return new AskResult(null, null, null, List.of(), questions, List.of());
        }
        String schema = plan.table().schema().name();
        Scope home = homeOf(schema, scope, stored);
        ValueResolver resolver = new ValueResolver(chestnut, home, question, plan.table());
        StrayWords stray = new PlanCheck(question, plan).strayWords();
        if (resolves && questions.isEmpty()) {
            questions.addAll(resolver.dropped(stray.words()));
        }
        if (questions.isEmpty()) {
            stray.doubt().ifPresent(doubt -> questions.add(new AskResult.Question(doubt, List.of())));
        }
        if (resolves) {
            plan = plan.withWhere(plan.where().stream().map(resolver::resolve).toList());
        }
        questions.addAll(resolver.questions);
        List<String> warnings = new ArrayList<>(resolver.warnings);
        if (!home.equals(scope)) {
            warnings.add("The query is written for the collection %s.".formatted(Words.quoted(home.collection())));
        }
        boolean limitIsAsked = plan.limit() > 0 && plan.limit() <= request.limit();
        String query = QueryWriter.write(plan, limitIsAsked ? plan.limit() : request.limit());
        if (!questions.isEmpty() || request.queryOnly()) {
            return new AskResult(
                    schema, resolver.questions.isEmpty() ? query : null, null, resolver.values, questions, warnings);
        }
        QueryResult result = chestnut.query(scope, QueryRequest.of(query));
        Map<String, Object> data = QueryWriter.dataOf(result, query);
        if (!limitIsAsked && hasMore(result)) {
            warnings.add("The answer was cut at the limit of %s, and more remain.".formatted(request.limit()));
        } else if (hasMore(result) && !plan.orderBy().isEmpty() && cutsATie(scope, plan)) {
            warnings.add("Another ties with the last one shown, and the limit leaves it out.");
        }
        if (result.extensions().get("warnings") instanceof List<?> more) {
            more.forEach(warning -> warnings.add(String.valueOf(warning)));
        }
        return new AskResult(schema, query, data, resolver.values, List.of(), warnings);
    }

    /** A table with no rows in the collection is left out, as it would answer any count with 0. */
    private List<PlanTable> tables(Scope scope, AskRequest request, List<TableStatus> stored) {
        List<String> present = stored.stream()
                .filter(table -> request.queryOnly() || table.collection().equals(scope.collection()))
                .map(TableStatus::schema)
                .distinct()
                .toList();
        String wanted = request.schema();
        List<PlanTable> tables =
                PlanTable.of(chestnut.schemas().list(scope.tenant()), chestnut.graphQlNames(scope.tenant())).stream()
                        .filter(table -> present.contains(table.schema().name()))
                        .filter(table -> wanted == null || table.schema().name().equals(wanted))
                        .toList();
        if (!tables.isEmpty()) {
            return tables;
        }
        String collection = Words.quoted(scope.collection());
        List<String> others =
                stored.stream().map(TableStatus::collection).distinct().toList();
        throw new ChestnutException(
                ErrorCode.NOT_FOUND,
                wanted != null && !present.isEmpty()
                        ? "The collection %s has no rows of %s. %s"
                                .formatted(collection, Words.quoted(wanted), Suggestions.offer(wanted, present))
                        : "The collection %s has no rows to ask about.%s"
                                .formatted(
                                        collection,
                                        others.isEmpty() ? "" : " " + Suggestions.offer(scope.collection(), others)));
    }

    /** The collection that was named if it has the table, or else the one that has most of it. */
    private static Scope homeOf(String schema, Scope scope, List<TableStatus> stored) {
        return stored.stream()
                .filter(table -> table.schema().equals(schema))
                .max(Comparator.comparing(
                                (TableStatus table) -> table.collection().equals(scope.collection()))
                        .thenComparingLong(TableStatus::rows))
                .map(table -> new Scope(scope.tenant(), table.collection()))
                .orElse(scope);
    }

    private Attempt plan(Question question, List<PlanTable> tables) {
        Prompt prompt = new Prompt(tables);
        List<Message> messages = new ArrayList<>(prompt.messages(question.text()));
        String reply = model.reply(List.copyOf(messages), prompt.jsonSchema());
        Attempt first = read(reply, question, tables);
        // A model that owns up to leaving something out would only be pressed to hide it.
        if (first.faults().isEmpty()
                || (first.plan() != null && !first.plan().leftOut().isEmpty())) {
            return first;
        }
        messages.add(new Message("assistant", Ascii.truncate(reply, MAX_REPEATED_REPLY, "...")));
        messages.add(Prompt.repair(question.text(), first.faults()));
        Attempt second = read(model.reply(messages, prompt.jsonSchema()), question, tables);
        if (first.isJunk() && second.isJunk()) {
            throw new ChestnutException(
                    ErrorCode.MODEL_UNAVAILABLE,
                    "The language model twice gave no plan in JSON. Check that its server supports response_format with a JSON schema.");
        }
        return second.isJunk() || (second.plan() == null && first.plan() != null) ? first : second;
    }

    private static Attempt read(String reply, Question question, List<PlanTable> tables) {
        Optional<JsonNode> json = PlanReader.find(reply);
        if (json.isEmpty()) {
            return new Attempt(null, List.of("That is not a plan in JSON."), true);
        }
        try {
            Plan plan = PlanReader.read(json.get(), tables);
            if (!new PlanCheck(question, plan).asksForLimit()) {
                plan = plan.withoutLimit();
            }
            return new Attempt(plan, new PlanCheck(question, plan).faults(), false);
        } catch (PlanReader.Unfit unfit) {
            return new Attempt(null, List.of("The plan can't be run. " + unfit.getMessage()), false);
        }
    }

    private boolean cutsATie(Scope scope, Plan plan) {
        String query = QueryWriter.write(plan, plan.limit() + 1);
        JsonNode data =
                Json.MAPPER.valueToTree(QueryWriter.dataOf(chestnut.query(scope, QueryRequest.of(query)), query));
        JsonNode rows = data.elements().next();
        return plan.orderBy().stream()
                .map(Plan.Sort::term)
                .map(term -> plan.groupBy().contains(term)
                        ? "/key/" + plan.groupBy().indexOf(term)
                        : "/" + term.path().replace('.', '/'))
                .allMatch(cell -> rows.path(plan.limit())
                        .at(cell)
                        .equals(rows.path(plan.limit() - 1).at(cell)));
    }

    private static boolean hasMore(QueryResult result) {
        return result.extensions().get("fields") instanceof Map<?, ?> fields
                && fields.values().stream()
                        .anyMatch(field ->
                                field instanceof Map<?, ?> facts && Boolean.TRUE.equals(facts.get("has_more")));
    }
}
