package dev.chestnut.runtime;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.core.schema.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Random queries with relations, several sort fields, date parts and figures give what the same SQL gives in SQLite. */
public class SqliteComparisonTest extends EngineTest {
    private static final long SEED = Long.getLong("seed", 19);
    private static final String JOINED = """
             FROM trips t LEFT JOIN ports o ON o.code = t.origin LEFT JOIN ports d ON d.code = t.goal
             LEFT JOIN ports h ON h.code = o.hub WHERE \
            """;
    private static final List<String> WORDS = List.of("Air One", "air one", "AIRWAY", "Fair", "bay", "Bay Air", "");
    private static final List<Term> TEXTS = List.of(
            new Term("carrier", "t.carrier"),
            new Term("origin_row.state", "o.state"),
            new Term("goal_row.state", "d.state"),
            new Term("origin_row.hub_row.state", "h.state"));
    private static final List<Term> NUMBERS =
            List.of(new Term("delay", "t.delay"), new Term("id", "t.id"), new Term("goal_row.height", "d.height"));
    private static final List<Term> OTHERS = List.of(
            new Term("origin", "t.origin"),
            new Term("origin_row._id", "o.code"),
            new Term("day", "t.day"),
            new Term("day.year", "strftime('%Y', t.day)"),
            new Term("day.month", "strftime('%Y-%m', t.day)"),
            new Term("at.day", "date(t.at)"),
            new Term("at.month", "strftime('%Y-%m', t.at)"),
            new Term("origin_row.opened.year", "strftime('%Y', o.opened)"));
    private static final List<Term> FIGURES = List.of(
            new Term("count", "count(*)"),
            new Term("count_distinct.carrier", "count(DISTINCT t.carrier)"),
            new Term("count_distinct.fare", "count(DISTINCT t.fare)"),
            new Term("median.delay", "median(t.delay)"),
            new Term("median.fare", "median(t.fare)"),
            new Term("sum.delay", "sum(t.delay)"),
            new Term("avg.delay", "avg(t.delay)"),
            new Term("max.fare", "max(t.fare)"));

    /** One thing, as each side says it. */
    private record Term(String path, String sql) {}

    private record Clause(Map<String, Object> json, String sql) {}

    private final Random random = new Random(SEED);
    private Connection sqlite;

    protected int rounds() {
        return 250;
    }

    @BeforeEach
    protected void storeTheSameRowsInBoth() throws SQLException {
        sqlite = DriverManager.getConnection("jdbc:sqlite::memory:");
        putSchema("ports", """
                {'fields': [{'name': 'code', 'primary_key': true}, {'name': 'state'}, {'name': 'height', 'type': 'integer'},
                 {'name': 'opened', 'type': 'date'}, {'name': 'hub', 'references': 'ports'}]}""");
        putSchema("trips", """
                {'fields': [{'name': 'id', 'type': 'integer', 'primary_key': true}, {'name': 'carrier'},
                 {'name': 'origin', 'references': 'ports'}, {'name': 'goal', 'references': 'ports'},
                 {'name': 'day', 'type': 'date'}, {'name': 'at', 'type': 'timestamp'},
                 {'name': 'delay', 'type': 'integer'}, {'name': 'fare', 'type': 'float'}],
                 'query-indexes': ['carrier', 'delay']}""");
        store(
                "ports",
                "code TEXT, state TEXT, height INT, opened TEXT, hub TEXT",
                25,
                row -> Arrays.asList("P" + row, orNull(pick(WORDS)), orNull(random.nextInt(9)), orNull(day()), port()));
        store(
                "trips",
                "id INT, carrier TEXT, origin TEXT, goal TEXT, day TEXT, at TEXT, delay INT, fare REAL",
                700,
                row -> Arrays.asList(
                        row,
                        orNull(pick(WORDS)),
                        port(),
                        port(),
                        orNull(day()),
                        orNull(day() + pick(List.of("T23:30:00-05:00", "T00:10:00+02:00", "T12:00:00"))),
                        orNull(random.nextInt(-5, 15)),
                        orNull(pick(List.of("1.5", "1.50", "100", "2.25", "-0.75")))));
        catchUp();
    }

    @AfterEach
    protected void closeSqlite() throws SQLException {
        sqlite.close();
    }

    @Test
    protected void pagesOfSortedRowsAgree() throws SQLException {
        String query = """
                query($where: TripsFilter, $by: String, $direction: SortDirection, $then: [SortField!], $limit: Int, $after: String) {
                  trips(where: $where, order_by: $by, direction: $direction, then_by: $then, limit: $limit, after: $after) {
                    id origin_row { state hub_row { code } } } }""";
        for (int round = 0; round < rounds(); round++) {
            Clause where = where(round % 3);
            Map<String, Object> variables =
                    new HashMap<>(Map.of("where", where.json(), "limit", pick(List.of(90, 300))));
            List<Term> keys = terms(1 + random.nextInt(3));
            if (random.nextInt(5) == 0) {
                keys.add(new Term("_id", "t.id"));
            }
            String order = order(keys, variables) + ", t.id " + variables.get("direction");
            List<List<String>> found = new ArrayList<>();
            do {
                QueryResult result = chestnut.query(SCOPE, new QueryRequest(query, variables, null));
                Replies.rows(result)
                        .forEach(row -> found.add(at(row, "id", "origin_row.state", "origin_row.hub_row.code")));
                variables.put("after", Replies.report(result).get("next_cursor"));
            } while (variables.get("after") != null);

            assertThat(found)
                    .as("seed %s, %s", SEED, Json.write(variables))
                    .isEqualTo(select("SELECT t.id, o.state, h.code" + JOINED + where.sql() + " ORDER BY " + order));
        }
    }

