package dev.chestnut.core.link;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.ImmutableDoubleArray;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.rank.PlainText;
import dev.chestnut.core.schema.TextKind;
import dev.chestnut.core.schema.Timestamp;
import dev.chestnut.core.schema.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a field holds, which decides how two of its values are compared. */
enum FieldKind {
    WORDS,
    CODE,
    PHONE,
    EMAIL,
    /** A decimal, whose distance from another is a share of its size. */
    AMOUNT(0.0003, 0.003, 0.01, 0.03, 0.1, 0.3),
    /** A whole number, which may be a quantity or may be a label such as a postcode. */
    WHOLE(0.0003, 0.003, 0.01, 0.03, 0.1, 0.3),
    /** Distances are in days. */
    DATE(1, 3, 7, 16, 45, 120),
    /** A timestamp or a time of day. Distances are in days, from a minute up. */
    MOMENT(1 / 1440.0, 1 / 96.0, 1 / 8.0, 1.5, 7, 45);

    private static final double SECONDS_OF_A_DAY = 86_400;
    private static final int SAMPLED = 500;
    private static final double MOST = 0.8;
    private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');

    /** What people type to say that they don't know, as plain text. {@code NA} and {@code None} may be real names. */
    private static final Set<String> PLACEHOLDERS = Set.of(
            "unknown",
            "unk",
            "n a",
            "null",
            "nil",
            "nan",
            "none",
            "tbd",
            "tba",
            "tbc",
            "missing",
            "blank",
            "empty",
            "undefined",
            "unspecified",
            "unbekannt",
            "keine angabe",
            "inconnu",
            "desconocido",
            "desconhecido",
            "sconosciuto",
            "onbekend",
            "neizvestno",
            "不 明",
            "不 详",
            "未 知",
            "not known",
            "not available",
            "not applicable",
            "not provided",
            "not given",
            "not specified",
            "no name",
            "no email",
            "no phone",
            "no data");

    private static final Set<String> PLACEHOLDER_DATES = Set.of("00010101", "18991230", "19000101", "99991231");
    private static final Set<String> PLACEHOLDER_MAILBOXES =
            Set.of("none", "noemail", "no.email", "no-email", "nomail", "unknown", "na", "null", "noreply", "no-reply");

    /** The farthest that two values lie apart at each step of closeness. Empty for text. */
    private final ImmutableDoubleArray steps;

    FieldKind(double... steps) {
        this.steps = ImmutableDoubleArray.copyOf(steps);
    }

    /** A field of text may hold dates or amounts, when a few bad cells kept it from getting their type. */
    static FieldKind of(FieldType type, List<String> texts) {
        return switch (type) {
            // A number that long is a label, and as a telephone number it may come with a country's code.
            case INTEGER, LONG ->
                most(texts.subList(0, Math.min(texts.size(), SAMPLED)), text -> text.length() >= 10) ? PHONE : WHOLE;
            case FLOAT -> AMOUNT;
            case DATE -> DATE;
            case TIMESTAMP, TIME -> MOMENT;
            case BOOLEAN, UUID -> CODE;
            case STRING -> ofTexts(texts);
        };
    }

    private static FieldKind ofTexts(List<String> texts) {
        // The sample is chosen by content, so that the order of the rows changes nothing.
        int every = 1 + texts.size() / SAMPLED;
        List<String> sample = texts.stream()
                .filter(text -> Math.floorMod(text.hashCode(), every) == 0 && !saysNothing(text))
                .toList();
        if (most(sample, text -> Values.parse(FieldType.DATE, text) != null)) {
            return DATE;
        }
        if (most(sample, text -> text.contains(".") && Values.parse(FieldType.FLOAT, text) != null)) {
            return AMOUNT;
        }
        if (most(sample, text -> TextKind.of(text) == TextKind.EMAIL)) {
            return EMAIL;
        }
        if (most(sample, text -> TextKind.of(text) == TextKind.PHONE)) {
            return PHONE;
        }
        return most(sample, FieldKind::isOneCode) ? CODE : WORDS;
    }

