package dev.chestnut.core.link;

import dev.chestnut.core.rank.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Compares one input row after another with stored rows. For one thread. */
final class Comparer {
    private static final int SHORTEST_CODE = 5;
    private static final int PHONE_ENDING = 6;

    /** Looking for a conflict is the dearest step, and rows that are less alike than this lose without one. */
    private static final double WORTH_AN_OBJECTION = 0.8;

    /** A number or a code within a text. */
    private record Code(String text, int hash) {}

    private final StoredRows stored;
    private final Rows inputs;
    private final List<Offset> offsets;
    private final Emphasis emphasis;
    private final Objections objections;
    private final int fields;
    private final Grams grams = new Grams();
    private final Overlap trigrams;
    private final Overlap words;
    private final List<Code> inputCodes = new ArrayList<>();
    private final List<Code> storedCodes = new ArrayList<>();
    private int input = -1;

    Comparer(StoredRows stored, Rows inputs, LinkWeights weights) {
        this.stored = stored;
        this.inputs = inputs;
        this.offsets = weights.offsets();
        this.emphasis = Emphasis.of(stored, weights);
        this.objections = new Objections(stored, inputs, emphasis);
        this.fields = stored.fields.size();
        this.trigrams = new Overlap(emphasis.reliability(), stored.grams::ofTrigram);
        this.words = new Overlap(emphasis.reliability(), stored.grams::ofWord);
    }

    /** Quickest when the input row is the same as in the last call. */
    Pair compare(int inputRow, int storedRow) {
        if (inputRow != input) {
            hold(inputRow);
        }
        Pair pair = new Pair(input, storedRow, fields);
        trigrams.startOther();
        words.startOther();
        storedCodes.clear();
        for (int field = 0; field < fields; field++) {
            pair.set(field, level(field, storedRow));
        }
        markSwaps(pair);
        measureLikeness(pair);
        measureCodes(pair);
        pair.identical = isIdentical(pair);
        if (pair.signal(RowSignal.LIKENESS) + pair.signal(RowSignal.CONTAINED) >= WORTH_AN_OBJECTION) {
            for (int field = 0; field < fields && pair.signal(RowSignal.CONFLICT) == 0; field++) {
                pair.set(RowSignal.CONFLICT, objections.to(pair, field).isPresent() ? 1 : 0);
            }
        }
        return pair;
    }

    private boolean isIdentical(Pair pair) {
        for (int field = 0; field < fields; field++) {
            boolean bothBlank = pair.level(field) == Level.BLANK
                    && stored.name >= 0
                    && field != stored.name
                    && inputs.fields().get(field).plain(input) == null
                    && stored.fields.get(field).values.plain(pair.stored) == null;
            if (pair.level(field) != Level.EQUAL && !bothBlank) {
                return false;
            }
        }
        return true;
    }

    private void hold(int row) {
        input = row;
        trigrams.holdRow();
        words.holdRow();
        inputCodes.clear();
        for (int field = 0; field < fields; field++) {
            String plain = inputs.fields().get(field).plain(row);
            if (plain != null && !kind(field).isMeasured()) {
                read(field, plain, inputCodes);
                trigrams.hold(field, grams.trigrams, grams.trigramCount);
                words.hold(field, grams.words, grams.wordCount);
            }
        }
    }

    private void read(int field, String plain, List<Code> codes) {
        grams.read(plain);
        boolean mayHoldCodes = kind(field) == FieldKind.WORDS && emphasis.reliability()[field] >= Emphasis.RELIABLE;
        for (int i = 0; i < grams.wordCount && mayHoldCodes; i++) {
            if (grams.numbered[i]) {
                codes.add(new Code(plain.substring(grams.start(i), grams.ends[i]), grams.words[i]));
            }
        }
    }

    private FieldKind kind(int field) {
        return stored.fields.get(field).kind;
    }

    private Level level(int field, int row) {
        FieldValues storedValues = stored.fields.get(field).values;
        FieldValues inputValues = inputs.fields().get(field);
        String plain = storedValues.plain(row);
        String typed = inputValues.plain(input);
        FieldKind kind = kind(field);
        if (plain == null) {
            return Level.BLANK;
        }
        if (kind.isMeasured()) {
            return typed == null
                    ? Level.BLANK
                    : ofMeasures(field, typed, inputValues.measure(input), plain, storedValues.measure(row));
        }
        read(field, plain, storedCodes);
        double cosine = trigrams.add(field, grams.trigrams, grams.trigramCount);
        words.add(field, grams.words, grams.wordCount);
        if (typed == null) {
            return Level.BLANK;
        }
        if (typed.equals(plain)) {
            return Level.EQUAL;
        }
        if (kind == FieldKind.PHONE
                && typed.regionMatches(
                        typed.length() - PHONE_ENDING, plain, plain.length() - PHONE_ENDING, PHONE_ENDING)
                && PlainText.areOnePhone(
                        Objects.requireNonNull(inputValues.cells.text(input)),
                        Objects.requireNonNull(storedValues.cells.text(row)))) {
            return Level.EQUAL;
        }
        if (stored.fields.get(field).givenNames) {
            return WordAgreement.ofGivenNames(typed, plain, cosine);
        }
        return kind == FieldKind.WORDS
                ? WordAgreement.of(typed, plain, cosine)
                : WordAgreement.ofIdentifiers(typed, plain, cosine);
    }

