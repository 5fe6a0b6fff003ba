package dev.chestnut.core.link;

/** An input row beside a stored one, and all that was measured of them. */
final class Pair {
    private static final Level[] LEVELS = Level.values();

    final int input;
    final int stored;

    /** Whether every field is equal or blank in both, and what is there is enough to name a thing. */
    boolean identical;

    private final byte[] levels;
    private final float[] signals = new float[RowSignal.ALL.size()];

    Pair(int input, int stored, int fields) {
        this.input = input;
        this.stored = stored;
        this.levels = new byte[fields];
    }

    Level level(int field) {
        return LEVELS[levels[field]];
    }

    void set(int field, Level level) {
        levels[field] = (byte) level.place();
    }

    /** Whether the rows have a conflict, or names that are unlike. */
    boolean isDisputed() {
        return signal(RowSignal.CONFLICT) > 0 || signal(RowSignal.NAME) < 0.5;
    }

    float signal(RowSignal signal) {
        return signals[signal.place()];
    }

    void set(RowSignal signal, double value) {
        signals[signal.place()] = (float) value;
    }
}
