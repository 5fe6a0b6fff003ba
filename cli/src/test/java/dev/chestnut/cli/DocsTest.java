package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.chestnut.api.Option;
import dev.chestnut.cli.command.Commands;
import dev.chestnut.cli.output.Flags;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Holds the help and docs/cli.md to the real commands. */
final class DocsTest {
    private static final Path MANUAL = Path.of("../docs/cli.md");

    static Stream<String> names() {
        return commands().map(CommandSpec::qualifiedName);
    }

    @ParameterizedTest
    @MethodSource("names")
    void help_givesASentenceAndAnExampleThatParses(String name) {
        List<String> help = Shell.in(Path.of(""))
                .onTerminal(80)
                .run(arguments(name + " --help"))
                .lines();

        assertThat(String.join(" ", help.subList(0, help.indexOf("")))).matches("[A-Z].*\\.");
        assertThat(help)
                .anyMatch(line -> line.matches(" +--data DIR +The.*"))
                .anyMatch(line -> line.matches(" +-h, --help +Show.*"));
        String example = help.get(help.indexOf("Example:") + 1).strip();
        assertThat(example).startsWith(name);
        assertThatNoException().isThrownBy(() -> Parser.detached().parse(List.of(arguments(example))));
    }

    @Test
    void manual_namesEveryCommandAndOption() throws IOException {
        String manual = Files.readString(MANUAL);

        assertThat(names()).allSatisfy(name -> assertThat(manual).contains(name));
        assertThat(options()).allSatisfy(option -> assertThat(manual).containsPattern("`" + option + "[ `]"));
    }

    @Test
    void manual_namesNothingThatDoesNotExist() throws IOException {
        String manual = Files.readString(MANUAL);

        assertThat(Pattern.compile("(?<=`)--[a-z-]+").matcher(manual).results().map(found -> found.group()))
                .isSubsetOf(options());
        assertThat(manual.lines().filter(line -> line.matches("(chestnut|" + Commands.ROW_EMBEDDINGS + ") .*")))
                .isNotEmpty()
                .allSatisfy(line -> assertThatNoException()
                        .as(line)
                        .isThrownBy(() -> Parser.detached().parse(List.of(arguments(line)))));
    }

    @Test
    void everyOptionThatAMessageMayName_isShownAsAFlagThatExists() throws IOException {
        String clusterManual = Files.readString(MANUAL.resolveSibling("cluster.md"));
        assertThat(Stream.of(Option.values()).map(option -> Flags.spell(option.toString())))
                .allMatch(flag -> options().contains(flag) || clusterManual.contains("`" + flag));
        assertThat(Flags.spell("Give " + Option.NULLS.with("#DIV/0!") + " or " + Option.SKIP_ROWS.with(2) + "."))
                .isEqualTo("Give --null '#DIV/0!' or --skip-rows 2.");
    }

    private static String[] arguments(String line) {
        return Words.after(line.startsWith("chestnut") ? "chestnut" : "", line);
    }

    private static List<String> options() {
        return commands()
                .flatMap(command -> command.options().stream())
                .filter(option -> !option.hidden())
                .map(OptionSpec::longestName)
                .distinct()
                .toList();
    }

    private static Stream<CommandSpec> commands() {
        return Stream.of(
                        Parser.detached().chestnut(Commands.NAMES),
                        Parser.detached().rowEmbeddings())
                .flatMap(DocsTest::withChildren);
    }

    private static Stream<CommandSpec> withChildren(CommandLine command) {
        return Stream.concat(
                Stream.of(command.getCommandSpec()),
                command.getSubcommands().values().stream().flatMap(DocsTest::withChildren));
    }
}
