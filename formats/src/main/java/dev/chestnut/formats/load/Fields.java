package dev.chestnut.formats.load;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Option;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.read.ReadMessages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The fields known so far in a load, and which heading stands for which. */
final class Fields {
    /** What a file's headings most likely are. */
    enum Headings {
        LABELS,
        NAMES,
        /** There are none, and columns come in the order of the fields. */
        PLACES
    }

    /**
     * A file's column and its field, which may be a new one.
     *
     * @param isLoose whether the heading differs from a known field's name and label in more than case and spacing
     */
    record Match(int column, String heading, String field, boolean isNew, boolean isLoose) {}

    private final List<Field> known;
    private final boolean growing;

    /** Unless {@code growing}, a heading that stands for no known field is given none. */
    Fields(List<Field> known, boolean growing) {
        this.known = List.copyOf(known);
        this.growing = growing;
    }

    List<Field> all() {
        return known;
    }

    /** These fields and the new ones among the matches, whose types are yet to be found. */
    Fields with(List<Match> matches) {
        Stream<Field> added = matches.stream()
                .filter(Match::isNew)
                .map(match -> new Field(match.field(), FieldType.STRING, match.heading(), "", false, List.of()));
        return new Fields(Stream.concat(known.stream(), added).toList(), growing);
    }

    /**
     * Gives each wanted column a field of its own. The surest kind of likeness is tried on all the columns before the
     * next, so their order decides only between headings that are the same.
     */
    List<Match> match(List<String> headings, IntPredicate wanted, Headings kind) {
        List<Integer> open = IntStream.range(0, headings.size())
                .filter(wanted)
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
        Map<Integer, Match> matches = new TreeMap<>();
        Set<Field> free = new LinkedHashSet<>(known);
        for (Likeness likeness : likenesses(headings, kind)) {
            if (open.isEmpty() || free.isEmpty()) {
                break;
            }
            Map<String, Deque<Field>> byText = new HashMap<>();
            free.forEach(field -> byText.computeIfAbsent(likeness.ofField().apply(field), text -> new ArrayDeque<>())
                    .add(field));
            for (int column : open) {
                String text = likeness.ofColumn().apply(column);
                Deque<Field> alike = text.isEmpty() && !headings.get(column).isEmpty() ? null : byText.get(text);
                String heading = headings.get(column);
                Field field = alike == null
                        ? null
                        : alike.stream()
                                .filter(each ->
                                        kind == Headings.PLACES || !ColumnNames.differInUnit(heading, each.label()))
                                .findFirst()
                                .orElse(null);
                if (alike != null && field != null) {
                    alike.remove(field);
                    free.remove(field);
                    boolean loose = !heading.isEmpty()
                            && !ColumnNames.isPlainly(heading, field.name())
                            && !ColumnNames.isPlainly(heading, field.label());
                    matches.put(column, new Match(column, heading, field.name(), false, loose));
                }
            }
            open.removeAll(matches.keySet());
        }
        if (growing) {
            nameNew(headings, open).forEach(match -> matches.put(match.column(), match));
        }
        return List.copyOf(matches.values());
    }

    /** A column and a field are alike if these give the same text. */
    private record Likeness(Function<Integer, String> ofColumn, Function<Field, String> ofField) {}

    private List<Likeness> likenesses(List<String> headings, Headings kind) {
        if (kind == Headings.PLACES) {
            return List.of(new Likeness(String::valueOf, field -> String.valueOf(known.indexOf(field))));
        }
        Likeness label = new Likeness(headings::get, Field::label);
        Likeness name = new Likeness(headings::get, Field::name);
        return List.of(
                kind == Headings.LABELS ? label : name,
                kind == Headings.LABELS ? name : label,
                new Likeness(column -> lower(headings.get(column)), field -> lower(field.label())),
                new Likeness(column -> lower(headings.get(column)), field -> lower(field.name())),
                new Likeness(column -> letters(headings.get(column), column), field -> letters(field.label(), -1)),
                new Likeness(column -> letters(headings.get(column), column), field -> letters(field.name(), -1)),
                // Two headings in another script can share a Latin spelling, so it counts only for a Latin label.
                new Likeness(
                        column -> ColumnNames.forHeading(headings.get(column), column),
                        field -> ColumnNames.isAscii(field.label()) ? field.name() : ""));
    }

    private static String lower(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }

    /** Only the letters and digits, in lower case. */
    private static String letters(String text, int column) {
        String source = text.isEmpty() ? ColumnNames.forHeading(text, column) : text;
        return lower(source).replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "");
    }

    /** A heading that is its own name keeps it; of the others that would share one, the later get a number. */
    private List<Match> nameNew(List<String> headings, List<Integer> columns) {
        Set<String> taken = known.stream().map(Field::name).collect(Collectors.toCollection(HashSet::new));
        Map<Integer, String> bases = new LinkedHashMap<>();
        columns.forEach(column -> bases.put(column, ColumnNames.forHeading(headings.get(column), column)));
        Map<Integer, String> names = new HashMap<>();
        for (boolean exactOnly : new boolean[] {true, false}) {
            bases.forEach((column, base) -> {
                if ((!exactOnly || base.equals(headings.get(column))) && taken.add(base)) {
                    names.put(column, base);
                }
            });
        }
        Map<String, Integer> lastNumbers = new HashMap<>();
        List<Match> matches = new ArrayList<>();
        bases.forEach((column, base) -> {
            String name = names.get(column);
            while (name == null) {
                String numbered = base + "_" + (lastNumbers.merge(base, 1, Integer::sum) + 1);
                name = taken.add(numbered) ? numbered : null;
            }
            matches.add(new Match(column, headings.get(column), name, true, false));
        });
        return matches;
    }

    /** The field that an option means by a name or a heading. */
    Optional<String> find(String given) {
        return new Fields(known, false)
                .match(List.of(Values.nfc(given.strip())), column -> !given.isBlank(), Headings.NAMES).stream()
                        .map(Match::field)
                        .findFirst();
    }

    String require(String given, Option option) {
        return find(given)
                .orElseThrow(() -> new ChestnutException(
                        ErrorCode.INVALID_REQUEST,
                        option + " names " + ReadMessages.quote(given) + ", which is not a field. "
                                + Suggestions.offer(given, names())));
    }

    List<String> names() {
        return known.stream().map(Field::name).toList();
    }
}
