package dev.chestnut.api;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The options that an error or a warning may name. A message writes one as {@code `skip_rows`}, or with a value as
 * {@code `skip_rows: 2`}, and each interface shows that {@link Mention} as its own flag, keyword or control.
 */
public enum Option {
    // Of loads and schemas.
    SCHEMA,
    KEY,
    INDEX,
    MATCH,
    TYPES,
    REFERENCES,
    REPLACE,
    APPEND,
    UPDATE,
    YES,
    DRY_RUN,
    ALTER,
    FORGET,
    KEEP_TOTALS,
    SKIP_BAD_ROWS,
    REJECTS,
    // Of reading a file.
    FORMAT,
    ENCODING,
    DELIMITER,
    PATH,
    SHEET,
    NO_HEADER,
    SKIP_ROWS,
    HEADER_ROWS,
    SKIP_FOOTER,
    NULLS,
    DATE_ORDER,
    DECIMAL,
    // Of reading a database.
    TABLE,
    QUERY,
    // Of other calls.
    WHERE,
    ON,
    REPAIR,
    // Of opening or serving a store.
    DATA,
    MODEL,
    LANGUAGE_MODEL,
    URL,
    TOKEN,
    HOST,
    PORT,
    ALLOW_ORIGIN,
    TLS_CA,
    CASSANDRA_HOST,
    CASSANDRA_TLS,
    CASSANDRA_USERNAME,
    CASSANDRA_PASSWORD,
    PULSAR_ADMIN_URL;

    private static final Pattern MENTION = Pattern.compile(
            Arrays.stream(values()).map(Option::id).collect(Collectors.joining("|", "`(", ")(?:: ([^`]*))?`")));

    /**
     * An option that a message names.
     *
     * @param value what the message advises giving it, if anything
     * @param text the part of the message that stands for both
     */
    public record Mention(Option option, @Nullable String value, String text) {}

    /** The options that these messages name, in order, and each mention once. */
    public static List<Mention> in(List<String> messages) {
        return messages.stream()
                .flatMap(message -> MENTION.matcher(message).results())
                .map(found ->
                        new Mention(valueOf(found.group(1).toUpperCase(Locale.ROOT)), found.group(2), found.group()))
                .distinct()
                .toList();
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** As a message writes it with a value. A value that would end the mention early is left out. */
    public String with(Object value) {
        return value.toString().contains("`") ? toString() : "`" + id() + ": " + value + "`";
    }

    /** As a message writes it. */
    @Override
    public String toString() {
        return "`" + id() + "`";
    }
}
