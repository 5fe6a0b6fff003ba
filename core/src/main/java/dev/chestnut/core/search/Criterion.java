package dev.chestnut.core.search;

import dev.chestnut.core.candidate.Question;
import dev.chestnut.core.table.Index;

/** A text that one field should mean. */
record Criterion(Index index, Question question) {}
