package dev.chestnut.core.catalog;

import static java.util.Objects.requireNonNull;

import dev.chestnut.core.spi.Catalog;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Catalog entries that never change, and that last for at least a day. They are filed under the day of their writing,
 * and the first to be written on a day removes those from before yesterday, a whole day at a time.
 */
public final class ExpiringEntries {
    /** On a cluster, writes to one folder of the catalog contend, so each day has many. */
    private static final int FOLDERS = 64;

    /** Until this time of day, another process may still be writing under yesterday's date. */
    private static final LocalTime OVERLAP = LocalTime.of(0, 10);

    private final Catalog catalog;
    private final String kind;
    private final InstantSource clock;

    public ExpiringEntries(Catalog catalog, String kind, InstantSource clock) {
        this.catalog = catalog;
        this.kind = kind;
        this.clock = clock;
    }

    public @Nullable String get(String name) {
        LocalDate today = now().toLocalDate();
        String value = get(today, name);
        return value != null ? value : get(today.minusDays(1), name);
    }

    /** Stores a value unless the name has one, and returns the one that it now has. */
    public String putAbsent(String name, String value) {
        LocalDateTime now = now();
        LocalDate yesterday = now.toLocalDate().minusDays(1);
        String earlier = now.toLocalTime().isBefore(OVERLAP) ? putAbsent(yesterday, name, value) : get(yesterday, name);
        return putAbsent(now.toLocalDate(), name, earlier != null ? earlier : value);
    }

    private @Nullable String get(LocalDate day, String name) {
        Catalog.Entry entry = catalog.get(key(day, name));
        return entry == null ? null : entry.value();
    }

    private String putAbsent(LocalDate day, String name, String value) {
        if (catalog.get(days() + day) == null) {
            removeBefore(day.minusDays(1));
            var unused = catalog.putAbsent(Map.of(days() + day, ""));
        }
        String key = key(day, name);
        return requireNonNull(catalog.putAbsent(Map.of(key, value)).get(key));
    }

    private void removeBefore(LocalDate firstKept) {
        for (String listed : catalog.keys(days())) {
            LocalDate day = LocalDate.parse(listed.substring(days().length()));
            if (day.isBefore(firstKept)) {
                catalog.removeAll(prefix(day));
                catalog.removeAll(listed);
            }
        }
    }

    /** The prefix under which the days that have entries are listed. */
    private String days() {
        return kind + "/days/";
    }

    private String prefix(LocalDate day) {
        return kind + "/" + day + "/";
    }

    private String key(LocalDate day, String name) {
        return prefix(day) + Math.floorMod(name.hashCode(), FOLDERS) + "/" + name;
    }

    private LocalDateTime now() {
        return LocalDateTime.ofInstant(clock.instant(), ZoneOffset.UTC);
    }
}
