package dev.chestnut.graphql.ask;

/** How a plan's condition tests a value. */
enum Operator {
    IS("=", "eq"),
    IS_NOT("!=", "eq"),
    ABOVE(">", "gt"),
    AT_LEAST(">=", "gte"),
    BELOW("<", "lt"),
    AT_MOST("<=", "lte"),
    CONTAINS("contains", "contains"),
    LACKS("not_contains", "contains"),
    STARTS_WITH("starts_with", "startsWith"),
    ENDS_WITH("ends_with", "endsWith"),
    IS_NULL("is_null", "is_null"),
    IS_NOT_NULL("is_not_null", "is_null");

    private final String inPlans;
    private final String inGraphQl;

    Operator(String inPlans, String inGraphQl) {
        this.inPlans = inPlans;
        this.inGraphQl = inGraphQl;
    }

    String inPlans() {
        return inPlans;
    }

    /** That of a negated operator goes under {@code not}. */
    String inGraphQl() {
        return inGraphQl;
    }

    boolean isNegated() {
        return this == IS_NOT || this == LACKS;
    }

    boolean isEquality() {
        return this == IS || this == IS_NOT;
    }

    boolean isRange() {
        return this == ABOVE || this == AT_LEAST || this == BELOW || this == AT_MOST;
    }

    boolean takesValue() {
        return this != IS_NULL && this != IS_NOT_NULL;
    }

    boolean testsPartOfText() {
        return takesValue() && !isEquality() && !isRange();
    }
}
