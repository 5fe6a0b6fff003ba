package dev.chestnut.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The archive as a user gets it: read-only, in a folder with a space, behind a link, with no Maven and no compiler. */
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class ArchiveTest {
    private static final String NAME = "chestnut-" + System.getProperty("version");

    @TempDir
    static Path folder;

    private static Path home;
    private static String demo;

    @BeforeAll
    static void unpackAndRunTheDemo() throws Exception {
        home = Files.createDirectory(folder.resolve("my programs")).resolve(NAME);
        Path archive = Path.of("target", NAME + ".tar.gz").toAbsolutePath();
        run("tar xf '%s' -C 'my programs' && chmod -R a-w 'my programs'".formatted(archive));
        run("mkdir -p jre/bin && ln -s '%1$s/bin/java' jre/bin && ln -s '%1$s/release' jre"
                .formatted(System.getProperty("java.home")));
        run("mkdir bin && ln -s \"$PWD\"/my*/*/bin/* bin && ln -s \"$(type -P false)\" bin/mvn && touch unpacked");
        demo = run("chestnut demo");
    }

    @AfterAll
    static void allowCleaningUp() throws Exception {
        run("chmod -R u+w 'my programs' && rm -r jre bin");
    }

    @Test
    void theDemo_runs_andWritesNothingIntoTheArchive() throws Exception {
        assertThat(demo).contains("$ chestnut search 'Chestnut Street'", "Matched: CHESTNUT ST");
        assertThat(run("find 'my programs' -cnewer unpacked")).isEmpty();
    }

    @Test
    void laterCommands_useWhatTheFirstLeftInTheCache() throws Exception {
        String printed = run("""
                touch before
                JAVA_OPTS='-Xlog:class+load:file=loaded.log -Xlog:library:file=libraries.log' \\
                  chestnut query '{ demo_streets_aggregate { count } }' --collection demo --format csv
                find cache -newer before
                """);

        assertThat(printed.lines()).containsExactly("count", "40");
        assertThat(Files.readAllLines(folder.resolve("loaded.log")))
                .anyMatch(line -> line.contains(" org.rocksdb.RocksDB source: shared objects file"));
        assertThat(Files.readString(folder.resolve("libraries.log")))
                .containsPattern("Loaded library .*/cache/chestnut/launcher/\\d+/librocksdbjni");
    }

    @Test
    void withNoCacheToWrite_itStillRuns_withTheUsersCollector() throws Exception {
        assertThat(run("""
                        XDG_CACHE_HOME=/dev/null JAVA_OPTS=-XX:+UseG1GC \\
                          tg-invoke-row-embeddings --text 'chesnut street' --collection demo --limit 1
                        """)).contains("CHESTNUT ST");
    }

    @Test
    void completion_offersCommandsOptionsAndFiles() throws Exception {
        String complete = """
                source my*/*/completion/chestnut.bash
                compopt() { [[ $* == '-o default' ]] || echo 'no file names'; }
                COMP_LINE='%s' && COMP_WORDS=($COMP_LINE) && COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_chestnut && echo "${COMPREPLY[@]}"
                """;

        assertThat(run(complete.formatted("chestnut sea"))).isEqualTo("search\n");
        assertThat(run(complete.formatted("chestnut schema delete --ev"))).isEqualTo("--everywhere\n");
        assertThat(run(complete.formatted("chestnut load --coll"))).isEqualTo("--collection\n");
    }

    /** These formats find their modules as services, and unpack native libraries. */
    @Test
    void parquetAndWebPages_areRead_withNothingElsePrinted() throws Exception {
        assertThat(run("""
                        echo '<table><tr><th>part<tr><td>hinge</table>' >page.xls
                        chestnut load page.xls --collection a >/dev/null
                        chestnut export --collection a --output page.parquet >/dev/null
                        chestnut load page.parquet --collection b >/dev/null
                        chestnut export --collection b
                        """)).isEqualTo("part\nhinge\n");
    }

    @Test
    void everyLibrary_isThere_withItsLicence() throws IOException {
        assertThat(Files.readString(home.resolve("lib/classpath")).split(":"))
                .allSatisfy(jar -> assertThat(home.resolve("lib").resolve(jar)).isRegularFile());

        String notices = Files.readString(home.resolve("licenses/README.txt"));
        List<String> notApache = Pattern.compile("(?m)^(?!.*\\((The )?Apache).*\\(([\\w.]+:[\\w.-]+):")
                .matcher(Files.readString(home.resolve("licenses/THIRD-PARTY.txt")))
                .results()
                .map(found -> found.group(2))
                .toList();
        assertThat(notApache)
                .contains("org.mvnpm:lit-html", "com.ibm.icu:icu4j")
                .as("each needs its text in its jar, or a line in src/archive/licenses/README.txt")
                .allMatch(library -> notices.contains("\n" + library.substring(0, library.indexOf(':')) + " ")
                        || Files.isDirectory(home.resolve("licenses").resolve(library.replace(':', '.'))));
        assertThat(home.resolve("LICENSE")).isNotEmptyFile();
    }

    /** With its version, so that an upgrade has its list looked at again. */
    @Test
    void everyJarWithOthersBuiltIn_isItemised() throws IOException {
        Pattern builtIn = Pattern.compile(".*/shaded?(_[^/]*)?/.*|.*\\.(so|dylib|jnilib|dll)");
        List<String> holders = new ArrayList<>();
        for (String jar : Files.readString(home.resolve("lib/classpath")).split(":", -1)) {
            Path file = home.resolve("lib").resolve(jar);
            try (ZipFile entries = new ZipFile(file.toFile())) {
                long poms = entries.stream()
                        .filter(entry -> entry.getName().endsWith("/pom.properties"))
                        .count();
                if (poms > 1 || entries.stream().map(ZipEntry::getName).anyMatch(builtIn.asMatchPredicate())) {
                    holders.add(file.getFileName().toString());
                }
            }
        }

        assertThat(Files.readAllLines(home.resolve("licenses/built-in.txt")))
                .filteredOn(line -> line.endsWith(".jar"))
                .containsExactlyInAnyOrderElementsOf(holders);
    }

    @Test
    void thePythonSdk_isWhole() throws Exception {
        assertThat(run("diff -r -x __pycache__ -x '.*' -x tests -x requirements-test.txt '%s' my*/*/python"
                        .formatted(Path.of("../python").toAbsolutePath())))
                .isEmpty();
    }

    /** Returns all that a script prints, on either stream. It must succeed. */
    private static String run(String script) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> name.startsWith("CHESTNUT_") || name.contains("JAVA"));
        environment.put("CHESTNUT_MODEL", "none");
        environment.put("JAVA_HOME", folder.resolve("jre").toString());
        environment.put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        environment.put("PATH", folder.resolve("bin") + ":" + environment.get("PATH"));
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s printed %s", script, printed).isZero();
        return printed;
    }
}
