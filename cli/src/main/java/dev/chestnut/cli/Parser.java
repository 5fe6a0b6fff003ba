package dev.chestnut.cli;

import dev.chestnut.cli.command.ClusterSettings;
import dev.chestnut.cli.command.Commands;
import dev.chestnut.cli.command.Invocation;
import dev.chestnut.cli.command.Session;
import dev.chestnut.cli.command.Subcommand;
import dev.chestnut.cli.output.Terminal;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Finds the command that the arguments name, and fills in its options. */
final class Parser {
    /** Their argument is a person's own text, which may well start with a dash. */
    private static final Set<String> TAKE_TEXT = Set.of("search", "query");

    private final Session session;

    Parser(Session session) {
        this.session = session;
    }

    /** A parser that only describes the commands, with no terminal or environment to run them in. */
    static Parser detached() {
        OutputStream nowhere = OutputStream.nullOutputStream();
        Terminal terminal = new Terminal(InputStream.nullInputStream(), nowhere, nowhere, Terminal.Screen.NONE);
        return new Parser(new Session(new Invocation("chestnut", terminal, Map.of(), Path.of(""), action -> {})));
    }

    /** Returns the innermost command named, which is the program itself if none is. */
    CommandLine parse(List<String> given) {
        List<String> args = new ArrayList<>(given);
        CommandLine program;
        if (!args.isEmpty() && args.getFirst().equals(Commands.ROW_EMBEDDINGS)) {
            program = rowEmbeddings();
            args.removeFirst();
        } else {
            if (!args.isEmpty() && args.getFirst().equals("help")) {
                args.removeFirst();
                args.add("--help");
            }
            // Reading every command's annotations takes longer than many commands do.
            boolean named = !args.contains("--help")
                    && !args.contains("-h")
                    && Commands.NAMES.stream().anyMatch(args::contains);
            program = chestnut(
                    named ? Commands.NAMES.stream().filter(args::contains).toList() : Commands.NAMES);
        }
        ClusterSettings cluster = session.settings().cluster();
        cluster.addTo(program.getCommandSpec(), args);
        if (args.contains("--help") || args.contains("-h")) {
            Optional.ofNullable(program.getSubcommands().get(Commands.WORKER))
                    .ifPresent(worker -> cluster.describeIn(worker.getCommandSpec()));
        }
        return program.parseArgs(args.toArray(String[]::new))
                .asCommandLineList()
                .getLast();
    }

    static boolean asksForHelp(CommandLine command) {
        return command.isUsageHelpRequested() || (command.getParent() != null && asksForHelp(command.getParent()));
    }

    CommandLine chestnut(List<String> names) {
        CommandSpec spec = CommandSpec.create().name("chestnut");
        spec.usageMessage()
                .description("Load tables, query them with GraphQL, and find rows by what a person meant.")
                .footer("chestnut load streets.csv", "chestnut search \"Chestnut Street\"");
        spec.addOption(OptionSpec.builder("--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
        CommandLine program = new CommandLine(spec).addMixin("settings", session.settings());
        names.forEach(name -> add(program, Commands.named(name, session).orElseThrow()));
        return configured(program);
    }

    CommandLine rowEmbeddings() {
        Subcommand command = Commands.named(Commands.ROW_EMBEDDINGS, session).orElseThrow();
        return configured(new CommandLine(command).addMixin("settings", session.settings()));
    }

    private static void add(CommandLine parent, Subcommand command) {
        CommandLine added = new CommandLine(command);
        parent.addSubcommand(added);
        added.setUnmatchedOptionsArePositionalParams(TAKE_TEXT.contains(added.getCommandName()));
        command.children().forEach(child -> add(added, child));
    }

    /** Switches off what would read a user's text as something else: a file of arguments, a variable or a command. */
    private static CommandLine configured(CommandLine program) {
        return program.setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setPosixClusteredShortOptionsAllowed(false)
                .setAllowSubcommandsAsOptionParameters(true);
    }
}
