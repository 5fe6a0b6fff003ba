package dev.chestnut.formats.read;

import dev.chestnut.api.Option;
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

    /** Those of the options in use that were not given, as a message writes them. */
    public static List<String> beyond(ReadOptions used, ReadOptions given) {
        List<String> words = spell(used);
        words.removeAll(spell(given));
        return words;
    }

    private static List<String> spell(ReadOptions options) {
        List<String> words = new ArrayList<>();
        add(words, Option.FORMAT, options.format());
        add(words, Option.ENCODING, options.encoding());
        add(words, Option.DELIMITER, options.delimiter());
        add(words, Option.PATH, options.path());
        add(words, Option.SHEET, options.sheet());
        if (options.noHeader()) {
            words.add(Option.NO_HEADER.toString());
        }
        add(words, Option.SKIP_ROWS, options.skipRows());
        add(words, Option.HEADER_ROWS, options.headerRows() == 1 ? null : options.headerRows());
        add(words, Option.SKIP_FOOTER, options.skipFooter() == 0 ? null : options.skipFooter());
        options.nulls().forEach(text -> add(words, Option.NULLS, text));
        add(words, Option.DATE_ORDER, options.dateOrder());
        add(words, Option.DECIMAL, options.decimal());
        return words;
    }

    private static void add(List<String> words, Option option, @Nullable Object value) {
        if (value != null) {
            words.add(option.with(value instanceof Enum<?> named ? named.name().toLowerCase(Locale.ROOT) : value));
        }
    }

    private static <T> @Nullable T either(@Nullable T given, @Nullable T earlier) {
        return given != null ? given : earlier;
    }
}
