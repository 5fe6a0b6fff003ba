package dev.chestnut.formats.load;

import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Option;
import dev.chestnut.api.Schema;
import dev.chestnut.core.write.ExistingRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Decides under which digest and source each file's rows are stored, which makes them new rows or stored ones again. */
final class Origins {
    private static final int DIGEST_BYTES = 10;

    private Origins() {}

    /**
     * Where one file's rows go.
     *
     * @param ordinal that of the earlier load whose rows these are, if they are
     * @param isTwin whether another file of this load brings the same rows
     */
    record Origin(
            FileLoad load,
            String digest,
            String source,
            @Nullable Long ordinal,
            boolean isTwin) {}

    /** {@code stored} is null unless the files are added to the rows of a table without a key. */
    static List<Origin> decide(
            List<FileLoad> loads,
            List<Input> inputs,
            Schema schema,
            @Nullable ExistingRows stored,
            LoadOptions options,
            Remarks remarks) {
        List<Origin> origins = new ArrayList<>();
        Map<String, String> namesByDigest = new HashMap<>();
        for (int i = 0; i < loads.size(); i++) {
            FileLoad load = loads.get(i);
            String source =
                    Objects.requireNonNullElse(options.source(), inputs.get(i).source());
            boolean byDigest = schema.key().isEmpty() && load.sound() > 0;
            String twin = byDigest ? namesByDigest.putIfAbsent(load.digest(), load.name()) : null;
            ExistingRows.Earlier earlier =
                    byDigest && stored != null ? stored.earlier(load.digest()).orElse(null) : null;
            if (options.append() && (twin != null || earlier != null)) {
                origins.add(new Origin(load, unusedDigest(), source, null, false));
                continue;
            }
            if (twin != null) {
                remarks.warn(load.name() + " has the same rows as " + twin + ", so they are stored once. "
                        + Option.APPEND + " stores both.");
            } else if (earlier != null && (source.isEmpty() || !source.equals(earlier.source()))) {
                remarks.warn(load.name() + " has the same rows as "
                        + (earlier.source().isEmpty() ? "a file" : earlier.source() + ",")
                        + " which was loaded before, so they are not added again. " + Option.APPEND + " adds them.");
            }
            // The rows keep their first source, by which a later edit of that file is known.
            boolean keepsSource = earlier != null && !earlier.source().isEmpty() && options.source() == null;
            origins.add(new Origin(
                    load,
                    load.digest(),
                    earlier != null && keepsSource ? earlier.source() : source,
                    earlier == null ? null : earlier.ordinal(),
                    twin != null));
        }
        return origins;
    }

    private static String unusedDigest() {
        byte[] bytes = new byte[DIGEST_BYTES];
        ThreadLocalRandom.current().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
