package dev.chestnut.cluster.qdrant;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a Qdrant collection belongs to: a table's spellings, or one of its vector spaces.
 *
 * @param role tells which of the two it is
 */
record CollectionOwner(TableId table, String role) {
    /** The dimension of spellings, whose vectors are sparse. */
    static final int SPARSE = 0;

    /** Qdrant takes 255, which leaves room for the dimension and a suffix. */
    private static final int LONGEST_STEM = 200;

    private static final int HASH_DIGITS = 24;
    private static final int SUFFIX_DIGITS = 12;

    static CollectionOwner of(TableId table) {
        return new CollectionOwner(table, "spellings");
    }

    static CollectionOwner of(VectorSpace space) {
        return new CollectionOwner(space.table(), "vectors " + space.number());
    }

    /** What the owner calls its collection. No other owner ever has the same, not even a deleted table's successor. */
    String alias() {
        return "chestnut-" + hash();
    }

    /** The specification's name, which other owners may want too. */
    String usualName(int dimension) {
        String stem = Ascii.truncate(
                Stream.of(table.tenant(), table.collection(), table.schema())
                        .map(CollectionOwner::clean)
                        .collect(Collectors.joining("_")),
                LONGEST_STEM,
                "");
        return dimension == SPARSE ? "spellings_" + stem : "rows_" + stem + "_" + dimension;
    }

    /** A name that is never taken: no usual name has a hyphen. */
    String spareName(int dimension) {
        return usualName(dimension) + "-" + hash().substring(0, SUFFIX_DIGITS);
    }

    private String hash() {
        String identity =
                String.join("\0", table.tenant(), table.collection(), table.schema(), Long.toString(table.uid()), role);
        return Hashing.sha256().hashString(identity, UTF_8).toString().substring(0, HASH_DIGITS);
    }

    private static String clean(String name) {
        String cleaned = name.replaceAll("[^A-Za-z0-9_]", "_").toLowerCase(Locale.ROOT);
        return cleaned.matches("[a-z].*") ? cleaned : "r_" + cleaned;
    }
}
