package dev.chestnut.formats.types;

import dev.chestnut.api.ReadOptions.DateOrder;
import java.time.LocalDate;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The dates and timestamps in a column, under each order of day and month. */
final class DateProfile {
    private static final int FIRST_LIKELY_YEAR = 1500;
    private static final int LAST_LIKELY_YEAR = 2199;

    final Sightings all = new Sightings();
    final Sightings onlyDayFirst = new Sightings();
    final Sightings onlyMonthFirst = new Sightings();

    /** Dates in either order, but different ones. */
    final Sightings unclear = new Sightings();

    final Sightings shortYears = new Sightings();
    final Sightings respelled = new Sightings();

    private final Notation given;
    boolean hasTimes;
    boolean hasTimesPastMidnight;

    /** Where no year is near our own, the column holds codes such as 4410-02-11. */
    boolean hasLikelyYear;

    DateProfile(Notation given) {
        this.given = given;
    }

    /** Notes a cell if it is a date, and says whether it is. */
    boolean add(String cell, long line) {
        WrittenDate date = WrittenDate.parse(cell);
        LocalDate day = date == null ? null : date.shortYear() ? addShort(date, cell, line) : addFull(date, cell, line);
        if (date == null || day == null) {
            return false;
        }
        all.add(cell, line);
        if (!date.verbatim()) {
            respelled.add(cell, line);
        }
        WrittenTime time = date.time();
        hasTimes |= time != null;
        hasTimesPastMidnight |= time != null && !time.isMidnight();
        hasLikelyYear |= day.getYear() >= FIRST_LIKELY_YEAR && day.getYear() <= LAST_LIKELY_YEAR;
        return true;
    }

    private @Nullable LocalDate addShort(WrittenDate date, String cell, long line) {
        LocalDate day = given.day(date);
        for (DateOrder order : DateOrder.values()) {
            day = day != null || given.shortYears() ? day : date.in(order);
        }
        if (day != null) {
            shortYears.add(cell, line);
        }
        return day;
    }

    private @Nullable LocalDate addFull(WrittenDate date, String cell, long line) {
        LocalDate dayFirst = date.in(DateOrder.DMY);
        if (date.order() != null) {
            return dayFirst;
        }
        LocalDate monthFirst = date.in(DateOrder.MDY);
        if (!Objects.equals(dayFirst, monthFirst)) {
            (dayFirst == null ? onlyMonthFirst : monthFirst == null ? onlyDayFirst : unclear).add(cell, line);
        }
        return dayFirst == null ? monthFirst : dayFirst;
    }

    /** The order, if the cells themselves show it. */
    Optional<DateOrder> shownOrder() {
        if (!onlyDayFirst.any() && !onlyMonthFirst.any()) {
            return Optional.empty();
        }
        return Optional.of(onlyDayFirst.count() >= onlyMonthFirst.count() ? DateOrder.DMY : DateOrder.MDY);
    }

    /** The dates that are none in this order. */
    Sightings misfits(@Nullable DateOrder order) {
        return order == DateOrder.MDY ? onlyDayFirst : onlyMonthFirst;
    }
}
