package dev.chestnut.core.search;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Match;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.Option;
import dev.chestnut.core.candidate.FilteredRows;
import dev.chestnut.core.candidate.SearchContext;
import dev.chestnut.core.candidate.Warnings;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.spi.VectorChecks;
import dev.chestnut.core.spi.VectorReader.Neighbour;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.VectorSpace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the live values nearest to vectors that the caller made, by plain cosine. */
final class VectorSearch {
    private static final int MOST_VECTORS = 1000;

    /** An approximate index finds the true nearest few more surely when it is asked for more. */
    private static final int LEAST_DEPTH = 100;

    private static final int BYTES_PER_MATCH = 200;
    private static final int GROWTH = 4;

    private final SearchContext context;
    private final FilteredRows view;
    private final VectorSpace space;
    private final Map<String, Index> indexes;
    private final Map<IndexValue, Long> counts = new HashMap<>();

    private VectorSearch(SearchContext context, Table table, VectorSpace space, List<Index> indexes) {
        this.context = context;
        this.view = FilteredRows.whole(context, table, new Warnings());
        this.space = space;
        this.indexes = indexes.stream().collect(Collectors.toMap(Index::storage, index -> index));
    }

    static List<Match> run(SearchContext context, Snapshot snapshot, NearestRequest request) {
        int count = request.vectors().size();
        Limits.requireRange("The number of vectors", count, 0, MOST_VECTORS);
        int mostEach = Math.min(Limits.MATCHES, Limits.REPLY / Math.max(count, 1));
        Limits.requireRange("The limit", request.limit(), 1, mostEach);
        List<float[]> vectors =
                request.vectors().stream().map(VectorChecks::unit).toList();
        Optional<Table> named = snapshot.tables().stream()
                .filter(table ->
                        table.name().equals(request.schema()) && table.id().exists())
                .findFirst();
        if (named.isEmpty()) {
            return List.of();
        }
        Table table = named.get();
        List<Index> indexes = Targets.indexes(table, request.index());
        VectorSpace space = table.vectors();
        if (space == null) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "\"%s\" has no vectors. Search it by text, or run \"chestnut embed\" with %s to make them."
                            .formatted(table.name(), Option.MODEL.with("NAME")));
        }
        VectorSearch search = new VectorSearch(context, table, space, indexes);
        return vectors.stream()
                .flatMap(vector -> search.nearest(vector, request.limit()).stream())
                .toList();
    }

    private List<Match> nearest(float[] vector, int limit) {
        for (int depth = Math.max(limit, LEAST_DEPTH); ; depth = Math.multiplyExact(depth, GROWTH)) {
            List<Neighbour> found = context.vectors().nearest(space, indexes.keySet(), vector, depth);
            List<Match> live = new ArrayList<>();
            for (int i = 0; i < found.size() && live.size() < limit; i++) {
                present(found.get(i)).ifPresent(live::add);
            }
            if (live.size() == limit || found.size() < depth) {
                return live;
            }
        }
    }

    private Optional<Match> present(Neighbour neighbour) {
        IndexValue value = neighbour.value();
        Index index = Objects.requireNonNull(indexes.get(value.index()));
        long count = counts.computeIfAbsent(value, view.values(index)::count);
        if (count == 0) {
            return Optional.empty();
        }
        MemoryBudget.current().reserve(BYTES_PER_MATCH + 2 * Footprint.of(value.text()));
        return Optional.of(new Match(
                view.table().name(),
                index.name(),
                index.partsByName(value),
                value.text(),
                Math.clamp(neighbour.cosine(), -1, 1),
                count,
                List.of(),
                null,
                null));
    }
}
