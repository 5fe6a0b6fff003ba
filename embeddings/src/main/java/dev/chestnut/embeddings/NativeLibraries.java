package dev.chestnut.embeddings;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Loads ONNX Runtime and the tokenizer library, once in a process, from copies unpacked once into the cache. */
final class NativeLibraries {
    private static final String RUNTIME_PATH = "onnxruntime.native.path";

    private static @Nullable OrtEnvironment runtime;

    private NativeLibraries() {}

    static synchronized OrtEnvironment load(Cache cache) throws IOException, OrtException {
        if (runtime == null) {
            // DJL's telemetry lives in a jar that the build leaves out. These cover an application that brings it in.
            System.setProperty("OPT_OUT_TRACKING", "true");
            System.setProperty("ai.djl.offline", "true");
            loadTokenizers(cache);
            runtime = loadRuntime(cache);
        }
        return runtime;
    }

    private static void loadTokenizers(Cache cache) throws IOException {
        String library = System.mapLibraryName("tokenizers");
        List<String> inOrder = system().equals("win")
                ? List.of("libwinpthread-1.dll", "libgcc_s_seh-1.dll", "libstdc++-6.dll", library)
                : List.of(library);
        Path folder = unpack(cache, "tokenizers", "native/lib/" + platform("x86_64") + "/cpu/", inOrder);
        inOrder.forEach(file -> System.load(folder.resolve(file).toString()));
    }

    private static OrtEnvironment loadRuntime(Cache cache) throws IOException, OrtException {
        if (System.getProperty(RUNTIME_PATH) == null) {
            List<String> files =
                    List.of(System.mapLibraryName("onnxruntime"), System.mapLibraryName("onnxruntime4j_jni"));
            Path folder = unpack(cache, "onnxruntime", "ai/onnxruntime/native/" + platform("x64") + "/", files);
            System.setProperty(RUNTIME_PATH, folder.toString());
        }
        OrtEnvironment environment = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
        // Nothing may leave the machine but what the user sends to a model.
        environment.setTelemetry(false);
        return environment;
    }

    /** The folder is named after the files' checksums, so that two versions never meet. */
    private static Path unpack(Cache cache, String name, String resources, List<String> files) throws IOException {
        Map<String, URLConnection> sources = new LinkedHashMap<>();
        StringBuilder version = new StringBuilder(resources);
        for (String file : files) {
            URL url = NativeLibraries.class.getClassLoader().getResource(resources + file);
            if (url == null) {
                throw new IOException(
                        "models can't run in-process on %s. Use a model's URL".formatted(platform("x64")));
            }
            URLConnection source = url.openConnection();
            sources.put(file, source);
            version.append(' ').append(source.getContentLengthLong());
            if (source instanceof JarURLConnection jar) {
                version.append(' ').append(jar.getJarEntry().getCrc());
            }
        }
        String checksum = Cache.sha256(version.toString()).substring(0, 16);
        return cache.filled("native/" + name + "-" + checksum, files, folder -> copyMissing(sources, folder));
    }

    private static void copyMissing(Map<String, URLConnection> sources, Path folder) throws IOException {
        for (Map.Entry<String, URLConnection> source : sources.entrySet()) {
            Path file = folder.resolve(source.getKey());
            if (!Files.exists(file) || Files.size(file) != source.getValue().getContentLengthLong()) {
                try (InputStream content = source.getValue().getURL().openStream()) {
                    Cache.writeWhole(content::transferTo, file);
                }
            }
        }
    }

    /** @param x64 what the library calls that architecture */
    private static String platform(String x64) {
        String architecture = System.getProperty("os.arch");
        return system() + "-" + (List.of("amd64", "x86_64").contains(architecture) ? x64 : architecture);
    }

    private static String system() {
        String name = System.getProperty("os.name");
        if (name.startsWith("Windows")) {
            return "win";
        }
        return name.startsWith("Mac") ? "osx" : name.replace("Linux", "linux");
    }
}
