package dev.chestnut.formats.types;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.Option;
import dev.chestnut.api.ReadOptions.DateOrder;
import dev.chestnut.formats.read.CellKind;
import dev.chestnut.formats.read.ReadMessages;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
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
    private final Heading heading;
    private final boolean showsComma;
    private final boolean assumesPoint;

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
        boolean unclear = numbers.unclearCommas.any() || (commaLikely && numbers.unclearPoints.any());
        this.mark = decimal == null ? '.' : decimal;
        this.showsComma = Objects.equals(numbers.shownMark().orElse(fileWide.decimal()), ',');
        this.assumesPoint = decimal == null;
        this.traits = numbers.traits(mark);
        this.notation =
                new Notation(decimal == null && unclear ? null : Character.valueOf(mark), order, given.shortYears());
    }

    /** The notation that the column's own cells show, whatever the user gave. */
    public Notation shown() {
        return new Notation(
                cells.shownDecimal().orElse(null), cells.shownDateOrder().orElse(null), false);
    }

    /** Whether the column's cells, or else the file's, show a decimal comma. */
    public boolean showsDecimalComma() {
        return showsComma;
    }

    /** In a column of nothing but numbers, one that has another value under each decimal mark. */
    public Optional<String> twofoldNumber() {
        return Stream.of(numbers.unclearPoints, numbers.unclearCommas)
                .filter(unclear -> unclear.any() && numbers.all.count() == cells.values())
                .map(Sightings::first)
                .findFirst();
    }

    /** The first number such as 1.234, if it is read as a decimal only because nothing says otherwise. */
    public Optional<String> assumedDecimal() {
        return assumesPoint ? numbers.unclearPoints.texts().stream().findFirst() : Optional.empty();
    }

    /** The currency signs of the column's numbers. */
    public String currencies() {
        return numbers.currencies();
    }

    public ColumnProfile profile() {
        return cells;
    }

    /** Turns the column's cells into stored text. */
    public Notation notation() {
        return notation;
    }

    /** The declared type if it loses nothing, or else the narrowest that does, or none for a column without values. */
    public Optional<FieldType> inferred() {
        if (cells.declared != null) {
            FieldType wider = widen(cells.declared, likelyType());
            return Optional.of(holds(cells.declared) ? cells.declared : holds(wider) ? wider : FieldType.STRING);
        }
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
                (traits & (Numbers.CODE | Numbers.excluded(type))) == 0
                        && ((traits & Numbers.MONEY) == 0 || numbers.hasOneCurrency())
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
                && (type == FieldType.STRING || !cells.needsCleaning)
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
            String example = numbers.unclearCommas.any()
                    ? numbers.unclearCommas.first() + " is ambiguous: its comma"
                    : numbers.unclearPoints.first() + " is ambiguous: its point";
            return Optional.of(example + " may mark thousands or decimals. Name the decimal mark with "
                    + Option.DECIMAL.with(".") + " or " + Option.DECIMAL.with(","));
        }
        if (isDate(type) && dates.shortYears.any() && !notation.shortYears()) {
            return Optional.of(dates.shortYears.first() + " is ambiguous: its year has two digits. "
                    + Option.DATE_ORDER.with("dmy") + ", mdy or ymd reads such dates, as 1969 to 2068.");
        }
        if (isDate(type)
                && dates.unclear.any()
                && (notation.dateOrder() == null || notation.dateOrder() == DateOrder.YMD)) {
            return Optional.of(dates.unclear.first() + " is ambiguous: the day or the month may come first. Say which"
                    + " with " + Option.DATE_ORDER.with("dmy") + " or " + Option.DATE_ORDER.with("mdy") + ".");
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
                        .map(stored -> ReadMessages.quote(cell) + " is read as " + stored + "."))
                .findFirst();
    }

    /** The first cell with a currency sign or an accountant's minus, if all are numbers and the type is one of numbers. */
    public Optional<String> money(FieldType type) {
        boolean amounts = isNumber(type) && numbers.money.any() && numbers.all.count() == cells.values();
        return amounts ? Optional.of(numbers.money.first()) : Optional.empty();
    }

    /** Why a column that is nearly of another type is text, and which option changes that. */
    public Optional<String> whyText(String field) {
        FieldType likely = likelyType();
        if (likely == FieldType.STRING
                || cells.declared == FieldType.STRING
                || cells.isPlainlyText()
                || holdsPhones()) {
            return Optional.empty();
        }
        String retype = Option.TYPES.with(field + "=" + likely.id());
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
                            + retype + " " + Option.SKIP_BAD_ROWS + ".");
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
                || !strays.texts().stream().allMatch(ReadMessages::isQuotedWhole)) {
            return fact + retype + " " + Option.SKIP_BAD_ROWS + " leaves out their rows.";
        }
        return fact
                + strays.texts().stream().map(Option.NULLS::with).collect(Collectors.joining(" "))
                + " reads that as empty; " + retype + " " + Option.SKIP_BAD_ROWS + " leaves out such rows.";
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

    public static boolean isNumber(FieldType type) {
        return type == FieldType.INTEGER || type == FieldType.LONG || type == FieldType.FLOAT;
    }

    private static boolean isDate(FieldType type) {
        return type == FieldType.DATE || type == FieldType.TIMESTAMP;
    }
}
