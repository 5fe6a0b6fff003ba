package dev.chestnut.cli;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ScopeType;

/** A command's help: what it does and an example first, then its own options, then those that all commands have. */
final class HelpPage {
    private static final int NARROWEST = 60;
    private static final int WIDEST = 120;

    private HelpPage() {}

    static String of(CommandLine command, int terminalWidth) {
        CommandSpec spec = command.getCommandSpec();
        spec.usageMessage()
                .width(terminalWidth == 0 ? WIDEST : Math.clamp(terminalWidth, NARROWEST, WIDEST))
                .sortOptions(false);
        spec.parser().separator(" ");
        Help help = new Help(spec, Help.defaultColorScheme(Help.Ansi.OFF));
        List<OptionSpec> common = spec.options().stream()
                .filter(option -> option.scopeType() == ScopeType.INHERIT && !option.usageHelp())
                .toList();
        List<OptionSpec> own = spec.options().stream()
                .filter(option -> !common.contains(option))
                .toList();
        return String.join(
                        "",
                        help.description(),
                        section("Usage", "  " + synopsis(spec) + "\n"),
                        section(
                                "Example",
                                String.join("\n", spec.usageMessage().footer()).indent(2)),
                        section("Commands", help.commandList()),
                        section("Arguments", help.parameterList()),
                        section("Options", list(help, own)),
                        section("Common options, each also read from CHESTNUT_<NAME>", list(help, common)))
                .stripTrailing();
    }

    private static String synopsis(CommandSpec spec) {
        StringBuilder line = new StringBuilder(spec.qualifiedName());
        if (!spec.subcommands().isEmpty()) {
            line.append(" COMMAND");
        }
        spec.positionalParameters()
                .forEach(positional -> line.append(' ')
                        .append(positional.paramLabel())
                        .append(positional.isMultiValue() ? "..." : ""));
        spec.options().stream()
                .filter(OptionSpec::required)
                .forEach(option -> line.append(' ')
                        .append(option.longestName())
                        .append(' ')
                        .append(option.paramLabel()));
        return line + " [OPTIONS]";
    }

    private static String list(Help help, List<OptionSpec> options) {
        return help.optionListExcludingGroups(options, help.createDefaultLayout(), null, help.parameterLabelRenderer());
    }

    private static String section(String title, String body) {
        return body.isBlank() ? "" : "\n" + title + ":\n" + body;
    }
}
