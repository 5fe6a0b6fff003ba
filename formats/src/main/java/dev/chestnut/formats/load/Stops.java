package dev.chestnut.formats.load;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The reasons why a load must not go ahead as it is. A dry run reports them, and a load fails with them. */
final class Stops {
    private final boolean yes;
    private final Remarks remarks;
    private final List<String> reasons = new ArrayList<>();
    private final List<String> losses = new ArrayList<>();

    Stops(boolean yes, Remarks remarks) {
        this.yes = yes;
        this.remarks = remarks;
    }

    void add(String reason) {
        reasons.add(reason);
    }

    /** A doubt that is too slight to stop the load. */
    void warn(String doubt) {
        remarks.warn(doubt);
    }

    /** A loss of stored values, which stops the load unless the user has agreed to it. */
    void addLoss(String loss, String advice) {
        if (yes) {
            remarks.warn(loss);
        } else {
            losses.add(loss + " " + advice + ", or go ahead with " + Option.YES + ".");
        }
    }

    List<String> reasons() {
        return Stream.concat(reasons.stream(), losses.stream()).toList();
    }

    /** The failure names a yes only if that is all that it takes, so that nobody is asked in vain. */
    void requireNone() {
        List<String> told = reasons.isEmpty() ? losses : reasons;
        if (!told.isEmpty()) {
            throw new ChestnutException(ErrorCode.CONFLICT, "Nothing was stored. " + String.join("\n  ", told));
        }
    }
}