    private Level ofMeasures(int field, String typed, double found, String plain, double measure) {
        FieldKind kind = kind(field);
        Offset offset = offsets.get(field);
        if (typed.equals(plain) || (kind.isTime() && found == measure)) {
            // Where a file has every amount with the other sign, an equal one goes the wrong way.
            return offset.factor() < 0 && found != 0 ? Level.OTHER_SIGN : Level.EQUAL;
        }
        double expected = offset.applyTo(measure);
        // An amount after a fee is rounded to the cent.
        if (!offset.equals(Offset.NONE) && Math.abs(found - expected) <= (kind.isTime() ? 1e-6 : 0.0101)) {
            return Level.USUAL_OFFSET;
        }
        if (!kind.isTime() && Math.abs(found + expected) < 0.0101 && found * expected < 0) {
            return Level.OTHER_SIGN;
        }
        Level closeness = kind.closeness(found, expected, stored.fields.get(field).range);
        boolean mayBeMistyped = kind == FieldKind.WHOLE || closeness.likeness < (kind == FieldKind.DATE ? 0.4 : 0.1);
        boolean slip = mayBeMistyped
                && kind != FieldKind.MOMENT
                && Math.max(typed.length(), plain.length()) > 2
                && (PlainText.edits(typed, plain, 1) <= 1 || (kind == FieldKind.DATE && hasDayForMonth(typed, plain)));
        return slip ? Level.SLIP : closeness;
    }

    private static boolean hasDayForMonth(String date, String other) {
        return date.length() == "yyyymmdd".length()
                && other.equals(date.substring(0, 4) + date.substring(6) + date.substring(4, 6));
    }

    /** A field is swapped if it agrees with another of the stored row that has nothing like its own input either. */
    private void markSwaps(Pair pair) {
        if (trigrams.cosine() == 0) {
            return;
        }
        long lost = 0;
        for (int field = 0; field < fields; field++) {
            lost |= !kind(field).isMeasured() && pair.level(field).likeness < 0.5 ? 1L << field : 0;
        }
        for (int field = 0; field < fields; field++) {
            String typed = (lost & 1L << field) == 0
                    ? null
                    : inputs.fields().get(field).plain(input);
            for (int other = 0; other < fields && typed != null; other++) {
                String plain = other == field || (lost & 1L << other) == 0
                        ? null
                        : stored.fields.get(other).values.plain(pair.stored);
                if (plain != null
                        && (typed.equals(plain) || (typed.length() > 4 && WordAgreement.areASlipApart(typed, plain)))) {
                    pair.set(field, Level.SWAPPED);
                }
            }
        }
    }

    private void measureLikeness(Pair pair) {
        double all = 0;
        double compared = 0;
        double alike = 0;
        double measured = 0;
        double measuredAlike = 0;
        for (int field = 0; field < fields; field++) {
            double importance = emphasis.importance()[field];
            all += importance;
            compared += pair.level(field) == Level.BLANK ? 0 : importance;
            alike += importance * pair.level(field).likeness;
            if (kind(field).isMeasured() && pair.level(field) != Level.BLANK) {
                measured += importance;
                measuredAlike += importance * pair.level(field).likeness;
            }
        }
        // Numbers and dates have no grams, so their closeness stands in for their share of each cosine.
        double ofMeasures = compared == 0 ? 0 : measuredAlike / compared;
        double textShare = compared == 0 ? 1 : 1 - measured / compared;
        pair.set(RowSignal.TRIGRAMS, ofMeasures + textShare * trigrams.cosine());
        pair.set(RowSignal.WORDS, ofMeasures + textShare * words.cosine());
        pair.set(RowSignal.CONTAINED, ofMeasures + textShare * trigrams.containment());
        double likeness = compared == 0 ? 0 : alike / compared;
        pair.set(RowSignal.LIKENESS, likeness);
        pair.set(RowSignal.BLANK, all == 0 ? 1 : 1 - compared / all);
        Level name = emphasis.name() < 0 ? null : pair.level(emphasis.name());
        pair.set(RowSignal.NAME, name == null ? likeness : name == Level.BLANK ? 0.5 : name.likeness);
    }

    private void measureCodes(Pair pair) {
        double shared = 0;
        boolean inputHasMore = false;
        boolean storedHasMore = false;
        for (Code code : inputCodes) {
            boolean found = words.otherHas(code.hash()) || isInAny(code, storedCodes);
            shared = found ? Math.max(shared, rarity(code)) : shared;
            inputHasMore |= !found;
        }
        for (Code code : storedCodes) {
            boolean found = words.holds(code.hash()) || isInAny(code, inputCodes);
            shared = found ? Math.max(shared, rarity(code)) : shared;
            storedHasMore |= !found;
        }
        pair.set(RowSignal.SHARED_CODE, shared);
        pair.set(RowSignal.OTHER_CODE, inputHasMore && storedHasMore ? 1 : 0);
    }

    /** One shop writes a maker's initials before a model's code, and another its colour after it. */
    private static boolean isInAny(Code code, List<Code> others) {
        for (int i = 0; i < others.size() && code.text().length() >= SHORTEST_CODE; i++) {
            if (others.get(i).text().contains(code.text())) {
                return true;
            }
        }
        return false;
    }

    private double rarity(Code code) {
        double rarity = stored.grams.ofWord(code.hash()) / stored.grams.rarest;
        return code.text().length() < SHORTEST_CODE ? 0 : rarity * rarity * rarity;
    }
}
