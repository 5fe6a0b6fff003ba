package dev.chestnut.server.trustgraph;

import dev.chestnut.api.CollectionCatalog;
import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.Scope;
import dev.chestnut.server.http.Arguments;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;

/** The {@code collection-management} service. */
final class CollectionService {
    private final CollectionCatalog collections;

    record Entry(String user, String collection, String name, String description, List<String> tags) {}

    record Reply(String timestamp, List<Entry> collections) {}

    CollectionService(CollectionCatalog collections) {
        this.collections = collections;
    }

    Object answer(Sender sender, Arguments request) {
        List<CollectionInfo> found = switch (request.text("operation")) {
            case "list-collections" -> list(sender, request);
            case "update-collection" -> update(sender, request);
            case "delete-collection" -> delete(sender, request);
            default ->
                throw request.invalid(
                        "operation", "must be one of list-collections, update-collection, delete-collection");
        };
        String user = sender.caller().key() == null && sender.user() != null ? sender.user() : sender.tenant();
        LocalDateTime now = LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.SECONDS);
        return new Reply(
                DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(now),
                found.stream()
                        .map(info -> new Entry(user, info.id(), info.name(), info.description(), info.tags()))
                        .toList());
    }

    private List<CollectionInfo> list(Sender sender, Arguments request) {
        List<String> tags = request.list("tag_filter", String.class);
        return collections.list(sender.tenant()).stream()
                .filter(info -> tags.isEmpty() || !Collections.disjoint(tags, info.tags()))
                .limit(Sender.limit(request).filter(limit -> limit > 0).orElse(Integer.MAX_VALUE))
                .toList();
    }

    private List<CollectionInfo> update(Sender sender, Arguments request) {
        sender.caller().requireWriteAccess();
        String id = request.text("collection");
        CollectionInfo info = new CollectionInfo(
                id,
                Sender.name(request, "name").orElse(id),
                request.optionalText("description").orElse(""),
                request.list("tags", String.class));
        collections.put(sender.tenant(), info);
        return List.of(info);
    }

    private List<CollectionInfo> delete(Sender sender, Arguments request) {
        sender.caller().requireWriteAccess();
        String id = request.text("collection");
        if (collections.list(sender.tenant()).stream()
                .anyMatch(info -> info.id().equals(id))) {
            collections.delete(new Scope(sender.tenant(), id));
        }
        return List.of();
    }
}
