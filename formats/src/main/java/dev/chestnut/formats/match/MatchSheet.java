package dev.chestnut.formats.match;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.link.Links;
import dev.chestnut.core.rank.Judgement;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A matched file as CSV, TSV or XLSX: the input's columns, the verdict, the score, and the stored row's columns.
 *
 * <p>When one stored row is asked for, there is one line for each input row, so that the result can take the input's
 * place. A row whose verdict is none then has no stored columns that could be used by mistake. An ambiguous one has
 * those of its best row, for a person to compare, and a further column names the candidates. When more are asked for,
 * each has a line of its own, and that column is its rank. The reason follows: why a verdict is ambiguous, or
 * that a decision settled it.
 */
final class MatchSheet implements Sheet {
    static final String PREFIX = "match_";
    static final String DECIDED = "decided";

    private final FileInput input;
    private final Links links;
    private final Table table;
    private final boolean ranked;
    private final boolean explained;
    private final boolean typed;

    MatchSheet(FileInput input, Links links, MatchFileRequest request) {
        this.input = input;
        this.links = links;
        this.table = links.table();
        this.ranked = request.match().top() > 1;
        this.explained = request.match().explain();
        this.typed = request.output() == FileFormat.XLSX || request.output() == FileFormat.PARQUET;
    }

    @Override
    public List<String> headings() {
        List<String> all = new ArrayList<>(input.rows().headings());
        Sheet.addDistinct(all, "verdict");
        Sheet.addDistinct(all, "score");
        table.columns().forEach(column -> Sheet.addDistinct(all, PREFIX + column.name()));
        Sheet.addDistinct(all, ranked ? "rank" : "candidates");
        Sheet.addDistinct(all, "reason");
        if (explained) {
            Sheet.addDistinct(all, "explanation");
        }
        return all;
    }

    @Override
    public void forEachLine(BiConsumer<Verdict, List<@Nullable Object>> action) {
        input.forEachWith(links, (row, result) -> {
            List<Links.Found> found = result.found();
            Verdict verdict = result.judgement().verdict();
            if (found.isEmpty()) {
                action.accept(verdict, line(row, result, null, null));
            } else if (ranked) {
                for (int i = 0; i < found.size(); i++) {
                    action.accept(verdict, line(row, result, found.get(i), i + 1));
                }
            } else {
                String candidates = verdict == Verdict.AMBIGUOUS
                        ? found.stream().map(this::candidate).collect(Collectors.joining(" | "))
                        : null;
                action.accept(verdict, line(row, result, found.getFirst(), candidates));
            }
        });
    }

    private List<@Nullable Object> line(
            List<@Nullable String> row,
            Links.Result result,
            Links.@Nullable Found found,
            @Nullable Object rankOrCandidates) {
        Judgement judgement = result.judgement();
        List<@Nullable Object> cells = new ArrayList<>();
        for (int column = 0; column < row.size(); column++) {
            String cell = row.get(column);
            cells.add(typed && cell != null ? typed(input.type(column), cell) : cell);
        }
        cells.add(judgement.verdict().id());
        cells.add(found == null ? null : Sheet.score(found.match().score()));
        boolean withRow = ranked || judgement.verdict() != Verdict.NONE;
        for (Column column : table.columns()) {
            cells.add(found != null && withRow ? column.value(found.row()) : null);
        }
        cells.add(rankOrCandidates);
        cells.add(judgement.reason() != null ? judgement.reason().id() : result.decided() ? DECIDED : null);
        if (explained) {
            cells.add(found == null ? null : found.match().explanation());
        }
        return cells;
    }

    /** A number or a date that a workbook would show just as it came becomes one, so that it can be summed and sorted. */
    private static Object typed(FieldType type, String cell) {
        Object value = type == FieldType.BOOLEAN ? null : Values.parse(type, cell);
        return value != null && Values.text(value).equals(cell) ? value : cell;
    }

    /** Rows that tie often have the same text, and only their keys part them. */
    private String candidate(Links.Found found) {
        String key = table.key().stream()
                .map(column -> column.name() + " " + found.row().cells().get(column.storage()))
                .collect(Collectors.joining(", "));
        return found.match().text() + (key.isEmpty() ? "" : " (" + key + ")");
    }
}
