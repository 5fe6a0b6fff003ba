package dev.chestnut.parquet;

import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Timestamp;
import dev.chestnut.core.schema.Values;
import dev.hardwood.metadata.FileMetaData;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * What an export writes in a file's footer, so that a load gives back just what was stored. Other programs ignore it.
 *
 * <p>Each column has its field's type. A Parquet column has one scale or one zone for all its values, so where the
 * values differ in those, the column also has their spellings: for each value in turn, its number of decimals or its
 * offset from UTC, as deflated integers.
 */
final class ExportNotes {
    static final String TYPE = "chestnut.type.";
    static final String SPELLINGS = "chestnut.spellings.";

    private static final int NO_OFFSET = Integer.MIN_VALUE;

    private final Map<String, String> entries;

    private ExportNotes(Map<String, String> entries) {
        this.entries = entries;
    }

    /** Programs that use Arrow carry the notes over to a file of other rows, so only the writer's own are believed. */
    static ExportNotes of(FileMetaData footer) {
        boolean own = Objects.toString(footer.createdBy(), "").startsWith("parquet-mr");
        return new ExportNotes(own && footer.keyValueMetadata() != null ? footer.keyValueMetadata() : Map.of());
    }

    Optional<FieldType> type(String column) {
        return Optional.ofNullable(entries.get(TYPE + column)).flatMap(FieldType::byId);
    }

    /** Gives a column's cells their spellings back. It must be given every cell, in order. */
    UnaryOperator<@Nullable String> spellings(String column) {
        String packed = entries.get(SPELLINGS + column);
        FieldType type = type(column).orElse(null);
        if (packed == null || type == null) {
            return cell -> cell;
        }
        DataInputStream spellings = new DataInputStream(new BufferedInputStream(new InflaterInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(packed)))));
        return cell -> {
            try {
                return cell == null ? null : respell(Values.parse(type, cell), spellings.readInt());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    private static String respell(@Nullable Object value, int spelling) throws IOException {
        return switch (value) {
            case BigDecimal number
            when spelling >= 0 && spelling <= Values.MAX_DIGITS ->
                number.setScale(spelling, RoundingMode.UNNECESSARY).toPlainString();
            case Timestamp time -> {
                ZoneOffset offset = spelling == NO_OFFSET ? null : ZoneOffset.ofTotalSeconds(spelling);
                LocalDateTime local =
                        LocalDateTime.ofInstant(time.instant(), Objects.requireNonNullElse(offset, ZoneOffset.UTC));
                yield new Timestamp(local, offset).toString();
            }
            case null, default -> throw new IOException("its footer does not fit its values");
        };
    }

    /** Gathers one column's spellings. */
    static final class Spellings {
        private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
        private final DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(packed), 512));

        void add(Object value) throws IOException {
            if (value instanceof Timestamp time) {
                ZoneOffset offset = time.offset();
                out.writeInt(offset == null ? NO_OFFSET : offset.getTotalSeconds());
            } else {
                out.writeInt(Math.max(0, ((BigDecimal) value).scale()));
            }
        }

        String finish() throws IOException {
            out.close();
            return Base64.getEncoder().encodeToString(packed.toByteArray());
        }
    }
}
