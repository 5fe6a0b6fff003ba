package dev.chestnut.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Option;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.schema.Values;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The files of an archive or a folder as one table. Their columns are lined up by heading, and their lines are counted
 * on from file to file. A Parquet file's folders that are named as in {@code year=2031} give it further columns.
 */
final class Parts implements RowSource {
    private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

    private final Content content;
    private final List<Part> parts = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    /** The paths of the files that have rows. */
    private final List<String> filled = new ArrayList<>();

    /** Those that are known before any row is read, with their declared types. */
    private final Map<Slot, Optional<FieldType>> columns = new LinkedHashMap<>();

    private record Part(String path, DataFile file, Map<String, String> partitions) {}

    /** A heading, and how many columns before this one have it too. */
    private record Slot(String heading, int repeat) {}

    /** The option {@code path} chooses among the files. If it names none, it is meant for what is in them. */
    Parts(Content content, ReadOptions options, BiFunction<Content, ReadOptions, DataFile> open) {
        this.content = content;
        Archive archive = content.archive();
        String given = options.path();
        List<String> named = given == null ? List.of() : given.equals("*") ? archive.dataFiles() : archive.named(given);
        List<String> paths = named.isEmpty() ? archive.dataFiles() : named;
        if (given != null
                && named.isEmpty()
                && paths.stream().noneMatch(path -> path.matches("(?i).*(json|jsonl|xml)(\\.gz)?"))) {
            throw content.invalid(
                    "it has no file " + ReadMessages.quote(given) + ". " + Suggestions.offer(given, paths));
        }
        ReadOptions own =
                named.isEmpty() ? options : options.toBuilder().path(null).build();
        for (String path : paths) {
            DataFile file = open.apply(archive.file(path), own);
            add(new Part(path, file, file.declared().isPresent() ? partitions(path) : Map.of()), paths);
        }
        List<String> twins = named.isEmpty() ? archive.twins(filled) : List.of();
        if (!twins.isEmpty()) {
            throw content.invalid(
                    "its files " + ReadMessages.quoteSome(twins) + " seem to hold the same rows. Choose with "
                            + Option.PATH + ", or read all with " + Option.PATH.with("*") + ".");
        }
        if (paths.size() > 1
                && parts.stream().anyMatch(part -> part.file().declared().isEmpty())) {
            warnings.add(
                    "its " + paths.size() + " files are read as one, whose lines are counted on from file to file: "
                            + ReadMessages.quoteSome(paths) + ". " + Option.PATH + " chooses among them.");
        }
        List<String> others = archive.paths().stream()
                .filter(Predicate.not(Set.copyOf(paths)::contains))
                .toList();
        if (named.isEmpty() && !others.isEmpty()) {
            warnings.add("it also holds " + ReadMessages.quoteSome(others) + ". " + Option.PATH
                    + " reads such a file instead.");
        }
    }

