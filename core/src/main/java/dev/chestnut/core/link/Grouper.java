package dev.chestnut.core.link;

import com.google.common.primitives.Ints;
import dev.chestnut.api.Doubt;
import dev.chestnut.core.rank.Scores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Joins a table's rows into groups, by average linkage. The likeliest pairs are taken first, and a pair joins two groups
 * only if their members are likely the same on the whole. So one row that resembles two people doesn't make them one.
 *
 * <p>The groups that it gives are those of a {@link Partition} that holds the decisions. Linkage is measured within the
 * parts that likeness alone has joined, so that an unlike row which a person added to a group keeps no other out.
 */
final class Grouper {
    /** How many members speak for a group. */
    private static final int SPEAKERS = 8;

    private static final double LINK = Scores.LIKELY;

    /** The least mean over the pairs of two groups. Two poor records of one thing often have little in common. */
    private static final double LINKAGE = 0.3;

    private static final int MOST_PASSES = 5;
    private static final int MOST_DOUBTS = 200;

    /** So many of the pairs that failed to join are weighed again, group against group, to pick the doubts. */
    private static final int MOST_WEIGHED = 2000;

    /**
     * @param rows in order
     * @param score of the weakest join; 1 for a lone row
     */
    record Members(int[] rows, double score, boolean decided) {}

    /** A pair that joined two groups or nearly did, and what there is to gain by deciding it. */
    record Unsure(int row, int other, double chance, double usefulness) {}

    private record Edge(int row, int other, double chance, boolean doubted) {}

    private final StoredRows stored;
    private final InputRows inputs;
    private final Scorer scorer;
    private final LinkWeights weights;
    private final Comparer comparer;

    /** Each row's place in the order of their cells, which settles every tie. */
    private final int[] ranks;

    private final int[] parents;
    private final Partition groups;
    private final List<Unsure> joins = new ArrayList<>();
    private final List<Edge> missed = new ArrayList<>();
    private final int[] sizes;
    private final int[][] speakers;

    Grouper(StoredRows stored, InputRows inputs, LinkWeights weights, Partition groups) {
        this.groups = groups;
        this.stored = stored;
        this.inputs = inputs;
        this.scorer = new Scorer(stored, inputs, weights);
        this.weights = weights;
        this.comparer = new Comparer(stored, stored.rows, weights);
        ranks = new int[stored.size()];
        IntStream.range(0, ranks.length).forEach(rank -> ranks[inputs.order[rank]] = rank);
        parents = IntStream.range(0, ranks.length).toArray();
        sizes = new int[ranks.length];
        Arrays.fill(sizes, 1);
        speakers = new int[ranks.length][];
    }

