package dev.chestnut.formats.read;

import dev.chestnut.api.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Combines the reading options that a load gives with those that earlier loads of its table gave. */
public final class LastingOptions {
    private LastingOptions() {}

    /** What is given comes first, and texts that mean no value add up. */
    public static ReadOptions merge(ReadOptions given, ReadOptions earlier) {
        boolean givesHeader = given.noHeader() || given.headerRows() != 1;
        return ReadOptions.builder()
                .format(either(given.format(), earlier.format()))
                .encoding(either(given.encoding(), earlier.encoding()))
                .delimiter(either(given.delimiter(), earlier.delimiter()))
                .path(either(given.path(), earlier.path()))
                .sheet(either(given.sheet(), earlier.sheet()))
                .skipRows(either(given.skipRows(), earlier.skipRows()))
                .dateOrder(either(given.dateOrder(), earlier.dateOrder()))
                .decimal(either(given.decimal(), earlier.decimal()))
                .noHeader((givesHeader ? given : earlier).noHeader())
                .headerRows((givesHeader ? given : earlier).headerRows())
                .skipFooter((given.skipFooter() != 0 ? given : earlier).skipFooter())
                .nulls(Stream.concat(earlier.nulls().stream(), given.nulls().stream())
                        .distinct()
                        .toList())
                .build();
    }

    /** Whether the two may find a file's header in different places, or split it differently. */
    static boolean differInLayout(ReadOptions one, ReadOptions other) {
        return !one.equals(other.toBuilder()
                .skipFooter(one.skipFooter())
                .nulls(one.nulls())
                .dateOrder(one.dateOrder())
                .decimal(one.decimal())
                .build());
    }

    /** Those of the options in use that were not given, as on the command line. */
    public static List<String> beyond(ReadOptions used, ReadOptions given) {
        List<String> words = spell(used);
        words.removeAll(spell(given));
        return words;
    }

    private static List<String> spell(ReadOptions options) {
        List<String> words = new ArrayList<>();
        add(words, "--input-format", options.format());
        add(words, "--encoding", options.encoding());
        add(words, "--delimiter", options.delimiter());
        add(words, "--path", options.path());
        add(words, "--sheet", options.sheet());
        if (options.noHeader()) {
            words.add("--no-header");
        }
        add(words, "--skip-rows", options.skipRows());
        add(words, "--header-rows", options.headerRows() == 1 ? null : options.headerRows());
        add(words, "--skip-footer", options.skipFooter() == 0 ? null : options.skipFooter());
        options.nulls().forEach(text -> add(words, "--null", text));
        add(words, "--date-order", options.dateOrder());
        add(words, "--decimal", options.decimal());
        return words;
    }

    private static void add(List<String> words, String option, @Nullable Object value) {
        if (value instanceof Enum<?> || value instanceof Integer) {
            words.add(option + " " + value.toString().toLowerCase(Locale.ROOT));
        } else if (value != null) {
            words.add(option + " " + Wording.quote(value.toString()));
        }
    }

    private static <T> @Nullable T either(@Nullable T given, @Nullable T earlier) {
        return given != null ? given : earlier;
    }
}
