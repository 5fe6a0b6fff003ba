package dev.chestnut.graphql.ask;

import java.util.List;
import java.util.stream.Stream;

/**
 * A query in the flat form that a small model can fill.
 *
 * @param select empty takes every field
 * @param where all must hold, but of several equalities on one term any may. Those on figures test groups
 * @param limit 0 for none
 * @param leftOut the words of the question that the model says it couldn't express
 */
record Plan(
        PlanTable table,
        List<Term> select,
        List<Condition> where,
        List<Term> groupBy,
        List<Sort> orderBy,
        int limit,
        String leftOut) {

    record Sort(Term term, boolean descending) {}

    /** Every term that the plan names, once. */
    List<Term> terms() {
        return Stream.of(
                        select.stream(),
                        groupBy.stream(),
                        where.stream().map(Condition::term),
                        orderBy.stream().map(Sort::term))
                .flatMap(terms -> terms)
                .distinct()
                .toList();
    }

    /** Groups that are given no figure are counted. */
    List<Term> figures() {
        List<Term> figures = terms().stream().filter(Term::isFigure).toList();
        return figures.isEmpty() && !groupBy.isEmpty() ? List.of(Term.COUNT) : figures;
    }

    boolean has(String figure) {
        return figures().stream().anyMatch(term -> figure.equals(term.figure()));
    }

    boolean aggregates() {
        return !figures().isEmpty();
    }

    Plan withWhere(List<Condition> conditions) {
        return new Plan(table, select, conditions, groupBy, orderBy, limit, leftOut);
    }

    Plan withoutLimit() {
        return new Plan(table, select, where, groupBy, orderBy, 0, leftOut);
    }
}
