package dev.chestnut.core.link;

import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The reasons for which a person should look at a pair, however high its odds. An {@linkplain Objections objection} is one,
 * and lowers the odds too. The others leave the odds alone, since true partners often have them.
 */
final class Doubts {
    /** A field with less information than this has one value in most rows, so its agreement bears nothing out. */
    private static final double TELLING = 1;

    private final StoredRows stored;
    private final Emphasis emphasis;
    private final boolean untaught;
    private final boolean ownRows;

    Doubts(StoredRows stored, Rows inputs, LinkWeights weights) {
        this.stored = stored;
        this.emphasis = Emphasis.of(stored, weights);
        this.untaught = weights.learnedFrom() == 0;
        this.ownRows = inputs.stored();
    }

    /** Whether a pair must not be {@code matched}. */
    boolean of(Pair pair) {
        return pair.signal(RowSignal.CONFLICT) > 0
                || pair.signal(RowSignal.NAME) <= Level.ALIKE_20.likeness
                || fields().anyMatch(field -> of(pair, field).isPresent());
    }

    Optional<String> of(Pair pair, int field) {
        Level level = pair.level(field);
        if (level == Level.BLANK || level.likeness > Level.SWAPPED.likeness) {
            return field == stored.name && level != Level.BLANK && (untaught || ownRows) && restsOnItsNameAlone(pair)
                    ? Optional.of("the other fields speak against it")
                    : Optional.empty();
        }
        if (field == stored.name) {
            // Between two stored rows, a name with a word added is as often a part or a neighbour of the thing.
            boolean another = ownRows
                    ? level.likeness < Level.SLIP.likeness
                    : level.likeness <= Level.ALIKE_20.likeness || isAnotherWord(pair, level);
            return Optional.of("not the same name")
                    .filter(reason ->
                            (another && emphasis.name() >= 0) || ((untaught || ownRows) && restsOnItsNameAlone(pair)));
        }
        return Optional.of("they may be two of a series").filter(reason -> partsASeries(field, level));
    }

    /** A name of one word that is more than a slip away is another name, though it may be half alike. */
    private boolean isAnotherWord(Pair pair, Level level) {
        String name = stored.fields.get(stored.name).values.plain(pair.stored);
        return level.compareTo(Level.ALIKE_80) >= 0 && name != null && !name.contains(" ");
    }

    /** A payee's bills and a family's generations agree on all but a date or an amount. */
    private boolean partsASeries(int field, Level level) {
        StoredField storedField = stored.fields.get(field);
        boolean figure = storedField.kind.isTime() || storedField.kind == FieldKind.AMOUNT;
        if (storedField.birth) {
            return level != Level.SLIP && level.likeness < Level.ABOVE_3.likeness;
        }
        if (ownRows) {
            // Nothing in a table shows whether two rows that differ in a field are one thing recorded twice.
            return switch (storedField.kind) {
                case DATE, MOMENT -> true;
                case AMOUNT -> level.likeness < Level.ABOVE_1.likeness;
                case WHOLE -> level != Level.SLIP;
                default -> level.likeness < Level.ALIKE_50.likeness;
            };
        }
        return figure
                && emphasis.reliability()[field] >= Emphasis.RELIABLE
                && (level == Level.DIFFERENT
                        || (untaught && (level == Level.SLIP || level.likeness <= Level.ABOVE_5.likeness)));
    }

    /**
     * The right name in another city may be another branch, and so may the right name and city at another address. People
     * change their telephones and email addresses, so any field that agrees outweighs those.
     */
    private boolean restsOnItsNameAlone(Pair pair) {
        double agreeing = 0;
        double differing = 0;
        for (int field = 0; field < stored.fields.size(); field++) {
            StoredField other = stored.fields.get(field);
            Level level = pair.level(field);
            if (field == stored.name || level == Level.BLANK || stored.isInTheName(pair, field)) {
                continue;
            }
            if (level.likeness > Level.ALIKE_35.likeness) {
                agreeing = Math.max(agreeing, other.information);
            } else {
                boolean changeable = other.kind == FieldKind.PHONE || other.kind == FieldKind.EMAIL;
                differing = Math.max(differing, changeable ? TELLING : Math.max(TELLING, other.information));
            }
        }
        return differing > agreeing;
    }

    private IntStream fields() {
        return IntStream.range(0, stored.fields.size());
    }
}