    @Test
    protected void groupsAgree() throws SQLException {
        String query = """
                query($where: TripsFilter, $group: [String!], $having: TripsHaving, $by: String, $direction: SortDirection, $then: [SortField!]) {
                  trips_aggregate(where: $where, group_by: $group, having: $having, order_by: $by, direction: $direction, then_by: $then) {
                    key count count_distinct { carrier fare } median { delay fare } sum { delay } avg { delay } max { fare } } }""";
        for (int round = 0; round < rounds(); round++) {
            Clause where = where(round % 3);
            Clause having = combined(round % 2, () -> comparison(pick(FIGURES)));
            List<Term> groupBy = terms(random.nextInt(3));
            List<Term> shown = Stream.concat(groupBy.stream(), FIGURES.stream()).toList();
            Map<String, Object> variables = new HashMap<>(Map.of(
                    "where", where.json(), "having", having.json(), "group", Lists.transform(groupBy, Term::path)));
            String order = order(List.of(pick(shown), pick(shown)), variables)
                    + groupBy.stream()
                            .map(term -> ", " + term.sql() + " NULLS LAST")
                            .collect(joining());
            List<List<String>> found = new ArrayList<>();
            for (Map<String, Object> group :
                    Replies.rows(chestnut.query(SCOPE, new QueryRequest(query, variables, null)))) {
                List<String> cells = new ArrayList<>();
                ((List<?>) group.get("key")).forEach(part -> cells.add(text(part)));
                cells.addAll(at(group, FIGURES.stream().map(Term::path).toArray(String[]::new)));
                found.add(cells);
            }

            assertThat(found)
                    .as("seed %s, %s", SEED, Json.write(variables))
                    .isEqualTo(select("SELECT " + sql(shown) + JOINED + where.sql()
                            + (groupBy.isEmpty() ? "" : " GROUP BY " + sql(groupBy))
                            + " HAVING " + having.sql() + " ORDER BY " + order));
        }
    }

    @Test
    protected void referencingRowsAgree() throws SQLException {
        String query = """
                query($where: TripsFilter, $by: String, $direction: SortDirection, $then: [SortField!], $limit: Int) {
                  ports { code trips_by_goal(where: $where, order_by: $by, direction: $direction, then_by: $then, limit: $limit) {
                    id origin_row { state } } } }""";
        for (int round = 0; round < rounds() / 5; round++) {
            Clause where = where(round % 2);
            int limit = pick(List.of(1, 4, 100));
            Map<String, Object> variables = new HashMap<>(Map.of("where", where.json(), "limit", limit));
            String order = order(terms(1 + random.nextInt(2)), variables) + ", t.id " + variables.get("direction");
            List<Map<String, Object>> found =
                    Replies.rows(chestnut.query(SCOPE, new QueryRequest(query, variables, null)));

            assertThat(found).hasSize(25);
            for (Map<String, Object> port : found) {
                assertThat(Lists.transform(
                                (List<?>) port.get("trips_by_goal"), trip -> at(trip, "id", "origin_row.state")))
                        .as("seed %s, %s, %s", SEED, port.get("code"), Json.write(variables))
                        .isEqualTo(select("SELECT t.id, o.state" + JOINED + where.sql() + " AND t.goal = '"
                                + port.get("code") + "' ORDER BY " + order + " LIMIT " + limit));
            }
        }
    }

    /** Gives each key a direction, puts them in the variables, and returns them as SQL. */
    private String order(List<Term> keys, Map<String, Object> variables) {
        List<Map<String, String>> sorts = new ArrayList<>();
        List<String> sql = new ArrayList<>();
        for (Term key : keys) {
            String direction = pick(List.of("ASC", "DESC"));
            sorts.add(Map.of("field", key.path(), "direction", direction));
            sql.add(key.sql() + " " + direction + " NULLS LAST");
        }
        variables.put("by", keys.getFirst().path());
        variables.put("direction", sorts.getFirst().get("direction"));
        variables.put("then", sorts.subList(1, sorts.size()));
        return String.join(", ", sql);
    }

    private Clause where(int depth) {
        return combined(depth, () -> switch (random.nextInt(6)) {
            case 0, 1 -> comparison(pick(NUMBERS));
            case 2 -> {
                Term term = pick(TEXTS);
                yield on(term, Map.of("is_null", true), term.sql() + " IS NULL");
            }
            default -> textual(pick(TEXTS));
        });
    }

