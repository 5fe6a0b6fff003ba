package dev.chestnut.server.diagnosis;

import java.util.Locale;
import java.util.regex.Pattern;

/** The formats that TrustGraph's loader reads. */
public enum Format {
    CSV,
    JSON,
    XML;

    /** A heading such as {@code [id]} or {@code <5} starts neither. */
    private static final Pattern JSON_START = Pattern.compile("\\s*+(\\{\\s*+([\"}]|$)|\\[\\s*+([\\[{\"\\]\\d-]|$))");

    private static final Pattern XML_START = Pattern.compile("\\s*+(<[?!]|<[\\p{L}_][^<>]*+(>(?![,;|\\t])|$))");

    static Format of(String sample) {
        if (JSON_START.matcher(sample).lookingAt()) {
            return JSON;
        }
        return XML_START.matcher(sample).lookingAt() ? XML : CSV;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
