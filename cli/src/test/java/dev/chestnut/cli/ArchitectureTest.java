package dev.chestnut.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the modules' boundaries. It lives here because this module sees all that is shipped. */
final class ArchitectureTest {
    private static final String BASE = "dev.chestnut.";

    private static final Map<String, List<String>> MAY_USE = Map.ofEntries(
            entry("api", List.of()),
            entry("core", List.of("api")),
            entry("formats", List.of("api", "core")),
            entry("parquet", List.of("api", "core", "formats")),
            entry("spreadsheets", List.of("api", "core", "formats")),
            entry("databases", List.of("api", "core", "formats")),
            entry("graphql", List.of("api", "core")),
            entry("embeddings", List.of("api", "core")),
            entry("local", List.of("api", "core")),
            entry("cluster", List.of("api", "core")),
            entry("runtime", List.of("api", "core", "formats", "graphql", "embeddings", "local")),
            entry("server", List.of("api")),
            entry("client", List.of("api")));

    /** The one module that knows each store, server, model or file library. */
    private static final Map<String, String> LIBRARY_OWNERS = Map.ofEntries(
            entry("org.rocksdb..", "local"),
            entry("org.apache.lucene..", "local"),
            entry("com.datastax..", "cluster"),
            entry("io.qdrant..", "cluster"),
            entry("org.apache.pulsar..", "cluster"),
            entry("ai.onnxruntime..", "embeddings"),
            entry("ai.djl..", "embeddings"),
            entry("graphql..", "graphql"),
            entry("de.siegmar.fastcsv..", "formats"),
            entry("org.dhatim..", "formats"),
            entry("dev.hardwood..", "parquet"),
            entry("org.apache.parquet..", "parquet"),
            entry("org.apache.poi..", "spreadsheets"),
            entry("org.jsoup..", "spreadsheets"),
            entry("java.sql..", "databases"),
            entry("io.javalin..", "server"),
            entry("org.eclipse.jetty..", "server"),
            entry("io.modelcontextprotocol..", "server"),
            entry("picocli..", "cli"));

    /** The packages of {@code core}. Each may use only those before it. */
    private static final List<String> CORE_LAYERS = List.of(
            "schema",
            "table",
            "spi",
            "catalog",
            "model",
            "read",
            "decision",
            "rank",
            "query",
            "candidate",
            "search",
            "link",
            "review",
            "stage",
            "maintenance",
            "write",
            "engine");

    private static JavaClasses product;

    @BeforeAll
    static void importProduct() {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        product = new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .withImportOption(location -> !location.contains("-tests.jar"))
                .importPackages("dev.chestnut");
    }

    @Test
    void everyModule_isKnownHere() {
        assertThat(product.getPackage("dev.chestnut").getSubpackages())
                .extracting(module -> module.getRelativeName())
                .contains("api", "core", "runtime", "server")
                .isSubsetOf(modules().toList());
    }

    @Test
    void modules_useOnlyWhatTheyMay() {
        MAY_USE.forEach((module, allowed) -> noClasses()
                .that()
                .resideInAPackage(packagesOf(module))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(modules()
                        .filter(other -> !other.equals(module) && !allowed.contains(other))
                        .map(ArchitectureTest::packagesOf)
                        .toArray(String[]::new))
                .allowEmptyShould(true)
                .check(product));
    }

    @Test
    void libraries_stayInTheirModules() {
        LIBRARY_OWNERS.forEach((library, owner) -> noClasses()
                .that()
                .resideOutsideOfPackage(packagesOf(owner))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(product));
    }

    /** Elsewhere, a message names an {@link dev.chestnut.api.Option}, which each interface spells its own way. */
    @Test
    void onlyTheCommandLine_spellsFlags() throws IOException {
        Pattern flag = Pattern.compile("[\"'`\\s(]--[a-z]");
        List<Path> roots = Stream.concat(
                        MAY_USE.keySet().stream().map(module -> module + "/src/main"), Stream.of("python/src"))
                .map(Path.of("..")::resolve)
                .toList();
        for (Path root : roots) {
            try (Stream<Path> files = Files.walk(root)) {
                assertThat(files.filter(file -> file.toString().matches(".*\\.(java|js|json|py)"))
                                // It runs the command line.
                                .filter(file -> !file.endsWith("_local.py")))
                        .isNotEmpty()
                        .allSatisfy(file -> assertThat(Files.readAllLines(file))
                                .as(file.toString())
                                .filteredOn(flag.asPredicate())
                                .isEmpty());
            }
        }
    }

    @Test
    void api_needsOnlyTheJdk() {
        classes()
                .that()
                .resideInAPackage(packagesOf("api"))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(packagesOf("api"), "java..", "org.jspecify..")
                .check(product);
    }

    /** What docs/java.md promises to keep must not drag along a type that may change. */
    @Test
    void whatStays_showsOnlyWhatStays() {
        List<JavaClass> promised = product.stream()
                .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC) && stays(type))
                .toList();

        assertThat(promised)
                .filteredOn(
                        type -> type.isTopLevelClass() && !type.getPackageName().equals(BASE + "api"))
                .extracting(JavaClass::getSimpleName)
                .containsExactlyInAnyOrder("Embedded", "Backups", "ChestnutClient", "ChestnutServer");
        assertThat(promised.stream().flatMap(type -> type.getMembers().stream()))
                .filteredOn(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .allSatisfy(member -> assertThat(member.getAllInvolvedRawTypes())
                        .as(member.getFullName())
                        .allMatch(type -> stays(type)
                                || type.isPrimitive()
                                || type.getName().startsWith("java.")));
    }

    private static boolean stays(JavaClass type) {
        return type.getName().matches("dev\\.chestnut\\.((api|runtime|client)\\.[^.]+|server\\.ChestnutServer.*)");
    }

    @Test
    void coreLayers_useOnlyEarlierOnes() {
        assertThat(product.getPackage(BASE + "core").getSubpackages())
                .extracting(layer -> layer.getRelativeName())
                .isSubsetOf(CORE_LAYERS);
        for (int i = 0; i < CORE_LAYERS.size(); i++) {
            noClasses()
                    .that()
                    .resideInAPackage(packagesOf("core." + CORE_LAYERS.get(i)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(CORE_LAYERS.stream()
                            .skip(i + 1L)
                            .map(later -> packagesOf("core." + later))
                            .toArray(String[]::new))
                    .allowEmptyShould(true)
                    .check(product);
        }
    }

    @Test
    void packages_formNoCycle() {
        slices().matching(BASE + "(**)").should().beFreeOfCycles().check(product);
    }

    private static Stream<String> modules() {
        return Stream.concat(MAY_USE.keySet().stream(), Stream.of("cli"));
    }

    private static String packagesOf(String module) {
        return BASE + module + "..";
    }
}
