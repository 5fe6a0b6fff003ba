package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Kills a process with SIGKILL at seeded moments of each change. {@code -Dchestnut.kills=200} runs more rounds. */
class CrashTest {
    private static final int ROWS = 6000;
    private static final int PARTS = 6;
    private static final int LONGEST_DELAY_MILLIS = 120;
    private static final String STEP = "step";
    private static final String ACKNOWLEDGED = "acknowledged";

    @TempDir
    static Path shared;

    private static final Map<Change, Undisturbed> UNDISTURBED = new EnumMap<>(Change.class);

    @TempDir
    Path folder;

    /** How a change goes when nothing stops it, and how many lines the victim would print. */
    private record Undisturbed(List<Map<String, String>> states, int lines) {}

    /** Makes a change, and prints a line at each step. */
    static final class Victim {
        public static void main(String[] arguments) {
            try (Chestnut chestnut = ChildJvm.open(Path.of(arguments[0]))) {
                System.out.println(STEP);
                Change.valueOf(arguments[1])
                        .make(
                                stock(chestnut, (step, done, total) -> System.out.println(STEP)),
                                () -> System.out.println(ACKNOWLEDGED));
            }
        }

        private Victim() {}
    }

    @BeforeAll
    static void createStock() {
        try (Chestnut chestnut = ChildJvm.open(shared.resolve("start"))) {
            stock(chestnut, Progress.NONE).create();
        }
    }

    static IntStream rounds() {
        return IntStream.range(0, Integer.getInteger("chestnut.kills", Change.values().length));
    }

    @ParameterizedTest
    @MethodSource("rounds")
    void afterAKill_nothingAcknowledgedIsLost_andRunningAgainFinishes(int round)
            throws IOException, InterruptedException {
        Change change = Iterables.get(Iterables.cycle(Change.values()), round);
        Undisturbed undisturbed = UNDISTURBED.computeIfAbsent(change, CrashTest::rehearse);
        Random random = new Random(new SplittableRandom(round).nextLong());
        Path data = copyOfStart(folder.resolve("data"));

        Process victim = new ProcessBuilder(ChildJvm.command(folder, Victim.class, data, change))
                .redirectErrorStream(true)
                .start();
        List<String> printed = new ArrayList<>();
        try (BufferedReader lines = victim.inputReader(UTF_8)) {
            for (int left = 1 + random.nextInt(undisturbed.lines()); left > 0; left--) {
                printed.add(lines.readLine());
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(random.nextInt(LONGEST_DELAY_MILLIS)));
            // Through the handle, which leaves the output open to be read to its end.
            victim.toHandle().destroyForcibly();
            victim.waitFor();
            lines.lines().forEach(printed::add);
        }

        assertThat(printed).contains(STEP).filteredOn(Objects::nonNull).isSubsetOf(STEP, ACKNOWLEDGED);
        try (Chestnut chestnut = ChildJvm.open(data)) {
            stock(chestnut, Progress.NONE)
                    .assertRecovers(change, undisturbed.states(), Collections.frequency(printed, ACKNOWLEDGED));
        }
    }

    private static Undisturbed rehearse(Change change) {
        AtomicInteger steps = new AtomicInteger();
        try (Chestnut chestnut = ChildJvm.open(copyOfStart(shared.resolve(change.name())))) {
            List<Map<String, String>> states = stock(chestnut, (step, done, total) -> steps.incrementAndGet())
                    .statesDuring(change);
            return new Undisturbed(states, steps.get() + states.size() - 1);
        }
    }

    private static Path copyOfStart(Path data) {
        Backups.restore(shared.resolve("start"), data, notice -> {}, Progress.NONE);
        return data;
    }

    private static Stock stock(Chestnut chestnut, Progress progress) {
        return new Stock(chestnut, Scope.DEFAULT, ROWS, PARTS, progress);
    }
}
