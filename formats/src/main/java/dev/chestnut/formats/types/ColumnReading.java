package dev.chestnut.formats.types;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.ReadOptions.DateOrder;
import dev.chestnut.formats.read.CellKind;
import dev.chestnut.formats.read.Wording;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a whole column means. Its notation is what the user gave, or else what its own cells show, or else what the
 * file's other columns agree on.
 */
public final class ColumnReading {
    private static final Pattern GAP =
            Pattern.compile("(?i)|n/?a|n\\.a\\.|nan|null|nil|none|\\\\N|[-.?\u2013\u2014]+|#.+");
    private static final int FEW = 3;

    private final ColumnProfile cells;
    private final NumberProfile numbers;
    private final DateProfile dates;
    private final Notation notation;
    private final char mark;
    private final int traits;
    private final boolean pointIsAGuess;
    private final Heading heading;

    /** {@code commaLikely} says that the file is of a kind that often has decimal commas. */
    ColumnReading(ColumnProfile cells, Heading heading, Notation fileWide, boolean commaLikely) {
        this.heading = heading;
        this.cells = cells;
        this.numbers = cells.numbers;
        this.dates = cells.dates;
        Notation given = cells.given;
        Character decimal =
                given.decimal() != null ? given.decimal() : numbers.shownMark().orElse(fileWide.decimal());
        boolean ordered = given.dateOrder() != null && (given.dateOrder() != DateOrder.YMD || dates.shortYears.any());
        DateOrder order = ordered ? given.dateOrder() : dates.shownOrder().orElse(fileWide.dateOrder());
        this.pointIsAGuess = decimal == null && commaLikely && numbers.unclearPoints.any();
        this.mark = decimal == null ? '.' : decimal;
        this.traits = numbers.traits(mark);
        this.notation = new Notation(
                decimal == null && numbers.unclearCommas.any() ? null : Character.valueOf(mark),
                order,
                given.shortYears());
    }

    /** The notation that the column's own cells show, whatever the user gave. */
    public Notation shown() {
        return new Notation(
                cells.shownDecimal().orElse(null), cells.shownDateOrder().orElse(null), false);
    }

    public ColumnProfile profile() {
        return cells;
    }

    /** Turns the column's cells into stored text. */
    public Notation notation() {
        return notation;
    }

    /** The narrowest type that loses nothing, or none for a column without values. */
    public Optional<FieldType> inferred() {
        if (cells.values() == 0) {
            return Optional.empty();
        }
        FieldType likely = likelyType();
        return Optional.of(holds(likely) && !isDoubtful(likely) ? likely : FieldType.STRING);
    }

    /** Whether the column, as text, holds what people would type to find a row. */
    public boolean isTypedByPeople() {
        return cells.text.isTypedByPeople(heading);
    }

    /** Whether the column, as whole numbers, holds such things as order numbers, and neither amounts nor row numbers. */
    public boolean numbersThings() {
        return (traits & (Numbers.NEGATIVE | Numbers.MARKED)) == 0 && cells.text.holdsNumberedThings(heading);
    }

    private boolean holdsPhones() {
        return (traits & Numbers.NEGATIVE) == 0 && cells.text.holdsPhones(heading);
    }

    /** The type of the commonest sort of cell, apart from ordinary text. */
    private FieldType likelyType() {
        FieldType number = (traits & Numbers.DECIMAL) != 0
                ? FieldType.FLOAT
                : (traits & Numbers.BEYOND_32_BITS) != 0 ? FieldType.LONG : FieldType.INTEGER;
        FieldType date = dates.hasTimes ? FieldType.TIMESTAMP : FieldType.DATE;
        return Stream.of(number, date, FieldType.TIME, FieldType.BOOLEAN, FieldType.UUID)
                .filter(type -> alike(type).any())
                .max(Comparator.comparingLong(type -> alike(type).count()))
                .orElse(FieldType.STRING);
    }

    private Sightings alike(FieldType type) {
        return switch (type) {
            case STRING -> cells.others;
            case INTEGER, LONG, FLOAT -> numbers.all;
            case DATE, TIMESTAMP -> dates.all;
            case TIME -> cells.times;
            case BOOLEAN -> cells.booleans;
            case UUID -> cells.uuids;
        };
    }

