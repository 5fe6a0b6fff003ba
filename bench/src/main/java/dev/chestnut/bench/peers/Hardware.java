package dev.chestnut.bench.peers;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The machine, in one line. */
final class Hardware {
    private static final Path PROCESSORS = Path.of("/proc/cpuinfo");

    private Hardware() {}

    /** @param data where the programs write, since {@code fsync} costs nothing on a file system in memory */
    static String describe(Path data) throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        List<String> lines = Files.isReadable(PROCESSORS) ? Files.readAllLines(PROCESSORS) : List.of();
        String processor = lines.stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(system.getArch());
        return "%s cores (%s), %s GiB, %s, %s"
                .formatted(
                        system.getAvailableProcessors(),
                        processor,
                        Math.round(system.getTotalMemorySize() / (double) (1 << 30)),
                        system.getName(),
                        Files.getFileStore(data).type());
    }
}
