package dev.chestnut.api;

import java.util.List;

/** What people have decided about a table's rows. Decisions outlast a rename and a replacement, and go with the table. */
public interface Decisions {
    /**
     * Stores decisions, or none if one is faulty, and returns them as stored, in order. A decision takes the place of an
     * earlier one about the same input and row, or the same two rows. An input is one row at most, so to say that it is
     * another undoes the earlier answer.
     */
    List<Decision> put(Scope scope, String schema, List<Decision> decisions);

    /** As {@link #put}, from JSON Lines, from an exported list, or from a match output that a person has corrected. */
    DecisionsReport putFile(Scope scope, String schema, DecisionsFileRequest request, Input input);

    /** Oldest first. */
    List<Decision> list(Scope scope, String schema);

    /** Undoes the decisions with these ids, and returns how many there were. */
    long delete(Scope scope, String schema, List<String> ids);
}