    /** Whether every cell is a value of the type, with nothing lost. */
    public boolean holds(FieldType type) {
        if (type == FieldType.STRING || cells.values() == 0) {
            return true;
        }
        if (alike(type).count() < cells.values()
                || question(type).isPresent()
                || misfits(type).any()) {
            return false;
        }
        return switch (type) {
            case INTEGER, LONG, FLOAT ->
                (traits & (Numbers.CODE | Numbers.MONEY | Numbers.excluded(type))) == 0
                        && !((traits & Numbers.RESPELLED) != 0 && holdsPhones());
            case DATE -> !dates.hasTimesPastMidnight;
            case STRING, TIMESTAMP, TIME, BOOLEAN, UUID -> true;
        };
    }

    /** Whether the cells fit the type, but may well be meant as text. */
    private boolean isDoubtful(FieldType type) {
        return switch (type) {
            case INTEGER, LONG, FLOAT ->
                numbers.strings.any()
                        || holdsPhones()
                        || ((traits & Numbers.DOUBTFUL) != 0 && (traits & (Numbers.FRACTION | Numbers.NEGATIVE)) == 0);
            case DATE, TIMESTAMP -> !dates.hasLikelyYear;
            case TIME -> !cells.hasSureTime;
            case BOOLEAN -> cells.hasQuotedBoolean;
            case STRING, UUID -> false;
        };
    }

    /** The cells of the type's sort that are in another notation than the column's. */
    private Sightings misfits(FieldType type) {
        return isNumber(type)
                ? numbers.misfits(mark)
                : isDate(type) ? dates.misfits(notation.dateOrder()) : new Sightings();
    }

    /** Whether every cell fits the type and is stored just as it is written. */
    public boolean isVerbatim(FieldType type) {
        return holds(type)
                && (type == FieldType.STRING || !cells.hasPadding)
                && switch (type) {
                    case INTEGER, LONG, FLOAT -> Numbers.isVerbatim(traits, type);
                    case DATE -> !dates.respelled.any() && !dates.hasTimes;
                    case TIMESTAMP -> !dates.respelled.any();
                    case TIME -> !cells.hasRespelledTime;
                    case STRING, BOOLEAN, UUID -> true;
                };
    }

    /** What the user must settle before the column can be read as the type. */
    public Optional<String> question(FieldType type) {
        if (isNumber(type) && notation.decimal() == null) {
            return Optional.of(numbers.unclearCommas.first() + " is ambiguous: its comma may mark thousands or"
                    + " decimals. Name the decimal mark with --decimal . or --decimal ,");
        }
        if (isDate(type) && dates.shortYears.any() && !notation.shortYears()) {
            return Optional.of(dates.shortYears.first() + " is ambiguous: its year has two digits. --date-order dmy,"
                    + " mdy or ymd reads such dates, as 1969 to 2068.");
        }
        if (isDate(type)
                && dates.unclear.any()
                && (notation.dateOrder() == null || notation.dateOrder() == DateOrder.YMD)) {
            return Optional.of(dates.unclear.first() + " is ambiguous: the day or the month may come first. Say which"
                    + " with --date-order dmy or --date-order mdy.");
        }
        return Optional.empty();
    }

    /** An example of how cells are changed to be stored as the type, if any are. */
    public Optional<String> respelling(FieldType type) {
        Stream<Sightings> written = isNumber(type)
                ? Stream.of(
                        numbers.unclearCommas,
                        numbers.unclearPoints,
                        numbers.onlyComma,
                        numbers.codes,
                        numbers.money,
                        numbers.onlyPoint,
                        numbers.all)
                : isDate(type)
                        ? Stream.of(dates.unclear, dates.respelled, numbers.all, dates.all)
                        : Stream.of(alike(type), cells.others, numbers.all);
        return (isVerbatim(type) ? Stream.<Sightings>empty() : written)
                .flatMap(sightings -> sightings.texts().stream())
                .flatMap(cell -> Stream.ofNullable(notation.read(cell, CellKind.TEXT, type))
                        .filter(stored -> !stored.equals(cell))
                        .map(stored -> Wording.quote(cell) + " is read as " + stored + "."))
                .findFirst();
    }

