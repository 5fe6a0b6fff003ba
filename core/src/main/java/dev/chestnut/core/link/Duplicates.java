package dev.chestnut.core.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import dev.chestnut.api.Doubt;
import dev.chestnut.api.DuplicateGroup;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.DuplicatesSummary;
import dev.chestnut.api.FieldEvidence;
import dev.chestnut.api.Verdict;
import dev.chestnut.api.WeightsReport;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's rows in groups that are each one thing. It lives no longer than its snapshot, and is for one thread. */
public final class Duplicates {
    private static final int ID_LENGTH = 16;
    private static final int GROUPS_OF_A_READ = 256;

    /**
     * @param score of its weakest join; 1 for a lone row
     * @param rows the fullest first
     * @param evidence if it was asked for, how each row after the first compares with the first
     */
    public record Group(
            String id,
            double score,
            List<Row> rows,
            @Nullable List<List<FieldEvidence>> evidence,
            boolean decided) {
        public Verdict verdict() {
            return rows.size() == 1 ? Verdict.NONE : verdictOf(score);
        }
    }

    private final Snapshot snapshot;
    private final Table table;
    private final DuplicatesRequest request;
    private final LinkTable linked;
    private final List<Grouper.Members> groups;
    private final Supplier<List<Grouper.Unsure>> doubts;
    private final boolean decided;
    private final Explanations explanations;
    private final WeightsReport weights;
    private final List<String> warnings;

    Duplicates(
            Snapshot snapshot,
            Table table,
            DuplicatesRequest request,
            LinkTable linked,
            List<Grouper.Members> groups,
            Supplier<List<Grouper.Unsure>> doubts,
            Explanations explanations,
            List<String> warnings) {
        this.snapshot = snapshot;
        this.table = table;
        this.request = request;
        this.linked = linked;
        this.groups = groups;
        this.doubts = doubts;
        this.decided = groups.stream().anyMatch(Grouper.Members::decided);
        this.explanations = explanations;
        this.weights = explanations.report(WeightsReport.Source.LEARNED);
        this.warnings = warnings;
    }

    private static Verdict verdictOf(double score) {
        return score >= Scores.MATCHED ? Verdict.MATCHED : Verdict.AMBIGUOUS;
    }

    /** Whether decisions bear on any group. */
    public boolean isDecided() {
        return decided;
    }

    public Table table() {
        return table;
    }

    /** The groups of two or more rows, in the order of their first stored rows. They are read as they are taken. */
    public Stream<Group> groups() {
        return read(groups.stream().filter(group -> group.rows().length > 1).toList());
    }

    /** As {@link #groups}, with a group of its own for each row that has no duplicate. */
    public Stream<Group> everyRow() {
        return read(groups);
    }

    public DuplicateGroup present(Group group) {
        return new DuplicateGroup(
                group.id(),
                group.verdict(),
                group.score(),
                group.rows().stream().map(table::present).toList(),
                group.evidence(),
                group.decided());
    }

    /** The pairs of rows that are most useful to decide, in that order. */
    public List<Doubt> doubts() {
        List<Doubt> found = new ArrayList<>();
        for (Grouper.Unsure doubt : doubts.get()) {
            List<Row> rows =
                    snapshot.rows().get(table, List.of(linked.ids.get(doubt.row()), linked.ids.get(doubt.other())));
            if (rows.size() == 2) {
                rows.forEach(row -> MemoryBudget.current().reserve(Footprint.of(row)));
                found.add(new Doubt(table.present(rows.getFirst()), table.present(rows.getLast()), doubt.chance()));
            }
        }
        return found;
    }

    public DuplicatesSummary summary() {
        List<Verdict> verdicts = groups.stream()
                .filter(group -> group.rows().length > 1)
                .map(group -> verdictOf(group.score()))
                .toList();
        long matched = verdicts.stream().filter(Verdict.MATCHED::equals).count();
        return new DuplicatesSummary(
                linked.ids.size(),
                matched,
                verdicts.size() - matched,
                linked.ids.size() - groups.size(),
                weights,
                warnings);
    }

    private Stream<Group> read(List<Grouper.Members> wanted) {
        return Lists.partition(wanted, GROUPS_OF_A_READ).stream().flatMap(some -> {
            Map<String, Row> rows = new HashMap<>();
            snapshot.rows()
                    .get(
                            table,
                            some.stream()
                                    .flatMapToInt(group -> IntStream.of(group.rows()))
                                    .mapToObj(linked.ids::get)
                                    .toList())
                    .forEach(row -> rows.put(row.id(), row));
            return some.stream()
                    .map(group -> group(group, rows))
                    .filter(group -> !group.rows().isEmpty());
        });
    }

    /** On a store with no snapshots, a row that has been deleted since it was compared is left out. */
    private Group group(Grouper.Members members, Map<String, Row> rows) {
        record Member(int place, Row row) {}
        List<Member> fullestFirst = IntStream.of(members.rows())
                .filter(place -> rows.containsKey(linked.ids.get(place)))
                .mapToObj(place -> new Member(place, Objects.requireNonNull(rows.get(linked.ids.get(place)))))
                .sorted(Comparator.<Member>comparingLong(
                                member -> -filled(member.row()).count())
                        .thenComparingLong(member ->
                                -filled(member.row()).mapToLong(String::length).sum()))
                .toList();
        List<Row> ordered = fullestFirst.stream().map(Member::row).toList();
        return new Group(
                ordered.stream()
                        .map(row -> identity(row, ordered.size() == 1))
                        .min(Comparator.naturalOrder())
                        .orElse(""),
                members.score(),
                ordered,
                request.explain()
                        ? fullestFirst.stream()
                                .skip(1)
                                .map(member -> explanations.of(
                                        member.place(), fullestFirst.getFirst().place()))
                                .toList()
                        : null,
                members.decided());
    }

    /** The cells that say something. */
    private Stream<String> filled(Row row) {
        return table.columns().stream()
                .map(column -> row.cells().get(column.storage()))
                .filter(cell -> cell != null && !FieldKind.saysNothing(cell));
    }

    /**
     * From a row's key or, since a keyless row's id changes with its file, from its cells. Rows with equal cells are in
     * one group, unless they have nothing to compare, and then only their ids part them.
     */
    private String identity(Row row, boolean alone) {
        boolean byId = !table.key().isEmpty()
                || (alone
                        && linked.shape.on().stream()
                                .map(column -> row.cells().get(column.storage()))
                                .anyMatch(cell -> cell == null || FieldKind.saysNothing(cell)));
        String text = byId ? row.id() : Json.write(new TreeMap<>(row.cells()));
        return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, ID_LENGTH);
    }
}
