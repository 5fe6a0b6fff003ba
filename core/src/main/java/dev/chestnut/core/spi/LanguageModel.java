package dev.chestnut.core.spi;

import java.util.List;
import java.util.Map;

/** A model that continues a chat. Safe for many threads. */
@FunctionalInterface
public interface LanguageModel {
    /** @param role {@code system}, {@code user} or {@code assistant} */
    record Message(String role, String content) {}

    /**
     * The text of the next message, or {@code MODEL_UNAVAILABLE} with the reason in one line.
     *
     * @param jsonSchema what the text is asked to fit. Not every server holds its model to that
     */
    String reply(List<Message> messages, Map<String, ?> jsonSchema);
}