    private static Map<String, String> partitions(String path) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String folder : Splitter.on('/').split(path.substring(0, path.lastIndexOf('/') + 1))) {
            int equals = folder.indexOf('=');
            if (equals > 0) {
                values.put(unescape(folder.substring(0, equals)), unescape(folder.substring(equals + 1)));
            }
        }
        return values;
    }

    private static String unescape(String name) {
        return Values.nfc(
                URLDecoder.decode(name.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8));
    }

    /** A later file may lack columns or add some, as a table's parts do over time, but another table is refused. */
    private void add(Part part, List<String> paths) {
        List<Slot> slots;
        try (FileRows rows = part.file().rows()) {
            if (rows.next() != null) {
                filled.add(part.path());
            }
            slots = slots(rows.headings());
        }
        Set<Slot> before = parts.isEmpty()
                ? Set.of()
                : columns.keySet().stream()
                        .filter(slot ->
                                slots.contains(slot) || !part.partitions().containsKey(slot.heading()))
                        .collect(Collectors.toSet());
        boolean covers = slots.containsAll(before);
        boolean within = before.containsAll(slots);
        boolean mustBeEqual = part.file().source().hasHeader() || (!parts.isEmpty() && hasHeader());
        if (!parts.isEmpty()
                && !slots.isEmpty()
                && !before.isEmpty()
                && !(mustBeEqual ? (covers && within) : (covers || within))) {
            throw content.invalid("its files have different columns, so they are not one table. Choose with "
                    + Option.PATH + " among " + ReadMessages.quoteSome(paths) + ".");
        }
        parts.add(part);
        for (int column = 0; column < slots.size(); column++) {
            columns.merge(
                    slots.get(column),
                    Optional.ofNullable(part.file().declaredType(column)),
                    (one, other) -> one.isEmpty() || other.isEmpty() || one.equals(other)
                            ? one.or(() -> other)
                            : Optional.empty());
        }
        part.partitions().keySet().forEach(name -> columns.putIfAbsent(new Slot(name, 0), Optional.empty()));
        content.checkColumns(columns.size(), 1);
    }

    private static List<Slot> slots(List<String> headings) {
        Multiset<String> seen = HashMultiset.create();
        List<Slot> slots = new ArrayList<>();
        headings.forEach(heading -> slots.add(new Slot(heading, seen.add(heading, 1))));
        return slots;
    }

    @Override
    public Optional<DeclaredSchema> declared() {
        return parts.getFirst()
                .file()
                .declared()
                .map(first -> new DeclaredSchema(
                        columns.entrySet().stream()
                                .map(column -> new DeclaredSchema.Column(
                                        column.getKey().heading(),
                                        column.getValue().orElse(null)))
                                .toList(),
                        first.key()));
    }

    @Override
    public boolean hasHeader() {
        return parts.getFirst().file().source().hasHeader();
    }

    @Override
    public boolean suggestsDecimalComma() {
        return parts.getFirst().file().suggestsDecimalComma();
    }

    /** Whether only some of the files look like those of a country with a decimal comma. */
    boolean mixesConventions() {
        return parts.stream().anyMatch(part -> part.file().suggestsDecimalComma() != suggestsDecimalComma());
    }

    @Override
    public FileRows open() {
        return open(Set.of());
    }

    /** Each file's rows are cleaned on their own, since each may have a footer. */
    FileRows open(Set<Long> totals) {
        return new Rows(totals);
    }

    private final class Rows implements FileRows {
        private final Set<Long> totals;
        private final List<Slot> slots = new ArrayList<>(columns.keySet());
        private final List<String> headings = new ArrayList<>();
        private final List<String> all = new ArrayList<>(warnings);
        private final Set<Integer> meaningful = new HashSet<>();
        private final long size =
                parts.stream().mapToLong(part -> part.file().size()).sum();
        private @Nullable FileRows rows;
        private int current = -1;
        private int[] places = new int[0];
        private long linesBefore;
        private long lastLine;
        private long bytesBefore;

        Rows(Set<Long> totals) {
            this.totals = totals;
            slots.forEach(slot -> headings.add(slot.heading()));
        }

        @Override
        public @Nullable RawRow next() {
            while (current < parts.size()) {
                RawRow row = rows == null ? null : rows.next();
                if (rows != null && places.length < rows.headings().size()) {
                    places = slots(rows.headings()).stream()
                            .mapToInt(this::placeOf)
                            .toArray();
                }
                if (row != null) {
                    double share = (bytesBefore + parts.get(current).file().position()) / (double) size;
                    content.advanceTo(share);
                    return lineUp(row, parts.get(current));
                }
                advance();
            }
            return null;
        }

        private void advance() {
            if (rows != null) {
                Part part = parts.get(current);
                rows.warnings().forEach(warning -> all.add("in " + ReadMessages.quote(part.path()) + ", " + warning));
                for (int column = 0; column < places.length; column++) {
                    if (!rows.isFiller(column)) {
                        meaningful.add(places[column]);
                    }
                }
                bytesBefore += part.file().size();
            }
            close();
            linesBefore = lastLine;
            places = new int[0];
            if (++current < parts.size()) {
                rows = parts.get(current)
                        .file()
                        .allRows(totals.stream().map(line -> line - linesBefore).collect(Collectors.toSet()));
            }
        }

        private int placeOf(Slot slot) {
            if (!slots.contains(slot)) {
                content.checkColumns(slots.size() + 1, lastLine);
                slots.add(slot);
                headings.add(slot.heading());
            }
            return slots.indexOf(slot);
        }

        private RawRow lineUp(RawRow row, Part part) {
            lastLine = linesBefore + row.line();
            if (row.fault() != null) {
                String fault = "on line " + row.line() + " of " + ReadMessages.quote(part.path()) + ", " + row.fault();
                return new RawRow(
                        lastLine,
                        row.cells(),
                        row.kinds(),
                        row.meant(),
                        parts.size() > 1 ? fault : row.fault(),
                        row.aside());
            }
            @Nullable String[] cells = new String[slots.size()];
            @Nullable CellKind[] kinds = new CellKind[slots.size()];
            @Nullable String[] meant = row.meant() == null ? null : new String[slots.size()];
            part.partitions().forEach((name, value) -> {
                int place = slots.indexOf(new Slot(name, 0));
                cells[place] = value.equals(NULL_PARTITION) || value.isEmpty() ? null : value;
                kinds[place] = CellKind.TEXT;
            });
            for (int column = 0; column < Math.min(places.length, row.cells().length); column++) {
                cells[places[column]] = row.cells()[column];
                kinds[places[column]] = row.lacks(column) ? null : row.kind(column);
                if (meant != null && row.meant() != null) {
                    meant[places[column]] = row.meant()[column];
                }
            }
            return new RawRow(lastLine, cells, kinds, meant, null, row.aside());
        }

        @Override
        public List<String> headings() {
            return headings;
        }

        @Override
        public boolean isFiller(int column) {
            return !meaningful.contains(column);
        }

        @Override
        public List<String> warnings() {
            return all;
        }

        @Override
        public void close() {
            if (rows != null) {
                rows.close();
                rows = null;
            }
        }
    }
}
