package dev.chestnut.cli.command;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import dev.chestnut.api.TableStatus;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What commands need to know about a tenant's tables before they act. */
final class Tables {
    private Tables() {}

    static List<TableStatus> in(Chestnut chestnut, Scope scope) {
        return chestnut.status(scope.tenant()).tables().stream()
                .filter(table -> table.collection().equals(scope.collection()))
                .toList();
    }

    static long rows(List<TableStatus> tables, Predicate<TableStatus> counted) {
        return tables.stream().filter(counted).mapToLong(TableStatus::rows).sum();
    }

    /** The table that the user named. Where a collection holds only one, they need not name it. */
    static String namedOrOnly(Chestnut chestnut, Scope scope, @Nullable String named) {
        if (named != null) {
            return named;
        }
        List<String> names =
                in(chestnut, scope).stream().map(TableStatus::schema).toList();
        if (names.isEmpty()) {
            throw new ChestnutException(
                    ErrorCode.NOT_FOUND,
                    "Collection \"" + scope.collection()
                            + "\" has no tables. \"chestnut status\" shows where they are.");
        }
        if (names.size() > 1) {
            throw new UsageException("Say which table with --schema. Choose from: " + String.join(", ", names) + ".");
        }
        return names.getFirst();
    }
}
