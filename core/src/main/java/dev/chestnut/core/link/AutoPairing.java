package dev.chestnut.core.link;

import com.google.common.base.Splitter;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.MatchRequest.Pairing;
import dev.chestnut.api.Option;
import dev.chestnut.core.rank.PlainText;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Pairs input columns with fields when the user names none: first by their names, then by the words that they share, and
 * last where each side has just one date or one amount left.
 */
final class AutoPairing {
    static final int STORED_ROWS_SAMPLED = 20_000;

    private static final int VALUES_SAMPLED = 300;

    /** The share of a column's words that a field must have. Abbreviations and slips leave it well under a half. */
    private static final double SHARED = 0.25;

    /** The share that a second column needs to be joined to the first. */
    private static final double JOINED = 0.6;

    private static final Set<String> IDS = Set.of("id", "no", "n", "row", "rowid", "index", "key");

    private static final Pattern WHOLE_NAME = Pattern.compile(
            "(full|customer|contact|person|client|member|employee|patient)?name|customer|contact|person");
    private static final PlainText PLAIN = new PlainText(List.of());
    private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

    private record Offer(int column, Column field, double share) {}

    private final InputTable input;
    private final List<Integer> columns;
    private final List<Column> fields;
    private final List<Offer> taken = new ArrayList<>();

    private AutoPairing(Table table, InputTable input, List<Pairing> same) {
        this.input = input;
        this.columns = new ArrayList<>(
                IntStream.range(0, input.columns().size()).boxed().toList());
        this.fields = new ArrayList<>(table.columns());
        for (Pairing pairing : same) {
            columns.remove(Integer.valueOf(input.find(pairing.column())));
            fields.remove(Pairings.field(table, pairing.field()));
        }
    }

