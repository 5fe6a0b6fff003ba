package dev.chestnut.api;

import java.util.List;
import java.util.Map;

/** The stored rows that fit one input row, best first. The verdict is about rows, not values. */
public record RowMatch(Map<String, String> input, Verdict verdict, List<Match> matches) {}