    /** Every row's group, in the order of their first rows. */
    List<Members> run(KeyIndex index, IntConsumer done) {
        joinEqualRows();
        int[] rows = inputs.distinct();
        join(edges(index, rows, done));
        // The candidates of a large group's rows are each other, so its speakers look again among the other groups'.
        for (int pass = 1; pass < MOST_PASSES; pass++) {
            int[] asked = speakersOf(rows, Candidates.USUAL / 2);
            if (asked.length == 0 || !join(edges(stored.indexOf(speakersOf(rows, 1)), asked, count -> {}))) {
                break;
            }
        }
        return IntStream.range(0, parents.length)
                .boxed()
                .collect(Collectors.groupingBy(groups::root, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(group -> new Members(
                        Ints.toArray(group.getValue()), groups.score(group.getKey()), groups.isDecided(group.getKey())))
                .toList();
    }

    /** After a {@link #run}, the most useful first. A pair stands for its two groups, so larger groups count for more. */
    List<Unsure> doubts() {
        Set<List<Integer>> seen = new HashSet<>();
        Stream<Unsure> between = missed.stream()
                .filter(edge -> {
                    int one = groups.root(edge.row());
                    int other = groups.root(edge.other());
                    return one != other
                            && !groups.areBarred(one, other)
                            && seen.add(List.of(Math.min(one, other), Math.max(one, other)));
                })
                .sorted(Comparator.comparingDouble(
                        edge -> -unsure(edge, Math.min(edge.chance(), LINK)).usefulness()))
                .limit(MOST_WEIGHED)
                .map(edge -> unsure(edge, belief(edge.row(), edge.other())));
        return Stream.concat(joins.stream(), between)
                .sorted(Comparator.comparingDouble(doubt -> -doubt.usefulness()))
                .limit(MOST_DOUBTS)
                .toList();
    }

    /** After a {@link #run}, the chance that two rows are one thing, given the groups that they ended in. */
    double belief(int row, int other) {
        double own = chance(comparer.compare(row, other));
        return root(row) == root(other)
                ? Math.max(own, groups.score(row))
                : Math.min(own, Math.max(Scores.UNRELATED, linkage(root(row), root(other))));
    }

    private Unsure unsure(Edge edge, double chance) {
        double pairs = (double) groups.size(edge.row()) * groups.size(edge.other());
        return new Unsure(edge.row(), edge.other(), chance, Doubt.usefulness(chance) * Math.sqrt(pairs));
    }

    /** Only the first of equal rows is compared with others. Rows that say next to nothing stay apart though equal. */
    private void joinEqualRows() {
        double chance = 0;
        // The first of the equal rows, and the first of each part of them that a decision keeps from it.
        List<Integer> firsts = new ArrayList<>();
        for (int i = 1, first = 0; i < inputs.order.length; i++) {
            int row = inputs.order[i];
            if (!stored.rows.areEqual(inputs.order[first], row)) {
                first = i;
                continue;
            }
            if (i == first + 1) {
                chance = chance(comparer.compare(inputs.order[first], row));
                firsts.clear();
                firsts.add(inputs.order[first]);
            }
            if (chance >= LINK) {
                int joined = firsts.stream()
                        .filter(other -> !groups.areBarred(row, other))
                        .findFirst()
                        .orElse(row);
                if (joined == row) {
                    firsts.add(row);
                }
                groups.join(joined, row, chance);
                parents[row] = joined;
            }
        }
    }

    private int[] speakersOf(int[] rows, int fewestMembers) {
        return Arrays.stream(rows)
                .filter(row -> parents[row] == row && sizes[row] >= fewestMembers)
                .flatMap(row -> Arrays.stream(speakers(row)).limit(fewestMembers == 1 ? 2 : SPEAKERS))
                .toArray();
    }

    private List<Edge> edges(KeyIndex index, int[] rows, IntConsumer done) {
        Edge[][] found = new Edge[rows.length][];
        new Workers<>(() -> new Candidates(stored, index, stored.rows, weights))
                .forEach(
                        rows.length,
                        (candidates, i) -> found[i] = candidates.of(rows[i], Candidates.USUAL).stream()
                                .filter(pair -> chance(pair) >= Scores.PLAUSIBLE)
                                .map(pair -> new Edge(pair.input, pair.stored, chance(pair), scorer.isDoubted(pair)))
                                .toArray(Edge[]::new),
                        done);
        return Arrays.stream(found)
                .flatMap(Arrays::stream)
                .sorted(Comparator.comparingDouble(edge -> -edge.chance()))
                .toList();
    }

    private double chance(Pair pair) {
        return Logistic.chance(scorer.logOdds(pair));
    }

    private boolean join(List<Edge> edges) {
        boolean joined = false;
        Set<List<Integer>> refused = new HashSet<>();
        for (Edge edge : edges) {
            int one = root(edge.row());
            int other = root(edge.other());
            List<Integer> attempt = List.of(Math.min(one, other), Math.max(one, other), sizes[one] + sizes[other]);
            if (one == other || refused.contains(attempt)) {
                continue;
            }
            if (edge.chance() < LINK) {
                missed.add(edge);
                continue;
            }
            double linkage = sizes[one] + sizes[other] == 2 ? edge.chance() : linkage(one, other);
            if (linkage >= LINKAGE && !groups.areBarred(one, other)) {
                boolean doubted = edge.doubted() || (linkage > Scores.BEST_IN_DOUBT && isAnyDoubted(one, other));
                double score = Math.min(Math.max(linkage, LINK), doubted ? Scores.BEST_IN_DOUBT : 1);
                if (score < Scores.MATCHED && groups.root(one) != groups.root(other)) {
                    joins.add(unsure(edge, Math.max(linkage, LINK)));
                }
                groups.join(one, other, score);
                merge(one, other);
                joined = true;
            } else {
                refused.add(attempt);
                missed.add(edge);
            }
        }
        return joined;
    }

    /** The mean chance of the pairs across two groups, or 0 if half of them are clearly two things. */
    private double linkage(int one, int other) {
        double sum = 0;
        int unrelated = 0;
        for (int row : speakers(one)) {
            for (int member : speakers(other)) {
                double chance = chance(comparer.compare(row, member));
                sum += chance;
                unrelated += chance < Scores.UNRELATED ? 1 : 0;
            }
        }
        int pairs = speakers(one).length * speakers(other).length;
        return 2 * unrelated >= pairs ? 0 : sum / pairs;
    }

    /** A row with a blank agrees with two rows that contradict each other there. */
    private boolean isAnyDoubted(int one, int other) {
        return Arrays.stream(speakers(one))
                .anyMatch(row -> Arrays.stream(speakers(other))
                        .anyMatch(member -> scorer.isDoubted(comparer.compare(row, member))));
    }

    private int[] speakers(int root) {
        return speakers[root] == null ? new int[] {root} : speakers[root];
    }

    private void merge(int one, int other) {
        int kept = ranks[one] < ranks[other] ? one : other;
        int gone = one + other - kept;
        speakers[kept] = IntStream.concat(Arrays.stream(speakers(one)), Arrays.stream(speakers(other)))
                .map(row -> ranks[row])
                .sorted()
                .limit(SPEAKERS)
                .map(rank -> inputs.order[rank])
                .toArray();
        parents[gone] = kept;
        sizes[kept] += sizes[gone];
    }

    int root(int row) {
        int at = row;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }
}