    /** @param stored some of the table's rows */
    static List<Pairing> of(Table table, InputTable input, List<Pairing> same, List<Row> stored) {
        if (input.columns().isEmpty()) {
            throw new ChestnutException(ErrorCode.INVALID_DATA, "The input is empty: it has no columns to compare.");
        }
        AutoPairing pairing = new AutoPairing(table, input, same);
        pairing.byName();
        pairing.byWords(stored);
        pairing.byType(Set.of(FieldType.DATE, FieldType.TIMESTAMP));
        pairing.byType(Set.of(FieldType.FLOAT));
        if (pairing.taken.isEmpty()) {
            pairing.byType(Set.of(FieldType.STRING));
        }
        if (pairing.taken.isEmpty()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "No column of the input (%s) is like a field of \"%s\" (%s). Say what to compare with %s."
                            .formatted(
                                    String.join(", ", input.columns()),
                                    table.name(),
                                    table.columns().stream().map(Column::name).collect(Collectors.joining(", ")),
                                    Option.ON));
        }
        return pairing.taken.stream()
                .sorted(Comparator.<Offer>comparingInt(offer -> table.columns().indexOf(offer.field()))
                        .thenComparingInt(Offer::column))
                .map(offer -> new Pairing(
                        input.columns().get(offer.column()), offer.field().name()))
                .toList();
    }

    private void byName() {
        List<Column> ids = fields.stream()
                .filter(field -> IDS.contains(bare(field.name())))
                .toList();
        byName(ids, String::equals);
        byPartsOfAName();
        byName(
                ids,
                (one, other) ->
                        Math.min(one.length(), other.length()) > 3 && (one.startsWith(other) || one.endsWith(other)));
        // Two lists each number their own rows, so a column of row numbers would only pair strangers.
        if (fields.stream().anyMatch(field -> field.type() == FieldType.STRING && !ids.contains(field))
                || taken.stream().anyMatch(offer -> offer.field().type() == FieldType.STRING)) {
            fields.removeIf(field -> ids.contains(field) && field.type() != FieldType.STRING);
        } else {
            // With no text to name a row, its number is all that can.
            byName(List.of(), String::equals);
        }
    }

    /** Pairs the parts of a name on one side with the whole name on the other. To leave one out would match strangers. */
    private void byPartsOfAName() {
        List<Integer> partColumns = columns.stream()
                .filter(column -> Heading.isPartOfAName(input.columns().get(column)))
                .toList();
        List<Column> partFields = fields.stream()
                .filter(field -> Heading.GIVEN_NAME.fits(field.name()) || Heading.FAMILY_NAME.fits(field.name()))
                .toList();
        for (Heading part : List.of(Heading.GIVEN_NAME, Heading.FAMILY_NAME)) {
            partColumns.stream()
                    .filter(column -> part.fits(input.columns().get(column)))
                    .findFirst()
                    .ifPresent(column -> partFields.stream()
                            .filter(field -> part.fits(field.name()))
                            .findFirst()
                            .ifPresent(field -> take(new Offer(column, field, 1))));
        }
        if (partColumns.size() > 1 && partFields.isEmpty()) {
            fields.stream()
                    .filter(field -> WHOLE_NAME.matcher(bare(field.name())).matches())
                    .findFirst()
                    .ifPresent(field -> partColumns.forEach(column -> take(new Offer(column, field, 1))));
        } else if (partFields.size() > 1 && partColumns.isEmpty()) {
            columns.stream()
                    .filter(column -> WHOLE_NAME
                            .matcher(bare(input.columns().get(column)))
                            .matches())
                    .findFirst()
                    .ifPresent(column -> partFields.forEach(field -> take(new Offer(column, field, 1))));
        }
    }

    /** Pairs a column and a field if each is the only one whose name is like the other's. An id must share its values. */
    private void byName(List<Column> ids, BiPredicate<String, String> alike) {
        List<Offer> offers = new ArrayList<>();
        for (int column : columns) {
            String name = bare(input.columns().get(column));
            fields.stream()
                    .filter(field -> !name.isEmpty() && !ids.contains(field))
                    .filter(field -> Stream.of(
                                    bare(field.name()), bare(field.field().label()))
                            .anyMatch(other -> alike.test(name, other) || alike.test(other, name)))
                    .forEach(field -> offers.add(new Offer(column, field, 1)));
        }
        offers.stream()
                .filter(offer -> offers.stream()
                                .filter(other -> other.column() == offer.column()
                                        || other.field().equals(offer.field()))
                                .count()
                        == 1)
                .forEach(this::take);
    }

    private static String bare(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    private void byWords(List<Row> stored) {
        Map<Integer, NavigableSet<String>> samples = samples();
        List<Offer> offers = new ArrayList<>();
        for (Column field : fields) {
            Set<String> words = new HashSet<>();
            stored.stream()
                    .map(row -> row.cells().get(field.storage()))
                    .filter(Objects::nonNull)
                    .distinct()
                    .forEach(cell -> words.addAll(words(cell)));
            // Any two columns of numbers share some by chance.
            double discount = field.type() == FieldType.STRING ? 1 : 0.4;
            samples.forEach((column, values) -> offers.add(new Offer(column, field, discount * share(values, words))));
        }
        offers.sort(Comparator.comparingDouble(offer -> -offer.share()));
        Set<String> heard = new HashSet<>();
        for (Offer offer : offers) {
            if (offer.share() >= SHARED && columns.contains(offer.column())) {
                // Two columns are joined, as a first and a last name are, unless they say the same.
                Set<String> own = Objects.requireNonNull(samples.get(offer.column())).stream()
                        .flatMap(value -> words(value).stream())
                        .collect(Collectors.toSet());
                if (fields.contains(offer.field()) || (offer.share() >= JOINED && !heard.containsAll(own))) {
                    heard.addAll(own);
                    take(offer);
                }
            }
        }
    }

    /** Some distinct values of each column that is left, chosen by their hashes so that the rows' order changes nothing. */
    private Map<Integer, NavigableSet<String>> samples() {
        Comparator<String> byHash = Comparator.<String>comparingInt(text -> Grams.mix(text.hashCode()))
                .thenComparing(Comparator.naturalOrder());
        Map<Integer, NavigableSet<String>> samples = new TreeMap<>();
        columns.forEach(column -> samples.put(column, new TreeSet<>(byHash)));
        if (!samples.isEmpty() && !fields.isEmpty()) {
            input.forEach(row -> samples.forEach((column, values) -> {
                String cell = row.get(column);
                if (cell != null && values.add(cell) && values.size() > VALUES_SAMPLED) {
                    values.pollLast();
                }
            }));
        }
        return samples;
    }

    /** Short numbers are left out, since any two columns of them overlap. */
    private static List<String> words(String cell) {
        return WORDS.splitToStream(PLAIN.of(cell))
                .filter(word -> word.length() > 2 || !Character.isDigit(word.charAt(0)))
                .toList();
    }

    private static double share(Set<String> values, Set<String> words) {
        return values.stream()
                .map(AutoPairing::words)
                .mapToDouble(
                        own -> (double) own.stream().filter(words::contains).count() / Math.max(1, own.size()))
                .average()
                .orElse(0);
    }

    private void byType(Set<FieldType> types) {
        List<Integer> typedColumns = columns.stream()
                .filter(column -> types.contains(input.type(column)))
                .toList();
        List<Column> typedFields =
                fields.stream().filter(field -> types.contains(field.type())).toList();
        if (typedColumns.size() == 1 && typedFields.size() == 1) {
            take(new Offer(typedColumns.getFirst(), typedFields.getFirst(), 0));
        }
    }

    private void take(Offer offer) {
        taken.add(offer);
        columns.remove(Integer.valueOf(offer.column()));
        fields.remove(offer.field());
    }
}
