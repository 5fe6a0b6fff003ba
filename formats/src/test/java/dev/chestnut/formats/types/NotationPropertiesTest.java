package dev.chestnut.formats.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.Option;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.ReadOptions.DateOrder;
import dev.chestnut.core.schema.Timestamp;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.read.CellKind;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class NotationPropertiesTest {
    private static final List<String> PIECES = List.of(
            "0",
            "1",
            "7",
            "12",
            "31",
            "000",
            "234",
            "2031",
            "99999999999",
            ".",
            ",",
            "-",
            "+",
            "/",
            ":",
            " ",
            "e",
            "E",
            "T",
            "Z",
            "$",
            "(",
            ")",
            "'",
            "\u2212",
            "Jun",
            "Thu",
            "th",
            "PM",
            "2031-06-05",
            "09:30",
            "true",
            "\u0663");

    @Provide
    Arbitrary<String> cells() {
        return Arbitraries.of(PIECES).list().ofMinSize(1).ofMaxSize(7).map(pieces -> String.join("", pieces));
    }

    @Example
    void longestNumbers_areReadAsTheyAreStored_andLongerOnesAreNone() {
        Notation notation = new Notation('.', null, false);
        for (String written : List.of("6e997", "-6e997", "-6e-997")) {
            String stored = notation.read(written, CellKind.TEXT, FieldType.FLOAT);
            assertThat(stored).isEqualTo(new BigDecimal(written).toPlainString());
            assertThat(notation.read(stored, CellKind.TEXT, FieldType.FLOAT)).isEqualTo(stored);
            assertThat(notation.read(stored + "0", CellKind.TEXT, FieldType.FLOAT))
                    .isNull();
        }
    }

    @Property(seed = "1", tries = 2000)
    void aNumberIsReadAsTheJdkWritesIt(
            @ForAll long digits,
            @ForAll @IntRange(max = 6) int scale,
            @ForAll @IntRange(max = 4) int style,
            @ForAll boolean grouped) {
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(Locale.forLanguageTag(
                List.of("en-US", "de-DE", "fr-FR", "de-CH", "sv-SE").get(style)));
        DecimalFormat format = new DecimalFormat(grouped ? "#,##0" : "0", symbols);
        format.setMinimumFractionDigits(scale);
        BigDecimal number = BigDecimal.valueOf(digits, scale);
        assertThat(new Notation(symbols.getDecimalSeparator(), null, false)
                        .read(format.format(number), CellKind.TEXT, FieldType.FLOAT))
                .isEqualTo(number.toPlainString());
    }

    @Property(seed = "2", tries = 2000)
    void aMomentIsReadAsTheJdkWritesIt(
            @ForAll @LongRange(min = -10_000_000_000L, max = 10_000_000_000L) long second,
            @ForAll @IntRange(max = 6) int style) {
        String pattern = List.of(
                        "uuuu-MM-dd'T'HH:mm:ss",
                        "uuuu/M/d H:mm:ss",
                        "dd.MM.uuuu HH:mm:ss",
                        "M/d/uuuu h:mm:ss a",
                        "d MMM uuuu, HH:mm:ss",
                        "EEEE, MMMM d, uuuu hh:mm:ss a",
                        "dd-MMM-uuuu HH:mm:ss")
                .get(style);
        LocalDateTime moment = LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
        Notation notation = new Notation(null, pattern.startsWith("M") ? DateOrder.MDY : DateOrder.DMY, false);
        String stored = notation.read(
                DateTimeFormatter.ofPattern(pattern, Locale.US).format(moment), CellKind.TEXT, FieldType.TIMESTAMP);
        assertThat(Values.parse(FieldType.TIMESTAMP, stored)).isEqualTo(new Timestamp(moment, null));
    }

    @Property(seed = "3", tries = 20_000)
    void whatIsReadFitsItsTypeAndIsReadAgainAsItself(@ForAll("cells") String cell, @ForAll boolean comma) {
        for (FieldType type : FieldType.values()) {
            String stored = new Notation(comma ? ',' : '.', DateOrder.DMY, true).read(cell, CellKind.TEXT, type);
            if (stored != null) {
                Object value = Values.parse(type, stored);
                assertThat(value).as("%s as %s", cell, type).isNotNull();
                assertThat(Values.parse(
                                type, new Notation('.', null, false).read(Values.text(value), CellKind.TEXT, type)))
                        .satisfies(again ->
                                assertThat(Values.compare(again, value)).isZero());
            }
        }
    }

    /** A load checks no row of a column that its profile vouches for, so the profile and the parser must agree. */
    @Property(seed = "4", tries = 20_000)
    void aColumnHoldsATypeOnlyIfEachCellIsReadAsIt(
            @ForAll("cells") String first, @ForAll("cells") String second, @ForAll boolean alone) {
        List<String> cells = alone ? List.of(first) : List.of(first, second);
        ColumnProfile profile = new ColumnProfile(Notation.given(ReadOptions.DEFAULTS), null);
        cells.forEach(cell -> profile.add(cell, CellKind.TEXT, 1));
        ColumnReading reading = new ColumnReading(profile, Heading.SILENT, Notation.shownBy(List.of(profile)), false);
        assertThat(reading.holds(reading.inferred().orElseThrow())).isTrue();
        reading.whyText("v")
                .ifPresent(why -> assertThat(Option.in(List.of(why))).as(why).isNotEmpty());
        for (FieldType type :
                Stream.of(FieldType.values()).filter(reading::holds).toList()) {
            for (String cell : cells) {
                String stored = reading.notation().read(cell, CellKind.TEXT, type);
                assertThat(stored).as("%s as %s", cell, type).isNotNull();
                assertThat(Values.parse(type, reading.isVerbatim(type) ? cell : stored))
                        .isNotNull()
                        .isEqualTo(Values.parse(type, stored));
            }
        }
    }
}
