package dev.chestnut.runtime;

import dev.chestnut.api.Chestnut;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.local.LocalPorts;
import dev.chestnut.runtime.internal.Assembly;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs a class of these tests in a process of its own. */
public final class ChildJvm {
    /** Turns off what a short run would not repay. */
    public static final List<String> SHORT_RUN =
            List.of("-XX:TieredStopAtLevel=1", "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote");

    private ChildJvm() {}

    /** A killed JVM leaves its unpacked native libraries behind, so they go to a folder of the test's. */
    static List<String> command(Path temporary, Class<?> main, Object... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(SHORT_RUN);
        command.addAll(List.of(
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return command;
    }

    static Chestnut open(Path data) {
        return new Assembly(
                        new TestModels(),
                        new ModelChoice(null, TestModels.LETTERS),
                        Ranker.bundled(),
                        false,
                        notice -> {})
                .over(LocalPorts.open(data, notice -> {}));
    }
}