    private Clause combined(int depth, Supplier<Clause> leaf) {
        if (depth == 0) {
            return leaf.get();
        }
        Clause left = combined(depth - 1, leaf);
        Clause right = combined(depth - 1, leaf);
        String word = pick(List.of("and", "or", "not"));
        return word.equals("not")
                ? new Clause(Map.of(word, left.json()), "(NOT " + left.sql() + ")")
                : new Clause(
                        Map.of(word, List.of(left.json(), right.json())),
                        "(" + left.sql() + " " + word + " " + right.sql() + ")");
    }

    private Clause comparison(Term term) {
        int bound = random.nextInt(8);
        Term operator =
                pick(List.of(new Term("gte", ">="), new Term("lt", "<"), new Term("eq", "="), new Term("not", "<>")));
        return on(term, Map.of(operator.path(), bound), term.sql() + " " + operator.sql() + " " + bound);
    }

    private Clause textual(Term term) {
        boolean ignoreCase = random.nextBoolean();
        String text = pick(List.of("air", "AIR", "Air One", "BAY", "ay", "fair"));
        Term operator = pick(List.of(
                new Term("eq", "%s = %s"),
                new Term("not", "%s <> %s"),
                new Term("in", "%s IN (%s, 'bay')"),
                new Term("not_in", "%s NOT IN (%s, 'bay')"),
                new Term("gte", "%s >= %s"),
                new Term("contains", "instr(%s, %s) > 0"),
                new Term("startsWith", "instr(%s, %s) = 1"),
                new Term("endsWith", "%s GLOB '*' || %s")));
        String function = ignoreCase ? "lower(" : "(";
        return on(
                term,
                Map.of(
                        operator.path(),
                        operator.path().endsWith("in") ? List.of(text, "bay") : text,
                        "ignore_case",
                        ignoreCase),
                operator.sql().formatted(function + term.sql() + ")", function + "'" + text + "')"));
    }

    /** A comparison with null is false here, so that SQL's NOT means what {@code not} does. */
    private static Clause on(Term term, Map<String, Object> operators, String sql) {
        Map<String, Object> json = operators;
        for (String step : List.of(term.path().split("\\.")).reversed()) {
            json = Map.of(step, json);
        }
        return new Clause(json, "coalesce(" + sql + ", 0)");
    }

    private void store(String table, String columns, int count, Function<Integer, List<Object>> maker)
            throws SQLException {
        List<String> names = Stream.of(columns.split(", "))
                .map(column -> column.substring(0, column.indexOf(' ')))
                .toList();
        try (Statement create = sqlite.createStatement()) {
            create.execute("CREATE TABLE " + table + " (" + columns + ")");
        }
        List<Map<String, Object>> rows = new ArrayList<>();
        try (PreparedStatement insert =
                sqlite.prepareStatement("INSERT INTO " + table + " VALUES (?" + ", ?".repeat(names.size() - 1) + ")")) {
            while (rows.size() < count) {
                List<Object> cells = maker.apply(rows.size());
                rows.add(new HashMap<>());
                for (int i = 0; i < cells.size(); i++) {
                    rows.getLast().put(names.get(i), cells.get(i));
                    insert.setObject(i + 1, cells.get(i));
                }
                insert.execute();
            }
        }
        write(table, rows);
    }

    private List<List<String>> select(String sql) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (Statement statement = sqlite.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                rows.add(new ArrayList<>());
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    rows.getLast().add(text(result.getObject(i)));
                }
            }
        }
        return rows;
    }

    private static List<String> at(Object row, String... paths) {
        List<String> cells = new ArrayList<>();
        for (String path : paths) {
            Object value = row;
            for (String step : List.of(path.split("\\."))) {
                value = value == null ? null : ((Map<?, ?>) value).get(step);
            }
            cells.add(text(value));
        }
        return cells;
    }

    /** SQLite's fractions are doubles, so numbers are compared to nine places. */
    private static String text(Object value) {
        return value instanceof Number number
                ? new BigDecimal(number.toString())
                        .setScale(9, RoundingMode.HALF_EVEN)
                        .stripTrailingZeros()
                        .toPlainString()
                : String.valueOf(value);
    }

    private static String sql(List<Term> terms) {
        return terms.stream().map(Term::sql).collect(joining(", "));
    }

    private List<Term> terms(int count) {
        List<Term> all = Lists.newArrayList(Iterables.concat(TEXTS, NUMBERS, OTHERS));
        Collections.shuffle(all, random);
        return new ArrayList<>(all.subList(0, count));
    }

    /** Some of these are the key of no row. */
    private Object port() {
        return orNull("P" + random.nextInt(29));
    }

    private String day() {
        return LocalDate.of(2030, 12, 31)
                .plusDays(pick(List.of(0, 1, 2, 31, 32, 365)))
                .toString();
    }

    private Object orNull(Object value) {
        return random.nextInt(8) == 0 ? null : value;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
