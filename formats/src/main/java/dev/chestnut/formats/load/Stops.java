package dev.chestnut.formats.load;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.util.ArrayList;
import java.util.List;

/** The reasons why a load must not go ahead as it is. A dry run reports them, and a load fails with them. */
final class Stops {
    private final boolean yes;
    private final Remarks remarks;
    private final List<String> reasons = new ArrayList<>();

    Stops(boolean yes, Remarks remarks) {
        this.yes = yes;
        this.remarks = remarks;
    }

    void add(String reason) {
        reasons.add(reason);
    }

    /** A loss of stored values, which stops the load unless the user has agreed to it. */
    void addLoss(String loss, String advice) {
        if (yes) {
            remarks.warn(loss);
        } else {
            reasons.add(loss + " " + advice + ", or go ahead with --yes.");
        }
    }

    List<String> reasons() {
        return List.copyOf(reasons);
    }

    void requireNone() {
        if (!reasons.isEmpty()) {
            throw new ChestnutException(ErrorCode.CONFLICT, "Nothing was stored. " + String.join("\n  ", reasons));
        }
    }
}
