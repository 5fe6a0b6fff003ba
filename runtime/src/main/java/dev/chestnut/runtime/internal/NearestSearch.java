package dev.chestnut.runtime.internal;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Match;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.core.model.Models;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.search.Searcher;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.VectorSpace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Searches one table, or all of a collection's, by the caller's vectors. It never compares vectors of two models. */
record NearestSearch(Searcher searcher, Models models) {

    List<Match> run(Snapshot snapshot, NearestRequest request) {
        if (!request.schema().equals(NearestRequest.EVERY_SCHEMA)) {
            snapshot.tables().stream()
                    .filter(table -> table.name().equals(request.schema()))
                    .map(Table::vectors)
                    .filter(Objects::nonNull)
                    .forEach(models::refuseIfKnownToDiffer);
            return searcher.nearest(snapshot, request);
        }
        List<VectorSpace> spaces = new ArrayList<>();
        for (Table table : snapshot.tables()) {
            VectorSpace space = table.vectors();
            if (space != null && space.fingerprint() != null && hasIndex(table, request.index())) {
                models.refuseIfKnownToDiffer(space);
                spaces.add(space);
            }
        }
        requireOneModel(spaces);
        // No table has the empty name, so this only checks the request's limits and vectors.
        List<Match> matches = new ArrayList<>(searcher.nearest(snapshot, request));
        for (float[] vector : request.vectors()) {
            spaces.stream()
                    .map(space -> new NearestRequest(
                            List.of(vector), space.table().schema(), request.index(), request.limit()))
                    .flatMap(inOneTable -> searcher.nearest(snapshot, inOneTable).stream())
                    .sorted(Comparator.comparingDouble(Match::score).reversed())
                    .limit(request.limit())
                    .forEach(matches::add);
        }
        return matches;
    }

    private static boolean hasIndex(Table table, @Nullable String name) {
        if (name == null) {
            return !table.fuzzyIndexes().isEmpty();
        }
        String tidied = new IndexDefinition(Splitter.on(',').trimResults().splitToList(name), true).name();
        return table.fuzzyIndexes().stream()
                .anyMatch(index -> index.name().equals(name) || index.name().equals(tidied));
    }

    private static void requireOneModel(List<VectorSpace> spaces) {
        if (spaces.stream().map(VectorSpace::fingerprint).distinct().count() > 1) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "One vector can't search tables of different models: %s. Name a schema, or search by text."
                            .formatted(spaces.stream()
                                    .map(space -> "\"%s\" has %s"
                                            .formatted(space.table().schema(), space.model()))
                                    .collect(joining(", "))));
        }
    }
}
