package dev.chestnut.api;

import java.io.OutputStream;

/** Where to write the stored rows that no input row matched, as an export would. The stream is left open. */
public record UnmatchedFile(FileFormat format, OutputStream out) {}
