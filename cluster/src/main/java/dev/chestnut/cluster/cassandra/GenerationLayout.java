package dev.chestnut.cluster.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.chestnut.cluster.cql.Cql;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Where one generation of a table is stored. The names and hashes here are part of the storage format.
 *
 * @param buckets how many partitions each index is split into
 */
record GenerationLayout(TableId table, int number, String keyspace, int buckets) {
    /** A key may take 65,535 bytes. This many characters, and a row id as long, always fit. */
    private static final int LONGEST_VALUE = 8000;

    private static final int KEPT_OF_LONG_VALUE = 100;
    private static final Pattern SUFFIX = Pattern.compile("[^@#]*(?:@(\\d+))?(?:#\\d+)?");

    /** What decides which bucket of a split index a row goes to. */
    enum Spread {
        /** A lookup reads one bucket. */
        VALUE,
        /** For an index where one value alone would outgrow a bucket. A lookup reads them all. */
        ROW_ID
    }

    int bucketOf(String rowId) {
        return buckets == 1
                ? 0
                : Math.floorMod(
                        Hashing.murmur3_32_fixed().hashString(rowId, UTF_8).asInt(), buckets);
    }

    /** The {@code index_name} of a row's copy. */
    String partition(IndexValue value, String rowId, Spread spread) {
        return partition(
                value.index(),
                buckets == 1 ? 0 : bucketOf(spread == Spread.VALUE ? String.join("\0", value.parts()) : rowId));
    }

    /** The partitions that may hold a value. */
    List<String> partitions(IndexValue value, Spread spread) {
        return spread == Spread.VALUE ? List.of(partition(value, "", spread)) : partitions(value.index());
    }

    List<String> partitions(String index) {
        return IntStream.range(0, buckets)
                .mapToObj(bucket -> partition(index, bucket))
                .toList();
    }

    private String partition(String index, int bucket) {
        String name = index.replace("%", "%25").replace("@", "%40").replace("#", "%23");
        return name + (number == 0 ? "" : "@" + number) + (buckets == 1 ? "" : "#" + bucket);
    }

    /** Whether a name in {@code row_partitions} is one of this generation's. */
    boolean owns(String partition) {
        Matcher parts = SUFFIX.matcher(partition);
        return parts.matches()
                && Objects.requireNonNullElse(parts.group(1), "0").equals(Integer.toString(number));
    }

    /** The {@code index_value} of a row's copy: the value itself, or if that is too long, its start and its digest. */
    static List<String> key(IndexValue value) {
        int length = 0;
        for (String part : value.parts()) {
            length += part.length();
        }
        if (length <= LONGEST_VALUE) {
            return value.parts();
        }
        String whole = String.join("\0", value.parts());
        return List.of(
                whole.substring(0, whole.offsetByCodePoints(0, KEPT_OF_LONG_VALUE)),
                Hashing.sha256().hashString(whole, UTF_8).toString());
    }

    String cqlName(String name) {
        return Cql.table(keyspace, name);
    }
}
