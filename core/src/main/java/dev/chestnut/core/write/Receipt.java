package dev.chestnut.core.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.catalog.ExpiringEntries;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.spi.Catalog;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the attempts at one write know of each other, through its idempotency key. Once one has stored the rows, the
 * others store nothing, so they can't undo a later change. Until then they give rows without a key the same ids, so
 * an attempt that failed halfway doubles none.
 */
interface Receipt {

    /** For a write with no idempotency key, of which there is one attempt. */
    Receipt NONE = new Receipt() {
        @Override
        public boolean isStored() {
            return false;
        }

        @Override
        public Origin origin(Origin proposed) {
            return proposed;
        }

        @Override
        public void markStored() {}
    };

    static Receipt of(Catalog catalog, Scope scope, WriteRequest request) {
        String key = request.idempotencyKey();
        return key == null
                ? NONE
                : new Stored(
                        new ExpiringEntries(catalog, "receipt", InstantSource.system()),
                        Stored.digits(Hashing.sha256()
                                .newHasher()
                                .putString(
                                        Json.write(List.of(scope.tenant(), scope.collection(), request.schema(), key)),
                                        UTF_8)),
                        Stored.fingerprint(request));
    }

    /** Whether an attempt has stored all the rows. Throws if the key was used for another write. */
    boolean isStored();

    /** The origin that the first attempt proposed. Throws if the key was used for another write. */
    Origin origin(Origin proposed);

    void markStored();

    /** A receipt in the catalog. Each of its two entries starts with the fingerprint of the write. */
    record Stored(ExpiringEntries entries, String name, String fingerprint) implements Receipt {
        private static final int DIGITS = 32;

        @Override
        public boolean isStored() {
            String stored = entries.get(name + ".stored");
            if (stored != null) {
                requireSameWrite(stored);
            }
            return stored != null;
        }

        @Override
        public Origin origin(Origin proposed) {
            List<String> first = Splitter.on(' ')
                    .splitToList(entries.putAbsent(
                            name + ".origin", fingerprint + " " + proposed.ordinal() + " " + proposed.digest()));
            requireSameWrite(first.get(0));
            return new Origin(Long.parseLong(first.get(1)), first.get(2));
        }

        @Override
        public void markStored() {
            var unused = entries.putAbsent(name + ".stored", fingerprint);
        }

        private void requireSameWrite(String known) {
            if (!known.equals(fingerprint)) {
                throw new ChestnutException(
                        ErrorCode.INVALID_REQUEST,
                        "This idempotency key was used for a write with other rows or options. Give each write a key of its own.");
            }
        }

        /** Covers all that decides what is stored. The order of a row's fields changes nothing. */
        private static String fingerprint(WriteRequest request) {
            Hasher hasher = Hashing.sha256().newHasher();
            hasher.putBoolean(request.update()).putBoolean(request.skipBadRows());
            put(hasher, request.source());
            put(hasher, request.messageSizes());
            for (Map<String, ?> row : request.rows()) {
                hasher.putInt(row == null ? -1 : row.size());
                if (row != null) {
                    row.entrySet().stream()
                            .sorted(Comparator.comparing(cell -> String.valueOf(cell.getKey())))
                            .forEach(cell -> {
                                put(hasher, cell.getKey());
                                put(hasher, cell.getValue());
                            });
                }
            }
            return digits(hasher);
        }

        private static void put(Hasher hasher, @Nullable Object value) {
            if (value == null) {
                hasher.putInt(-1);
            } else {
                byte[] text = RequestRows.text(value).getBytes(UTF_8);
                hasher.putInt(text.length).putBytes(text);
            }
        }

        private static String digits(Hasher hasher) {
            return hasher.hash().toString().substring(0, DIGITS);
        }
    }
}
