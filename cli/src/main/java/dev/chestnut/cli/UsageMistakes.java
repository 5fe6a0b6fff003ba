package dev.chestnut.cli;

import dev.chestnut.cli.command.Commands;
import dev.chestnut.core.schema.Suggestions;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words the parser's complaints as one line with the cause and the fix. */
final class UsageMistakes {
    private UsageMistakes() {}

    static String explain(ParameterException mistake) {
        CommandSpec command = mistake.getCommandLine().getCommandSpec();
        return switch (mistake) {
            case UnmatchedArgumentException unmatched
            when !unmatched.getUnmatched().isEmpty() -> unmatched(mistake.getCommandLine(), unmatched.getUnmatched());
            case MissingParameterException missing ->
                "Missing %s. Example: %s"
                        .formatted(
                                missing.getMissing().stream()
                                        .map(UsageMistakes::spelled)
                                        .collect(Collectors.joining(" and ")),
                                command.usageMessage().footer()[0]);
            case OverwrittenOptionException twice -> spelled(twice.getOverwritten()) + " is given twice. Keep one.";
            default -> {
                ArgSpec option = mistake.getArgSpec();
                yield option instanceof OptionSpec named
                                && mistake.getValue() != null
                                && !named.typeInfo().isBoolean()
                        ? "%s must be a %s, not \"%s\"."
                                .formatted(
                                        named.longestName(),
                                        named.type() == double.class
                                                ? "number, such as 0.5"
                                                : "whole number below two billion",
                                        mistake.getValue())
                        : mistake.getMessage() + ". " + seeHelp(command);
            }
        };
    }

    private static String unmatched(CommandLine parser, List<String> words) {
        CommandSpec command = parser.getCommandSpec();
        // Where text is expected, a misspelt option is taken for the text, and what follows it is left over.
        List<String> taken = command.positionalParameters().stream()
                .flatMap(positional -> positional.originalStringValues().stream())
                .filter(word -> word.startsWith("--"))
                .toList();
        Optional<String> option = words.stream()
                .filter(word -> word.matches("--?\\p{Alpha}.*"))
                .findFirst()
                .or(() -> taken.stream().findFirst());
        boolean wantsCommand = !command.subcommands().isEmpty();
        if (wantsCommand && !words.getFirst().startsWith("-")) {
            Collection<String> known = command.parent() == null
                    ? Commands.NAMES
                    : command.subcommands().keySet();
            return "There is no command \"" + words.getFirst() + "\". " + nearest(words.getFirst(), known, command);
        }
        if (option.isPresent()) {
            String name = option.get().split("=", 2)[0];
            List<String> known =
                    command.options().stream().map(OptionSpec::longestName).toList();
            String fix = wantsCommand && Suggestions.nearest(name, known).isEmpty()
                    ? "A command's own options go after its name."
                    : nearest(name, known, command);
            return "\"" + command.qualifiedName() + "\" has no option " + name + ". " + fix;
        }
        return "\"%s\" did not expect \"%s\". %s"
                .formatted(
                        command.qualifiedName(),
                        words.getFirst(),
                        command.positionalParameters().isEmpty()
                                ? "Example: " + command.usageMessage().footer()[0]
                                : "Put quotes around an argument that has spaces.");
    }

    private static String nearest(String given, Collection<String> known, CommandSpec command) {
        return Suggestions.nearest(given, known)
                .map(name -> "Did you mean \"" + name + "\"?")
                .orElseGet(() -> seeHelp(command));
    }

    private static String spelled(ArgSpec argument) {
        if (argument instanceof OptionSpec option) {
            return option.longestName() + (option.arity().max() == 0 ? "" : " " + option.paramLabel());
        }
        return argument.paramLabel();
    }

    private static String seeHelp(CommandSpec command) {
        return "See \"" + command.qualifiedName() + " --help\".";
    }
}
