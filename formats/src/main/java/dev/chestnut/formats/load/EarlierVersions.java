package dev.chestnut.formats.load;

import dev.chestnut.api.Option;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.write.ExistingRows;
import dev.chestnut.formats.read.ReadMessages;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds an earlier version of a file among the rows of a table without a key, where loading it would double them. Each
 * file or message that was stored is compared on its own, and then all of them together.
 */
final class EarlierVersions {
    private final FileLoad load;
    private final String source;
    private final ExistingRows stored;
    private final RowValues values;
    private final Hashes hashes;

    /** For each field, the sum of the hashes of the file's values, and whether they are all the same. */
    private final long[] sums;

    private final boolean[] varies;

    private long rowsRead;

    /** The most rows that the file shares with one origin, where they are most of either. */
    private long mostShared;

    /** The stored rows of one file or message, as far as they have been read. */
    private final class Origin {
        final String id;
        final String from;
        final boolean isSameSource;
        final long[] ownSums = new long[sums.length];
        long rows;
        long shared;
        long distinct;

        Origin(Row first) {
            this.id = RowIds.originOf(first.id());
            this.from = first.source();
            this.isSameSource = isSameSource(from, source);
            hashes.putAllBack();
        }

        void add(Row row) {
            @Nullable String[] cells = values.of(row);
            int taken = hashes.take(RowValues.hash(cells));
            rows++;
            rowsRead++;
            shared += taken > 0 ? 1 : 0;
            distinct += taken == 1 ? 1 : 0;
            Arrays.setAll(ownSums, i -> ownSums[i] + RowValues.hash(cells[i]));
        }

        boolean isUnrelated() {
            return !isSameSource && rows >= SharedRows.SAMPLE_ROWS && 2 * shared < rows;
        }

        /** What makes these rows a version of the file, if anything does. */
        Optional<String> likeness() {
            long fewer = Math.min(rows, load.sound());
            SharedRows common = new SharedRows(shared, distinct, fewer);
            boolean mostly = common.areNearlyAll()
                    || (isSameSource
                            &&
                            // One shared row says little where the source has no name, unless it is one of two on each
                            // side.
                            ((common.areMost() && (shared > 1 || !source.isEmpty()))
                                    || (shared == 1 && rows == 2 && load.sound() == 2)));
            String earlier = from.isEmpty() ? "an earlier load" : from;
            mostShared = common.areMost() ? Math.max(mostShared, shared) : mostShared;
            if (mostly) {
                return Optional.of(
                        shared + " of its " + ReadMessages.count(load.sound(), "row") + " came before from " + earlier);
            }
            long varying =
                    IntStream.range(0, sums.length).filter(i -> varies[i]).count();
            long equal = IntStream.range(0, sums.length)
                    .filter(i -> varies[i] && sums[i] == ownSums[i])
                    .count();
            return isSameSource && rows == load.sound() && 2 * equal > varying
                    ? Optional.of(
                            "in most columns, its " + ReadMessages.count(rows, "row") + " came before from " + earlier)
                    : Optional.empty();
        }
    }

    private EarlierVersions(FileLoad load, String source, ExistingRows stored, List<String> fields) {
        this.load = load;
        this.source = source;
        this.stored = stored;
        this.values = new RowValues(fields, stored.table());
        this.sums = new long[fields.size()];
        this.varies = new boolean[fields.size()];
        this.hashes = hashFile();
    }

    /** Stops the load if the file was loaded before in another version, and warns if it may have been. */
    static void check(FileLoad load, String source, ExistingRows stored, Stops stops) {
        Set<String> known = stored.table().columns().stream().map(Column::name).collect(Collectors.toSet());
        List<String> shared =
                load.survey().fields().stream().filter(known::contains).toList();
        if (!shared.isEmpty()) {
            new EarlierVersions(load, source, stored, shared).report(stops);
        }
    }

    private void report(Stops stops) {
        Optional<String> likeness = search();
        // An export holds the rows of many small loads and writes, none of which says much alone.
        long found = Math.max(mostShared, hashes.distinctTaken());
        String fact = found + " of its " + ReadMessages.count(load.sound(), "row") + (found == 1 ? " is" : " are")
                + " stored already";
        if (likeness.isPresent()
                || new SharedRows(found, hashes.distinctTaken(), Math.max(rowsRead, load.sound())).areNearlyAll()) {
            stops.add(load.survey()
                    .says(likeness.orElse(fact)
                            + ", and the table has no key, so they would be doubled. Swap all the table's rows with "
                            + Option.REPLACE
                            + ", adding " + Option.KEY
                            + " so that later loads replace rows one by one, or add these rows anyway with "
                            + Option.APPEND + "."));
        } else if (mostShared > 0 || 2 * found > load.sound()) {
            stops.warn(load.survey()
                    .says(fact
                            + ", and the table has no key, so such rows are added again. If the file is a new version, "
                            + Option.REPLACE + " swaps all the table's rows for it."));
        }
    }

    /** A file that was moved to another folder is still the same source. */
    private static boolean isSameSource(String one, String other) {
        return one.equals(other)
                || (one.startsWith("file:")
                        && other.startsWith("file:")
                        && one.endsWith(other.substring(Math.max(0, other.lastIndexOf('/')))));
    }

    private Hashes hashFile() {
        int[] places = values.placesIn(load);
        LongStream.Builder all = LongStream.builder();
        long[] first = new long[sums.length];
        load.forEach(line -> {
            if (line.cells() != null) {
                @Nullable String[] cells = values.of(load, places, line.cells());
                all.add(RowValues.hash(cells));
                for (int i = 0; i < sums.length; i++) {
                    long hash = RowValues.hash(cells[i]);
                    first[i] = first[i] == 0 ? hash : first[i];
                    varies[i] |= hash != first[i];
                    sums[i] += hash;
                }
            }
        });
        return new Hashes(all.build());
    }

    private Optional<String> search() {
        String after = null;
        while (true) {
            Origin origin = null;
            try (Stream<Row> rows = stored.scan(after)) {
                for (Iterator<Row> each = rows.iterator();
                        (origin == null || !origin.isUnrelated()) && each.hasNext(); ) {
                    Row row = each.next();
                    if (origin == null || !RowIds.originOf(row.id()).equals(origin.id)) {
                        if (origin != null && origin.likeness().isPresent()) {
                            return origin.likeness();
                        }
                        origin = new Origin(row);
                        after = RowIds.endOfOrigin(row.id());
                    }
                    origin.add(row);
                }
            }
            if (origin == null || !origin.isUnrelated()) {
                return origin == null ? Optional.empty() : origin.likeness();
            }
        }
    }
}
