package dev.chestnut.bench;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.bench.cluster.WritesCommand;
import dev.chestnut.bench.link.LinksCommand;
import dev.chestnut.bench.link.TrainLinksCommand;
import dev.chestnut.bench.peers.LinkSpeedCommand;
import dev.chestnut.bench.peers.PeersCommand;
import dev.chestnut.bench.questions.QuestionsCommand;
import java.io.IOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** Figures go to standard output as Markdown, and progress to standard error. */
@Command(
        name = "scripts/bench",
        description = "Measures Chestnut, and trains its matcher.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        subcommands = {
            ScoreCommand.class,
            LookalikesCommand.class,
            ProfilesCommand.class,
            TrainCommand.class,
            LinksCommand.class,
            TrainLinksCommand.class,
            LinkSpeedCommand.class,
            PeersCommand.class,
            QuestionsCommand.class,
            WritesCommand.class
        })
public final class Bench {
    private Bench() {}

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Bench()).setExecutionExceptionHandler((failure, command, parsed) -> {
            if (!(failure instanceof IOException || failure instanceof ChestnutException)) {
                throw failure;
            }
            command.getErr().println(failure.getMessage());
            return 1;
        });
    }
}
