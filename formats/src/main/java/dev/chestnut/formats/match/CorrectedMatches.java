package dev.chestnut.formats.match;

import com.google.common.base.Strings;
import com.google.common.primitives.Doubles;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Decision;
import dev.chestnut.api.DecisionsReport;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Reason;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.decision.NamedRows;
import dev.chestnut.core.link.Linker;
import dev.chestnut.core.link.Links;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.formats.TextRows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The decisions in a {@link MatchSheet} or a {@link ReviewSheet} that a person has gone through. Only what the person
 * changed or marked counts. A line's score, candidates and reason are taken to be as they were written, so they show
 * what it said at first. Where they don't show enough, a new match of the file does.
 */
final class CorrectedMatches {
    private static final Set<String> UNMARKED = Set.of("", "false", "no", "n", "0");
    private static final int MOST_ROWS_NAMED = 10;

    /** A file's scores are rounded down to three places. */
    private static final double ROUNDING = 0.001;

    /** @param number its place in the file, from 1 */
    private record Line(int number, Map<String, String> input, List<@Nullable String> cells) {}

    private final TextRows rows;
    private final Table table;
    private final MatchColumns columns;

    /** The columns that name the stored row: those of its key, or without one, all. */
    private final List<Column> naming;

    private final Map<Map<String, String>, Decision> accepted = new LinkedHashMap<>();
    private final Set<Decision> refused = new LinkedHashSet<>();

    /** Lines that were matched from the start, but to a row that a match doesn't give now. */
    private final List<Line> differing = new ArrayList<>();

    /** Lines of lower ranks that say matched. All those of a matched input do, so their first rank must tell. */
    private final List<Line> lower = new ArrayList<>();

    private final Set<Map<String, String>> unmatchedAtFirst = new HashSet<>();
    private int place;
    private long undecided;

    CorrectedMatches(TextRows rows, Table table) {
        this.rows = rows;
        this.table = table;
        naming = table.key().isEmpty() ? table.columns() : table.key();
        columns = new MatchColumns(rows.headings(), table, naming);
    }

    DecisionFiles.Contents read(Linker linker, Snapshot snapshot, List<MatchRequest.Pairing> on) {
        FileInput file = new FileInput(rows, columns.inputs(), Progress.NONE);
        MatchRequest request = Linker.paired(
                snapshot, table, MatchRequest.of(table.name()).withOn(on).withKeepWeights(false), file);
        Iterator<Map<String, String>> inputs =
                Linker.inputs(table, request, file).iterator();
        Iterator<Links.Result> results =
                linker.link(snapshot, table, request, file, Progress.NONE).results();
        rows.forEach(cells -> {
            Line line = new Line(++place, inputs.next(), cells);
            Links.Result now = results.next();
            if (!line.input().values().stream().allMatch(String::isEmpty)) {
                take(line, now);
            }
        });
        for (Line line : lower) {
            if (unmatchedAtFirst.contains(line.input())) {
                accepted.putIfAbsent(line.input(), confirming(line));
            } else {
                undecided++;
            }
        }
        List<String> warnings = new ArrayList<>(rows.warnings());
        takeDiffering(snapshot, warnings);
        List<Decision> decisions = new ArrayList<>(refused);
        decisions.addAll(accepted.values());
        return new DecisionFiles.Contents(
                decisions, new DecisionsReport(decisions.size(), undecided, request.on(), warnings));
    }

    private void take(Line line, Links.Result now) {
        List<@Nullable String> cells = line.cells();
        Verdict verdict = verdict(cells);
        Map<String, String> row = row(cells);
        Double score = Doubles.tryParse(cell(cells, columns.score).replace(',', '.'));
        boolean ranked = columns.rank >= 0;
        boolean isFirst = !ranked || cell(cells, columns.rank).equals("1");
        boolean wasAmbiguous = !cell(cells, columns.candidates).isEmpty()
                || Stream.of(Reason.values()).map(Reason::id).anyMatch(cell(cells, columns.reason)::equalsIgnoreCase);
        boolean wasMatched = !wasAmbiguous && score != null && score >= Scores.MATCHED;
        boolean offered = wasAmbiguous || (score != null && score >= Scores.PLAUSIBLE);
        if (ranked && isFirst && !wasMatched) {
            unmatchedAtFirst.add(line.input());
        }
        // A review's unsettled line has candidates, but never had a score or a row.
        if (offered && (verdict == Verdict.NONE || (row.isEmpty() && score != null))) {
            if (!row.isEmpty()) {
                refused.add(Decision.ofInput(line.input(), row, false));
            }
            // The file no longer says which rows were struck out, or says it of only the first.
            if (!ranked && now.judgement().verdict() != Verdict.NONE) {
                now.found().forEach(found -> refused.add(Decision.ofInput(line.input(), nameOf(found.row()), false)));
            }
        } else if (row.isEmpty()) {
            undecided += verdict == Verdict.AMBIGUOUS ? 1 : 0;
        } else if (verdict != Verdict.MATCHED) {
            if (!ranked && (score == null || !offered || isAnotherRow(cells))) {
                accept(line);
            } else if (verdict == Verdict.AMBIGUOUS) {
                undecided++;
            }
        } else if (wasAmbiguous || (isFirst && !wasMatched) || isMarked(cells)) {
            accept(line);
        } else if (!isFirst) {
            keep(lower, line);
        } else if (now.found().stream().anyMatch(found -> shows(cells, naming, found.row()))) {
            undecided++;
        } else if (hasScoreOf(now, score)) {
            accept(line);
        } else {
            keep(differing, line);
        }
    }