    /** Whether a cell is blank or a placeholder, whatever its field holds. */
    static boolean saysNothing(String cell) {
        return cell.codePoints().noneMatch(Character::isLetterOrDigit)
                || PLACEHOLDERS.contains(cell.strip().toLowerCase(Locale.ROOT).replace('/', ' '));
    }

    /** A list of codes is compared word by word. A postcode has one space. */
    private static boolean isOneCode(String text) {
        return DIGITS.matchesAllOf(text)
                || (TextKind.of(text).isIdentifier()
                        && (text.length() <= 8 || !text.contains(" ") || DIGITS.countIn(text) * 2 > text.length()));
    }

    private static boolean most(List<String> sample, Predicate<String> test) {
        return !sample.isEmpty() && sample.stream().filter(test).count() >= MOST * sample.size();
    }

    boolean isMeasured() {
        return !steps.isEmpty();
    }

    boolean isTime() {
        return this == DATE || this == MOMENT;
    }

    /** The form in which a cell is compared, or null if it is blank or only says that the value is not known. */
    @Nullable
    String plain(String cell, PlainText words) {
        String plain = switch (this) {
            case AMOUNT, WHOLE ->
                Values.parse(FieldType.FLOAT, cell) instanceof BigDecimal number
                        ? Values.identity(number)
                        : DIGITS.retainFrom(cell);
            case MOMENT ->
                Values.parse(FieldType.TIMESTAMP, cell) instanceof Timestamp time
                        ? Values.identity(time)
                        : DIGITS.retainFrom(cell);
            case DATE, PHONE -> DIGITS.retainFrom(cell);
            case EMAIL -> cell.contains("@") ? cell.strip().toLowerCase(Locale.ROOT) : words.of(cell);
            case CODE, WORDS -> words.of(cell);
        };
        if (isPlaceholder(plain)) {
            return null;
        }
        return this == CODE ? plain.replace(" ", "") : plain;
    }

    private boolean isPlaceholder(String plain) {
        return plain.codePoints().noneMatch(Character::isLetterOrDigit)
                || PLACEHOLDERS.contains(plain)
                || switch (this) {
                    case DATE -> PLACEHOLDER_DATES.contains(plain);
                    case PHONE, CODE ->
                        plain.length() > 4 && (plain.chars().allMatch(c -> c == '0') || plain.matches("9{5,}"));
                    case EMAIL -> PLACEHOLDER_MAILBOXES.contains(plain.substring(0, Math.max(0, plain.indexOf('@'))));
                    default -> false;
                };
    }

    /** A cell's size, or its time in days. Not a number if it has neither. */
    double measure(String cell) {
        if (!isTime()) {
            return Values.parse(FieldType.FLOAT, cell) instanceof BigDecimal number ? number.doubleValue() : Double.NaN;
        }
        if (Values.parse(FieldType.DATE, cell) instanceof LocalDate date) {
            return date.toEpochDay();
        }
        if (Values.parse(FieldType.TIMESTAMP, cell) instanceof Timestamp time) {
            return this == DATE
                    ? time.local().toLocalDate().toEpochDay()
                    : time.instant().getEpochSecond() / SECONDS_OF_A_DAY;
        }
        return Values.parse(FieldType.TIME, cell) instanceof LocalTime time
                ? time.toSecondOfDay() / SECONDS_OF_A_DAY
                : Double.NaN;
    }

    /**
     * How near a measure is to the one that was expected.
     *
     * @param range of the field's values. Years and latitudes lie in one that is far smaller than they are
     */
    Level closeness(double found, double expected, double range) {
        double scale = isTime() ? 1 : Math.min(range, Math.max(Math.abs(found), Math.abs(expected)));
        double distance = Math.abs(found - expected) / scale;
        for (int step = 0; step < steps.length(); step++) {
            if (distance <= steps.get(step)) {
                return Level.near(step, found > expected);
            }
        }
        return Level.DIFFERENT;
    }
}
