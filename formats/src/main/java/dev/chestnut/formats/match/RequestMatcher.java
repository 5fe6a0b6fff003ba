package dev.chestnut.formats.match;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.RowMatch;
import dev.chestnut.core.candidate.Warnings;
import dev.chestnut.core.link.Linker;
import dev.chestnut.core.link.Links;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.search.Limits;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Matches the rows of a request against a table. */
public final class RequestMatcher {
    private RequestMatcher() {}

    public static List<RowMatch> match(
            Linker linker,
            Snapshot snapshot,
            Table table,
            MatchRequest request,
            List<Map<String, String>> rows,
            Progress progress) {
        Linker.check(table, request);
        if (rows.isEmpty()) {
            return List.of();
        }
        if ((long) rows.size() * request.top() > Limits.REPLY) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The rows to match, times top, may be %s at most. Send fewer at a time, or match a file."
                            .formatted(Warnings.number(Limits.REPLY)));
        }
        Links links = linker.link(snapshot, table, request, new RequestInput(rows), progress);
        List<RowMatch> matches = new ArrayList<>();
        links.results().forEachRemaining(result -> {
            result.found().forEach(found -> MemoryBudget.current().reserve(Footprint.of(found.row())));
            matches.add(new RowMatch(
                    rows.get(matches.size()),
                    result.judgement().verdict(),
                    result.judgement().reason(),
                    result.found().stream().map(Links.Found::match).toList(),
                    result.decided()));
        });
        return matches;
    }
}
