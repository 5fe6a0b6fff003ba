package dev.chestnut.formats.load;

import dev.chestnut.api.Option;
import dev.chestnut.formats.read.ReadMessages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What two sets of rows without a key have in common.
 *
 * @param distinct how many of the shared rows differ from each other
 * @param among the number of rows that the shared ones are measured against
 */
record SharedRows(long shared, long distinct, long among) {
    /** Two sets are taken to be unrelated once so many rows of one have been mostly unlike the other's. */
    static final int SAMPLE_ROWS = 256;

    /** Fewer different rows than this could be in two unrelated files. */
    private static final int TELLING_ROWS = 3;

    /** From so many rows on, all but one is nearly all. */
    private static final int SEVERAL_ROWS = 5;

    boolean areMost() {
        return 2 * shared > among;
    }

    boolean areNearlyAll() {
        return distinct >= TELLING_ROWS
                && 2 * distinct >= shared
                && (10 * shared >= 9 * among || (among >= SEVERAL_ROWS && shared == among - 1));
    }

    /** Compares the files of one load with each other, in the fields that all of them have. */
    static void amongFiles(List<Origins.Origin> origins, boolean replace, Stops stops) {
        List<FileLoad> loads = origins.stream()
                .filter(origin -> !origin.isTwin() && origin.load().sound() > 0)
                .map(Origins.Origin::load)
                .toList();
        // Files that were loaded before add no rows, and so double none.
        if (loads.size() < 2 || origins.stream().allMatch(origin -> origin.ordinal() != null)) {
            return;
        }
        List<String> fields = new ArrayList<>(loads.getFirst().survey().fields());
        loads.forEach(load -> fields.retainAll(load.survey().fields()));
        if (fields.isEmpty()) {
            return;
        }
        List<Hashes> hashes = loads.stream().map(load -> hash(load, fields)).toList();
        for (int later = 1; later < loads.size(); later++) {
            FileLoad load = loads.get(later);
            boolean warned = false;
            for (int earlier = 0; earlier < later; earlier++) {
                SharedRows rows = between(hashes.get(earlier), hashes.get(later));
                // Each file gets one warning at most, and one reason to stop.
                if (rows.areNearlyAll() || (rows.areMost() && !warned)) {
                    rows.report(load, loads.get(earlier), replace, stops);
                    warned = true;
                }
                if (rows.areNearlyAll()) {
                    break;
                }
            }
        }
    }

    private void report(FileLoad load, FileLoad other, boolean replace, Stops stops) {
        String fact = load.survey()
                .says(shared + " of its " + ReadMessages.count(load.sound(), "row") + " are also in " + other.name()
                        + ", and the table has no key, so they ");
        String advice = "Load only one of the files, or name a key with " + Option.KEY;
        if (!areNearlyAll()) {
            stops.warn(fact + "are stored twice.");
        } else if (replace) {
            stops.addLoss(fact + "would be doubled.", advice);
        } else {
            stops.add(fact + "would be doubled. " + advice + ", or add all the rows with " + Option.APPEND + ".");
        }
    }

    private static Hashes hash(FileLoad load, List<String> fields) {
        int[] places = fields.stream().mapToInt(load.survey().fields()::indexOf).toArray();
        LongStream.Builder all = LongStream.builder();
        load.forEach(line -> {
            @Nullable String[] cells = line.cells();
            if (cells != null) {
                @Nullable String[] values = new String[places.length];
                Arrays.setAll(values, i -> cells[places[i]]);
                all.add(RowValues.hash(values));
            }
        });
        return new Hashes(all.build());
    }

    private static SharedRows between(Hashes one, Hashes other) {
        Hashes fewer = one.size() <= other.size() ? one : other;
        Hashes more = one.size() <= other.size() ? other : one;
        more.putAllBack();
        long shared = 0;
        long distinct = 0;
        PrimitiveIterator.OfLong each = fewer.iterator();
        for (long read = 0; each.hasNext() && (read < SAMPLE_ROWS || 4 * shared >= read); read++) {
            int taken = more.take(each.nextLong());
            shared += taken > 0 ? 1 : 0;
            distinct += taken == 1 ? 1 : 0;
        }
        return new SharedRows(shared, distinct, fewer.size());
    }
}
