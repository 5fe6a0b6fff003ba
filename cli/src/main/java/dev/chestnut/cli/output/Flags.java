package dev.chestnut.cli.output;

import dev.chestnut.api.Option;
import java.util.List;
import java.util.Map;

/** Shows the options that a message names as the command line takes them. */
public final class Flags {
    private static final Map<Option, String> NAMED_OTHERWISE =
            Map.of(Option.TYPES, "--type", Option.NULLS, "--null", Option.FORMAT, "--input-format");

    private Flags() {}

    public static String spell(String message) {
        String spelled = message;
        for (Option.Mention mention : Option.in(List.of(message))) {
            Option option = mention.option();
            String flag =
                    NAMED_OTHERWISE.getOrDefault(option, "--" + option.id().replace('_', '-'));
            String value = mention.value();
            spelled = spelled.replace(mention.text(), value == null ? flag : flag + " " + Text.shellWord(value));
        }
        return spelled;
    }

    public static List<String> spell(List<String> messages) {
        return messages.stream().map(Flags::spell).toList();
    }
}
