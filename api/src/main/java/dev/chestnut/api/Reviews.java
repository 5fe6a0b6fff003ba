package dev.chestnut.api;

import java.io.OutputStream;
import java.util.List;

/**
 * Matches and duplicates that are kept for people to go through. A review goes when its table does. Each answer is also a
 * decision, which outlasts the review. {@code by} names the person, and a server puts its caller's key in its place.
 */
public interface Reviews {
    /** Matches a file, and keeps the result. The request's output is not used, and evidence is always kept. */
    Review startMatch(Scope scope, MatchFileRequest request, Input input, String by, Progress progress);

    Review startDuplicates(Scope scope, DuplicatesRequest request, String by, Progress progress);

    /** The reviews of a collection's tables, newest first. */
    List<Review> list(Scope scope);

    ReviewPage read(Scope scope, String id, ReviewPage.Request request);

    /** Returns the step that {@link #undo} takes. */
    long answer(Scope scope, String id, ReviewAnswer answer, String by);

    /** Accepts, as one step, every ambiguous item that has this score or more, is no tie, and has never been answered. */
    long accept(Scope scope, String id, double minScore, String by);

    /**
     * Takes back a step and its decisions, but for those that have been made again since. Fails with {@code CONFLICT} if
     * one of its items has been answered since or, one to one, a row that it freed has been taken.
     */
    void undo(Scope scope, String id, long step);

    /** Writes the items as they stand, in their first order, and leaves {@code out} open. */
    void export(Scope scope, String id, FileFormat format, OutputStream out);

    /** Its decisions stay. */
    void delete(Scope scope, String id);
}
