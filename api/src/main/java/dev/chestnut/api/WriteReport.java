package dev.chestnut.api;

import java.util.List;

/** What a write did. Every row given is either stored or rejected. */
public record WriteReport(long stored, List<RejectedRow> rejected, List<String> warnings) {}
