package dev.chestnut.core.link;

import java.util.Arrays;
import java.util.List;

/**
 * How much each field counts when rows are compared as wholes. A field that differs between true partners about as much as
 * between strangers, such as a note or a balance, counts for nothing.
 *
 * @param reliability for each field, from 0 to 1
 * @param importance its reliability times how far its value narrows down the rows
 * @param name the field that names a row, or -1 if there is none or it has proved to say nothing
 */
record Emphasis(double[] reliability, double[] importance, int name) {
    /** A field that has this share of the best field's reliability counts in full. */
    private static final double ENOUGH = 0.8;

    /** A field that is less reliable than this differs between true partners as a rule. */
    static final double RELIABLE = 0.5;

    private static final double LEFT_OF_A_REPEAT = 0.2;

    static Emphasis of(StoredRows stored, LinkWeights weights) {
        int fields = stored.fields.size();
        double[] lifts = weights.fields().stream().mapToDouble(Emphasis::lift).toArray();
        double best = Arrays.stream(lifts).max().orElse(1);
        double[] reliability = Arrays.stream(lifts)
                .map(lift -> Math.clamp(lift / (ENOUGH * best), 0.01, 1))
                .toArray();
        double[] importance = new double[fields];
        Arrays.setAll(importance, field -> reliability[field] * reliability[field] * ownInformation(stored, field));
        boolean trusted = stored.name >= 0
                && (stored.fields.get(stored.name).headedAsName || reliability[stored.name] >= RELIABLE);
        return new Emphasis(reliability, importance, trusted ? stored.name : -1);
    }

    /** How far a field narrows down the rows once the more telling ones have. */
    private static double ownInformation(StoredRows stored, int field) {
        double information = stored.fields.get(field).information;
        double own = information;
        for (int known = 0; known < stored.fields.size() && field != stored.name; known++) {
            double other = stored.fields.get(known).information;
            if (other > information || (other == information && known < field)) {
                // A small share is left, for the rows in which the other field is blank.
                own = Math.min(own, stored.repeats.surprise(known, field) + LEFT_OF_A_REPEAT * information);
            }
        }
        return own;
    }

    /** How much of the way from a stranger's likeness to equality a true partner's goes, on average. */
    private static double lift(FieldWeights field) {
        double strangers = likeness(field.ofOthers());
        return Math.max(0.01, (likeness(field.ofSame()) - strangers) / Math.max(0.1, 1 - strangers));
    }

    private static double likeness(List<Double> logShares) {
        return Level.ALL.stream()
                .filter(level -> logShares.get(level.place()) < 0)
                .mapToDouble(level -> level.likeness * Math.exp(logShares.get(level.place())))
                .sum();
    }
}
