package dev.chestnut.formats.types;

import dev.chestnut.formats.read.CellKind;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The numbers in a column, under each of the two decimal marks. */
final class NumberProfile {
    final Sightings all = new Sightings();
    final Sightings onlyPoint = new Sightings();
    final Sightings onlyComma = new Sightings();

    /** Numbers under either mark, but different ones: 1,234 and 1.234. */
    final Sightings unclearCommas = new Sightings();

    final Sightings unclearPoints = new Sightings();
    final Sightings codes = new Sightings();
    final Sightings money = new Sightings();
    final Sightings strings = new Sightings();

    private final Set<Integer> currencies = new HashSet<>();
    private int pointTraits;
    private int commaTraits;
    private boolean hasUnmarked;
    private boolean hasUnclearEndingInZero;

    /** Notes a cell if it is a number, and says whether it is. */
    boolean add(String cell, CellKind kind, long line) {
        int point = Numbers.traits(cell, '.');
        if (kind == CellKind.NUMBER) {
            point &= ~Numbers.DOUBTFUL;
        }
        int comma = point;
        if (kind != CellKind.NUMBER && (point == 0 || (point & Numbers.MARKED) != 0)) {
            comma = Numbers.traits(cell, ',');
        } else {
            hasUnmarked |= kind != CellKind.NUMBER;
        }
        // Where these signs come first, a comma marks thousands.
        if (point != 0 && (point & Numbers.MONEY) != 0 && cell.indexOf(',') >= 0 && cell.matches("[-(]?[$£¥].*")) {
            comma = 0;
        }
        if ((point | comma) == 0) {
            return false;
        }
        pointTraits |= point;
        commaTraits |= comma;
        all.add(cell, line);
        if (point == 0 || comma == 0) {
            (point == 0 ? onlyComma : onlyPoint).add(cell, line);
        } else if (point != comma) {
            (cell.indexOf(',') >= 0 ? unclearCommas : unclearPoints).add(cell, line);
            hasUnclearEndingInZero |= cell.endsWith("0");
        }
        if (((point | comma) & Numbers.CODE) != 0) {
            codes.add(cell, line);
        }
        if (((point | comma) & Numbers.MONEY) != 0) {
            money.add(cell, line);
            cell.chars().filter(c -> Numbers.isCurrency((char) c)).forEach(currencies::add);
        }
        if (kind == CellKind.STRING) {
            strings.add(cell, line);
        }
        return true;
    }

    /** The decimal mark, if the cells themselves show it. */
    Optional<Character> shownMark() {
        if (onlyPoint.any() || onlyComma.any()) {
            return Optional.of(onlyPoint.count() >= onlyComma.count() ? '.' : ',');
        }
        // Decimals either all have three places or drop their last zeros, so 776 beside 1,250 shows thousands.
        boolean thousands = unclearCommas.any() && !unclearPoints.any() && hasUnmarked && hasUnclearEndingInZero;
        return thousands ? Optional.of('.') : Optional.empty();
    }

    /** Whether the amounts can be compared as numbers, since they name one currency and no other. */
    boolean hasOneCurrency() {
        return currencies.size() == 1;
    }

    String currencies() {
        return currencies.stream().map(Character::toString).collect(Collectors.joining());
    }

    int traits(char mark) {
        return mark == '.' ? pointTraits : commaTraits;
    }

    /** The numbers that are none under this mark. */
    Sightings misfits(char mark) {
        return mark == '.' ? onlyComma : onlyPoint;
    }
}