    /** The first cell with a currency sign or an accountant's minus, if all are numbers and the type is one of numbers. */
    public Optional<String> money(FieldType type) {
        boolean amounts = isNumber(type) && numbers.money.any() && numbers.all.count() == cells.values();
        return amounts ? Optional.of(numbers.money.first()) : Optional.empty();
    }

    /** A doubt about reading the column as the type. */
    public Optional<String> doubt(FieldType type) {
        return isNumber(type) && pointIsAGuess
                ? Optional.of(numbers.unclearPoints.first() + " is ambiguous, and is read as a decimal. If its point"
                        + " marks thousands, use --decimal ,")
                : Optional.empty();
    }

    /** Why a column that is nearly of another type is text, and which option changes that. */
    public Optional<String> whyText(String field) {
        FieldType likely = likelyType();
        if (likely == FieldType.STRING || cells.isPlainlyText() || holdsPhones()) {
            return Optional.empty();
        }
        String retype = "--type " + field + "=" + likely.id();
        long alike = alike(likely).count();
        long odd = cells.values() - alike;
        if (odd > 0) {
            boolean gaps = odd == cells.others.count() && areGaps(cells.others);
            boolean few = odd <= FEW ? odd <= alike : odd * 10 <= alike;
            return (gaps || few) && !numbers.codes.any()
                    ? Optional.of(oddCells(likely, odd, retype))
                    : Optional.empty();
        }
        if (misfits(likely).any()) {
            return Optional.of(
                    misfits(likely).first() + " is written unlike the others. Mend it, or leave out such rows with "
                            + retype + " --skip-bad-rows.");
        }
        if (isNumber(likely) && numbers.codes.any()) {
            return numbers.codes.count() * 10 > alike
                    ? Optional.empty()
                    : Optional.of(numbers.codes.first() + " looks like a code. " + retype + " reads it as a number.");
        }
        boolean money = isNumber(likely) && numbers.money.any();
        Sightings examples = money ? numbers.money : alike(likely);
        return question(likely)
                .or(() -> money || isDoubtful(likely)
                        ? Optional.of("cells such as " + examples.first() + " may be meant as they are written. "
                                + retype + " converts them.")
                        : Optional.empty());
    }

    private String oddCells(FieldType likely, long odd, String retype) {
        Sightings strays = Stream.of(cells.others, numbers.all, dates.all, cells.times, cells.booleans, cells.uuids)
                .filter(sightings -> sightings.any() && !sightings.equals(alike(likely)))
                .findFirst()
                .orElseThrow();
        String fact = odd == 1
                ? strays.first() + " is its only cell that is not of type " + likely.id() + ". "
                : odd + " cells, such as " + strays.first() + ", are not of type " + likely.id() + ". ";
        if (strays.count() < odd
                || !strays.isFewKinds()
                || !strays.texts().stream().allMatch(Wording::isQuotedWhole)) {
            return fact + retype + " --skip-bad-rows leaves out their rows.";
        }
        return fact
                + strays.texts().stream()
                        .map(text -> "--null " + shellWord(text))
                        .collect(Collectors.joining(" "))
                + " reads that as empty; " + retype + " --skip-bad-rows leaves out such rows.";
    }

    /** In single quotes, so that a shell takes a cell such as {@code #DIV/0!} or {@code $(x)} as text. */
    private static String shellWord(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    /** Whether these are all words that people put where there is no value. */
    static boolean areGaps(Sightings cells) {
        return cells.isFewKinds() && cells.texts().stream().allMatch(GAP.asMatchPredicate());
    }

    /** The narrowest type that holds the values of both. */
    public static FieldType widen(FieldType one, FieldType other) {
        if (one == other) {
            return one;
        }
        if (isNumber(one) && isNumber(other)) {
            return one == FieldType.FLOAT || other == FieldType.FLOAT ? FieldType.FLOAT : FieldType.LONG;
        }
        return isDate(one) && isDate(other) ? FieldType.TIMESTAMP : FieldType.STRING;
    }

    private static boolean isNumber(FieldType type) {
        return type == FieldType.INTEGER || type == FieldType.LONG || type == FieldType.FLOAT;
    }

    private static boolean isDate(FieldType type) {
        return type == FieldType.DATE || type == FieldType.TIMESTAMP;
    }
}
