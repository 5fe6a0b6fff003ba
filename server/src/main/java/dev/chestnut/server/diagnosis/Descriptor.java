package dev.chestnut.server.diagnosis;

import java.util.List;
import java.util.Map;

/** Tells TrustGraph's loader how to read a file, and where its columns go. */
public record Descriptor(String version, Source format, List<Mapping> mappings, Output output) {
    public record Source(String type, String encoding, Map<String, Object> options) {}

    public record Mapping(String sourceField, String targetField, List<Map<String, String>> transforms) {}

    public record Output(String format, String schemaName) {}
}