    /** Whether a line was written for the row that a match gives now. */
    private static boolean hasScoreOf(Links.Result now, @Nullable Double score) {
        return score != null
                && !now.decided()
                && now.judgement().verdict() == Verdict.MATCHED
                && Math.abs(now.found().getFirst().match().score() - score) < ROUNDING;
    }

    /** A key was typed if the cells beside it are not its row's. Otherwise the match may just have had other options. */
    private void takeDiffering(Snapshot snapshot, List<String> warnings) {
        NamedRows named = new NamedRows(
                snapshot.rows(), table, differing.stream().map(this::nameOf).toList());
        List<Integer> passed = new ArrayList<>();
        for (Line line : differing) {
            if (!table.key().isEmpty()
                    && named.get(nameOf(line)).stream()
                            .noneMatch(row -> shows(line.cells(), columns.stored.keySet(), row))) {
                accept(line);
            } else {
                passed.add(line.number());
            }
        }
        undecided += passed.size();
        if (!passed.isEmpty()) {
            warnings.add(
                    "A match would not give some lines their stored rows now, but nothing shows that a person chose those, so they were passed over: %s%s. To store them, mark them in a last column named \"reviewed\"."
                            .formatted(
                                    passed.stream()
                                            .limit(MOST_ROWS_NAMED)
                                            .map(number -> "row " + number)
                                            .collect(Collectors.joining(", ")),
                                    passed.size() > MOST_ROWS_NAMED ? " and more" : ""));
        }
    }

    private static void keep(List<Line> lines, Line line) {
        MemoryBudget.current().reserve(2 * Footprint.of(line.cells().toString()));
        lines.add(line);
    }

    /** Among an input's ranks, the first counts. */
    private void accept(Line line) {
        accepted.merge(line.input(), confirming(line), (first, later) -> columns.rank >= 0 ? first : later);
    }

    private Decision confirming(Line line) {
        return Decision.ofInput(line.input(), row(line.cells()), true);
    }

    private boolean isMarked(List<@Nullable String> cells) {
        return !UNMARKED.contains(cell(cells, columns.reviewed).strip().toLowerCase(Locale.ROOT));
    }

    /** Whether a line has a stored row's values in these columns. */
    private boolean shows(List<@Nullable String> cells, Collection<Column> compared, Row row) {
        return compared.stream()
                .allMatch(column -> identity(column, storedCell(cells, column))
                        .equals(identity(column, row.cells().getOrDefault(column.storage(), ""))));
    }

    private static String identity(Column column, String text) {
        Object value = text.isEmpty() ? null : Values.parse(column.type(), text);
        return value == null ? "" : Values.identity(value).strip();
    }

    private Map<String, String> nameOf(Row row) {
        return naming.stream()
                .collect(Collectors.toMap(Column::name, column -> row.cells().getOrDefault(column.storage(), "")));
    }

    private Map<String, String> nameOf(Line line) {
        return naming.stream().collect(Collectors.toMap(Column::storage, column -> storedCell(line.cells(), column)));
    }

    private Verdict verdict(List<@Nullable String> cells) {
        String given = cell(cells, columns.verdict).strip();
        return switch (given.toLowerCase(Locale.ROOT)) {
            case "matched" -> Verdict.MATCHED;
            case "ambiguous", "" -> Verdict.AMBIGUOUS;
            case "none" -> Verdict.NONE;
            default ->
                throw new ChestnutException(
                        ErrorCode.INVALID_DATA,
                        "Row %s has the verdict \"%s\". Write matched, ambiguous or none. Nothing was stored."
                                .formatted(place, given));
        };
    }

    /** Empty if the line names no row. */
    private Map<String, String> row(List<@Nullable String> cells) {
        Map<String, String> row = new LinkedHashMap<>();
        naming.forEach(column -> row.put(column.name(), storedCell(cells, column)));
        return row.values().stream().allMatch(String::isEmpty) ? Map.of() : row;
    }

    /** A spreadsheet may have saved a number or a date in its own way. */
    private String storedCell(List<@Nullable String> cells, Column column) {
        int at = Objects.requireNonNull(columns.stored.get(column));
        String cell = cell(cells, at);
        boolean plain =
                cell.isEmpty() || column.type() == FieldType.STRING || Values.parse(column.type(), cell) != null;
        return plain ? cell : Objects.requireNonNullElse(rows.stored(at, cell, column.type()), cell);
    }

    /** Whether the key is no longer that of the first candidate. */
    private boolean isAnotherRow(List<@Nullable String> cells) {
        if (table.key().isEmpty()) {
            return false;
        }
        String candidates = cell(cells, columns.candidates);
        int first = candidates.indexOf("(" + table.key().getFirst().name() + " ");
        String key = row(cells).entrySet().stream()
                .map(part -> part.getKey() + " " + part.getValue())
                .collect(Collectors.joining(", ", "(", ")"));
        return first >= 0 && !candidates.startsWith(key, first);
    }

    private static String cell(List<@Nullable String> cells, int at) {
        return at < 0 ? "" : Strings.nullToEmpty(cells.get(at));
    }
}
