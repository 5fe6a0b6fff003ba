package dev.chestnut.core.write;

import static java.util.Objects.requireNonNull;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.RejectedRow;
import dev.chestnut.api.WriteReport;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Names;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of a write request, checked against their schema and turned into stored text. */
final class RequestRows {
    private static final int BAD_ROWS_NAMED = 3;
    private static final int SHOWN_LENGTH = 60;

    private final Table table;
    private final RowStore store;
    private final boolean dropUnknown;
    private final boolean update;
    private final List<String> fields;
    private final Map<String, Integer> places = new HashMap<>();
    private final Set<String> key;
    private final List<List<@Nullable String[]>> messages = new ArrayList<>();

    /** The fields that each accepted row gives. */
    private final List<Set<String>> given = new ArrayList<>();

    private final List<Long> positions = new ArrayList<>();

    private final List<RejectedRow> rejected = new ArrayList<>();
    private final Set<String> unknown = new TreeSet<>();

    /** Why one row can't be stored. */
    private static final class BadRow extends Exception {
        private static final long serialVersionUID = 1L;

        BadRow(String reason) {
            super(reason, null, false, false);
        }
    }

    private RequestRows(Table table, WriteRequest request, RowStore store) {
        this.store = store;
        this.update = request.update();
        this.table = table;
        this.dropUnknown = request.skipBadRows();
        this.fields = table.columns().stream().map(Column::name).toList();
        this.key = Set.copyOf(table.schema().key());
        fields.forEach(field -> places.put(field, places.size()));
    }

