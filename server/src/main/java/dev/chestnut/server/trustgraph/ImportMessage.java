package dev.chestnut.server.trustgraph;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Rejections;
import dev.chestnut.api.Scope;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Caller;
import dev.chestnut.server.http.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One message of an import.
 *
 * @param unreadable what the message held that is not a row
 */
record ImportMessage(
        Sender sender, Scope scope, String schema, List<Map<String, ?>> rows, List<Rejections.Entry> unreadable) {
    /** Where a message that names no schema is filed among the rejected rows. */
    private static final String NO_SCHEMA = "(none)";

    /** Never fails: what can't be read is filed under as much of its address as could be. */
    static ImportMessage parse(String text, Caller caller, @Nullable String workspace) {
        Sender sender = new Sender(caller, workspace, null);
        Scope scope = new Scope(sender.tenant(), Scope.DEFAULT_NAME);
        String schema = NO_SCHEMA;
        try {
            Arguments message = Arguments.parse(text);
            Arguments metadata = message.group("metadata");
            sender = Sender.of(caller, workspace, metadata);
            scope = sender.scope(metadata);
            schema = message.text("schema_name");
            ImportMessage parsed = new ImportMessage(sender, scope, schema, new ArrayList<>(), new ArrayList<>());
            parsed.collect(message, message.required("values"));
            return parsed;
        } catch (ChestnutException e) {
            Rejections.Entry whole = new Rejections.Entry(Json.text(text), String.valueOf(e.getMessage()));
            return new ImportMessage(sender, scope, schema, List.of(), List.of(whole));
        }
    }

    /** Stands for a message that never arrived as text. */
    static ImportMessage lost(Sender sender, String reason) {
        Scope scope = new Scope(sender.tenant(), Scope.DEFAULT_NAME);
        return new ImportMessage(sender, scope, NO_SCHEMA, List.of(), List.of(new Rejections.Entry("null", reason)));
    }

    boolean isForSameTableAs(ImportMessage other) {
        return scope.equals(other.scope) && schema.equals(other.schema);
    }

    private void collect(Arguments message, @Nullable Object values) {
        switch (values) {
            case List<?> list -> list.forEach(item -> collect(message, item));
            case Map<?, ?> row -> rows.add(message.asMap("values", row));
            case null, default ->
                unreadable.add(new Rejections.Entry(Json.text(values), "A row must be in braces: {\"field\": value}."));
        }
    }
}
