package dev.chestnut.core.rank;

/**
 * A difference that makes two texts name two things, however much else they share. A value that has one is never
 * {@code matched}.
 *
 * @param typed the query's side of it; empty if only the value has it
 * @param stored the value's side of it; empty if only the query has it
 */
record Conflict(Kind kind, String typed, String stored) {
    /** The gravest come first. */
    enum Kind {
        PHONE("telephone number"),
        EMAIL("email address"),
        AREA_CODE("dialling code"),
        NUMBER("number"),
        UNIT("unit"),
        SIGN("sign"),
        DIRECTION("direction"),
        GENERATION("generation"),
        TITLE("title"),
        LETTER("letter"),
        OPPOSITE("sense"),
        VARIANT("variant"),
        ORDER("order"),
        WORD("word");

        private final String noun;

        Kind(String noun) {
            this.noun = noun;
        }
    }

    /** For two telephone numbers of which one is the other's end. */
    static Conflict ofAreaCode(String typed, String stored) {
        return typed.length() < stored.length()
                ? new Conflict(Kind.AREA_CODE, "", stored)
                : new Conflict(Kind.AREA_CODE, typed, "");
    }

    /** Whether one text only lacks what the other has, which is less sure than having something else. */
    boolean isOneSided() {
        return typed.isEmpty() || stored.isEmpty();
    }

    String describe() {
        if (isOneSided()) {
            return "a %s that only the %s has (%s)"
                    .formatted(
                            kind == Kind.OPPOSITE ? "negation" : kind.noun,
                            typed.isEmpty() ? "value" : "query",
                            typed + stored);
        }
        return "another %s (%s, not %s)".formatted(kind.noun, stored, typed);
    }
}