    /** Throws if a row is bad, unless the request says to skip those. */
    static RequestRows check(Table table, WriteRequest request, RowStore store) {
        if (request.update() && table.key().isEmpty()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "An update finds rows by their key, and \"%s\" has none.".formatted(table.name()));
        }
        List<Integer> sizes =
                request.messageSizes().isEmpty() ? List.of(request.rows().size()) : request.messageSizes();
        if (sizes.stream().anyMatch(size -> size < 0)
                || sizes.stream().mapToLong(size -> size).sum()
                        != request.rows().size()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, "The message sizes must add up to the number of rows.");
        }
        RequestRows checked = new RequestRows(table, request, store);
        int start = 0;
        for (int size : sizes) {
            checked.addMessage(request.rows().subList(start, start + size), start);
            start += size;
        }
        if (!checked.rejected.isEmpty() && !request.skipBadRows()) {
            String first = checked.rejected.stream()
                    .limit(BAD_ROWS_NAMED)
                    .map(row -> "Row " + row.position() + ": " + row.reason())
                    .collect(Collectors.joining(" "));
            throw new ChestnutException(
                    ErrorCode.INVALID_DATA,
                    "Nothing was stored, because %s of %s rows can't be. %s"
                            .formatted(checked.rejected.size(), request.rows().size(), first));
        }
        return checked;
    }

    long accepted() {
        return messages.stream().mapToLong(List::size).sum();
    }

    List<RejectedRow> rejected() {
        return rejected;
    }

    WriteReport report() {
        return new WriteReport(accepted(), rejected, warnings());
    }

    /** Warnings of what storing the rows will overwrite, which takes a look at the stored ones. */
    List<String> overwrites() {
        if (key.isEmpty()) {
            return List.of();
        }
        Overwrites overwrites = new Overwrites(table, update);
        Cells.Names names = storageNames();
        int row = 0;
        for (List<@Nullable String[]> message : messages) {
            for (@Nullable String[] cells : message) {
                String id = requireNonNull(RowIds.ofKey(table.key(), new Cells(names, cells)));
                overwrites.add(id, positions.get(row), given.get(row));
                row++;
            }
        }
        return overwrites.warnings(store);
    }

    private Cells.Names storageNames() {
        return Cells.Names.of(table.columns().stream().map(Column::storage).toList());
    }

    private List<String> warnings() {
        return unknown.stream()
                .map(field -> "\"%s\" has no field \"%s\", so its values were left out."
                        .formatted(table.name(), shown(field)))
                .toList();
    }

    /** {@code origin} is null for messages, whose rows are known by their content. */
    void sendTo(Batcher batcher, @Nullable Origin origin, String source) {
        if (update) {
            batcher.begin(fields, "", source);
            Iterator<Set<String>> eachGiven = given.iterator();
            messages.forEach(message -> message.forEach(cells -> {
                Set<String> names = eachGiven.next();
                batcher.update(cells, place -> names.contains(fields.get(place)));
            }));
            return;
        }
        if (origin != null) {
            batcher.begin(fields, origin, source);
            messages.forEach(message -> message.forEach(batcher::add));
            return;
        }
        for (List<@Nullable String[]> message : messages) {
            RowDigest digest = new RowDigest(fields);
            message.forEach(digest::add);
            batcher.begin(fields, digest.finish(), source);
            message.forEach(batcher::add);
        }
    }

    private void addMessage(List<? extends Map<String, ?>> rows, int rowsBefore) {
        List<@Nullable String[]> message = new ArrayList<>();
        long position = rowsBefore;
        for (Map<String, ?> row : rows) {
            position++;
            try {
                message.add(cells(row));
                given.add(row.keySet());
                positions.add(position);
            } catch (BadRow bad) {
                rejected.add(new RejectedRow(position, String.valueOf(bad.getMessage())));
            }
        }
        messages.add(message);
    }

    private @Nullable String[] cells(@Nullable Map<String, ?> row) throws BadRow {
        if (row == null) {
            throw new BadRow("It is null, where a map of fields belongs.");
        }
        @Nullable String[] cells = new String[fields.size()];
        boolean anyKnown = false;
        for (Map.Entry<String, ?> cell : row.entrySet()) {
            Integer place = places.get(cell.getKey());
            if (place != null) {
                cells[place] = stored(table.columns().get(place).field(), cell.getValue());
                anyKnown = true;
            } else if (dropUnknown) {
                unknown.add(cell.getKey());
            } else {
                throw new BadRow("\"%s\" has no field \"%s\". %s"
                        .formatted(table.name(), shown(cell.getKey()), Suggestions.offer(cell.getKey(), fields)));
            }
        }
        for (int i = 0; i < cells.length; i++) {
            String cell = cells[i];
            if (key.contains(fields.get(i)) && (cell == null || cell.isEmpty())) {
                throw new BadRow("The key \"%s\" has no value.".formatted(fields.get(i)));
            }
            if (cell == null && table.columns().get(i).field().required() && !keepsStored(row, cells, fields.get(i))) {
                throw new BadRow("\"%s\" is required, and has no value.".formatted(fields.get(i)));
            }
        }
        for (Index index : table.indexes()) {
            int length = index.columns().stream()
                    .map(column -> cells[requireNonNull(places.get(column.name()))])
                    .mapToInt(cell -> cell == null ? 0 : cell.length())
                    .sum();
            if (length > Index.MAX_LENGTH) {
                throw new BadRow("\"%s\" holds %s characters, and the limit for an indexed value is %s."
                        .formatted(index.name(), length, Index.MAX_LENGTH));
            }
        }
        if (!anyKnown && !row.isEmpty()) {
            throw new BadRow("None of its fields is in \"%s\".".formatted(table.name()));
        }
        return cells;
    }

    /** Whether an update leaves a field as it is in a row that is stored. */
    private boolean keepsStored(Map<String, ?> row, @Nullable String[] cells, String field) {
        if (!update || row.containsKey(field)) {
            return false;
        }
        String id = RowIds.ofKey(table.key(), new Cells(storageNames(), cells));
        return id != null && !store.get(table, List.of(id)).isEmpty();
    }

    private static @Nullable String stored(Field field, @Nullable Object given) throws BadRow {
        if (given == null) {
            return null;
        }
        String text = Values.nfc(text(given));
        if (!Names.isWellFormed(text)) {
            throw new BadRow("\"%s\" holds half of a surrogate pair, which is not text.".formatted(field.name()));
        }
        boolean isString = field.type() == FieldType.STRING;
        if (isString
                ? text.isEmpty()
                        && !field.allowed().isEmpty()
                        && !field.allowed().contains("")
                : text.isBlank()) {
            // TrustGraph's loader sends empty text for null.
            return null;
        }
        Object value = Values.parse(field.type(), isString ? text : text.strip());
        if (value == null) {
            throw new BadRow("\"%s\" holds \"%s\", which is not of type %s."
                    .formatted(field.name(), shown(text), field.type().id()));
        }
        if (!field.allowed().isEmpty()
                && field.allowed().stream()
                        .noneMatch(allowed ->
                                Values.compare(requireNonNull(Values.parse(field.type(), allowed)), value) == 0)) {
            throw new BadRow("\"%s\" holds \"%s\", which its enum doesn't allow. %s"
                    .formatted(field.name(), shown(text), Suggestions.offer(text, field.allowed())));
        }
        return Values.text(value);
    }

    static String text(Object given) {
        return switch (given) {
            case Map<?, ?> map -> Json.write(map);
            case Collection<?> list -> Json.write(list);
            // In plain digits, unless they would be too many to hold.
            case Number number
            when Values.parse(FieldType.FLOAT, number.toString()) instanceof BigDecimal plain -> Values.text(plain);
            default -> given.toString();
        };
    }

    private static String shown(String text) {
        return com.google.common.base.Ascii.truncate(text, SHOWN_LENGTH, "...");
    }
}
