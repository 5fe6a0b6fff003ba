package dev.chestnut.formats.match;

import dev.chestnut.api.DuplicatesFileRequest;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldEvidence;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.link.Duplicates;
import dev.chestnut.formats.Exporter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A line for each row, group by group: its fields as an export has them, then its group, verdict, score and keep. */
record DuplicatesSheet(Duplicates duplicates, DuplicatesFileRequest request, Progress progress) implements Sheet {

    @Override
    public List<String> headings() {
        List<String> all = new ArrayList<>();
        for (Field field : duplicates.table().schema().fields()) {
            all.add(JsonLines.writes(request.output()) || field.label().isEmpty() ? field.name() : field.label());
        }
        List.of("group", "verdict", "score", "keep").forEach(heading -> Sheet.addDistinct(all, heading));
        if (duplicates.isDecided()) {
            Sheet.addDistinct(all, MatchSheet.DECIDED);
        }
        if (request.duplicates().explain()) {
            Sheet.addDistinct(all, "explanation");
        }
        return all;
    }

    @Override
    public void forEachLine(BiConsumer<Verdict, List<@Nullable Object>> action) {
        Counter counter = new Counter(
                progress,
                Progress.Step.WRITING,
                request.everyRow() ? duplicates.summary().rows() : -1);
        (request.everyRow() ? duplicates.everyRow() : duplicates.groups()).forEach(group -> {
            for (int place = 0; place < group.rows().size(); place++) {
                action.accept(group.verdict(), line(group, place));
                counter.count();
            }
        });
    }

    private List<@Nullable Object> line(Duplicates.Group group, int place) {
        List<@Nullable Object> cells =
                Exporter.cells(duplicates.table(), group.rows().get(place));
        cells.add(group.id());
        cells.add(group.verdict().id());
        cells.add(group.verdict() == Verdict.NONE ? null : Sheet.score(group.score()));
        cells.add(place == 0);
        if (duplicates.isDecided()) {
            cells.add(group.decided());
        }
        if (group.evidence() != null) {
            cells.add(
                    place == 0 ? null : FieldEvidence.describe(group.evidence().get(place - 1)));
        }
        return cells;
    }
}
