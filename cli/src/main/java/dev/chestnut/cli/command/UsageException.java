package dev.chestnut.cli.command;

/** A command that was typed wrongly. The message names the cause and the fix. */
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageException(String message) {
        super(message);
    }
}
