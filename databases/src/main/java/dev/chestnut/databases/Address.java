package dev.chestnut.databases;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Input;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a database is. The user, the password and the URL's other parameters are kept apart from the URL, so that what
 * is shown, stored or logged can't have them.
 */
final class Address {
    /** Any address with a password counts, since the message about a missing file would quote it. */
    private static final Pattern URL = Pattern.compile("(?is)(?:jdbc:|(?:postgres(?:ql)?|mysql|mariadb)(?:\\+\\w+)?://"
            + "|[\\w+]++://[^/:]*+:.*@|(?:\\w++=|[\\w+]++://).*[\\s;?&](?:password|pwd)=).*");

    /** After such a mark, a password would pass for part of a user's name, which servers quote and log. */
    private static final Pattern STRAY_PASSWORD = Pattern.compile("(?is)\\?.*[;?,\\s](?:password|pwd)=");

    private static final Pattern SERVER =
            Pattern.compile("(?is)(?:jdbc:)?(?<kind>postgres(?:ql)?|mysql|mariadb)(?:\\+\\w+)?://"
                    + "(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?(?<hosts>(?:(?:[\\w.-]++|\\[[\\p{XDigit}:.]++])(?::\\d{1,5})?,?){1,9})"
                    + "(?:/(?<name>[^?@/&=;:]*))?(?:\\?(?<parameters>\\w+=.*))?");
    private static final String SQLITE = "jdbc:sqlite:";

    private final Dialect dialect;
    private final String url;
    private final String source;
    private final String shown;
    private final String name;
    private final Map<String, String> parameters;

    private Address(
            Dialect dialect, String url, String source, String shown, String name, Map<String, String> parameters) {
        this.dialect = dialect;
        this.url = url;
        this.source = source;
        this.shown = shown;
        this.name = name;
        this.parameters = parameters;
    }

    static boolean isUrl(String text) {
        return URL.matcher(text).matches();
    }

    static Address ofFile(Path path) {
        String uri = Input.of(path).source();
        String file = String.valueOf(path.getFileName());
        if (!Files.isRegularFile(path)) {
            throw new ChestnutException(ErrorCode.NOT_FOUND, "There is no file " + path + ".");
        }
        return new Address(
                Dialect.SQLITE,
                SQLITE + uri + "?mode=ro",
                uri,
                file,
                file.replaceFirst("(?<=.)\\.\\w+$", ""),
                Map.of());
    }

    static Address ofUrl(String text, Path workingFolder, Map<String, String> environment) {
        if (text.startsWith(SQLITE)) {
            return ofFile(workingFolder.resolve(text.substring(SQLITE.length()).replaceFirst("(?s)\\?.*", "")));
        }
        Matcher url = SERVER.matcher(text);
        if (!url.matches() || STRAY_PASSWORD.matcher(text).find()) {
            // It is not quoted, since a password may be anywhere in it.
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "The database's URL is not understood. Write it as jdbc:postgresql://HOST:PORT/DATABASE?user=NAME, or with"
                            + " mysql, and put the password in PGPASSWORD or MYSQL_PWD.");
        }
        boolean isPostgres = url.group("kind").toLowerCase(Locale.ROOT).startsWith("p");
        Dialect dialect = isPostgres ? Dialect.POSTGRESQL : Dialect.MYSQL;
        Map<String, String> parameters = new HashMap<>();
        parameters.compute("user", (key, none) -> isPostgres ? environment.get("PGUSER") : null);
        parameters.compute("password", (key, none) -> environment.get(dialect.passwordVariable()));
        for (String part : List.of("user", "password")) {
            if (url.group(part) != null) {
                parameters.put(part, decode(url.group(part).replace("+", "%2B")));
            }
        }
        for (String parameter :
                Splitter.on('&').omitEmptyStrings().split(Objects.toString(url.group("parameters"), ""))) {
            List<String> parts = Splitter.on('=').limit(2).splitToList(parameter);
            parameters.put(parts.getFirst(), parts.size() > 1 ? decode(parts.getLast()) : "true");
        }
        String name = Objects.toString(url.group("name"), "");
        String place = "://" + url.group("hosts") + "/" + name;
        String source = (isPostgres ? "jdbc:postgresql" : "jdbc:mysql") + place;
        return new Address(
                dialect,
                isPostgres ? source : "jdbc:mariadb" + place,
                source,
                source,
                name.isEmpty() ? "query" : name,
                parameters);
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }

    Dialect dialect() {
        return dialect;
    }

    /** For the driver. */
    String url() {
        return url;
    }

    Map<String, String> parameters() {
        return parameters;
    }

    /** For the rows' {@code _source}. */
    String source() {
        return source;
    }

    String name() {
        return name;
    }

    String withoutSecrets(String message) {
        String clean = message;
        for (Map.Entry<String, String> parameter : parameters.entrySet()) {
            if (parameter.getKey().toLowerCase(Locale.ROOT).contains("password")
                    && !parameter.getValue().isEmpty()) {
                clean = clean.replace(parameter.getValue(), "***");
            }
        }
        return clean;
    }

    @Override
    public String toString() {
        return shown;
    }
}
