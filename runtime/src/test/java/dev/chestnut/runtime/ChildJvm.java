package dev.chestnut.runtime;

import dev.chestnut.api.Chestnut;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.local.LocalPorts;
import dev.chestnut.runtime.internal.Assembly;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs a class of these tests in a process of its own. */
final class ChildJvm {
    private ChildJvm() {}

    /** A killed JVM leaves its unpacked native libraries behind, so they go to a folder of the test's. */
    static List<String> command(Path temporary, Class<?> main, Object... arguments) {
        Stream<String> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName());
        return Stream.concat(java, Stream.of(arguments).map(String::valueOf)).toList();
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
