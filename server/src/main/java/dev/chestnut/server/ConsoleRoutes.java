package dev.chestnut.server;

import static io.javalin.http.HandlerType.GET;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.server.http.Call;
import dev.chestnut.server.http.Routes;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.zip.CRC32;

/** The web console's files. They hold nobody's data, so they need no key: the page asks for one. */
final class ConsoleRoutes {
    private static final String OWN_FILES = "/dev/chestnut/server/console/";

    /** Where each library lies in its jar. The versions are those in the POM. */
    private static final Map<String, String> LIBRARIES = Map.of(
            "lib/lit-html/", "/META-INF/resources/_static/lit-html/3.3.3/",
            "lib/graphiql/", "/META-INF/resources/_static/graphiql/3.2.0/",
            "lib/react/", "/META-INF/resources/webjars/react/18.3.1/umd/",
            "lib/react-dom/", "/META-INF/resources/webjars/react-dom/18.3.1/umd/");

    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    /** GraphiQL's style sheet holds its fonts and icons as data URLs. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
            + " img-src 'self' data:; font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private ConsoleRoutes() {}

    static void addTo(Routes routes) {
        routes.forAnyone(GET, "/", call -> send(call, "index.html"));
        routes.files("/console/", call -> send(call, call.context().pathParam("file")));
    }

    private static void send(Call call, String file) throws IOException {
        String mediaType = MEDIA_TYPES.get(file.substring(file.lastIndexOf('.') + 1));
        try (InputStream in = ConsoleRoutes.class.getResourceAsStream(resource(file))) {
            if (in == null || mediaType == null) {
                throw new ChestnutException(ErrorCode.NOT_FOUND, "The console has no such file.");
            }
            byte[] bytes = in.readAllBytes();
            String version = version(bytes);
            Context context = call.context();
            context.header("Content-Security-Policy", POLICY);
            context.header("Cache-Control", "no-cache");
            context.header("ETag", version);
            if (version.equals(context.header("If-None-Match"))) {
                context.status(HttpStatus.NOT_MODIFIED);
            } else {
                call.output(mediaType).write(bytes);
            }
        }
    }

    private static String resource(String file) {
        return LIBRARIES.entrySet().stream()
                .filter(library -> file.startsWith(library.getKey()))
                .map(library ->
                        library.getValue() + file.substring(library.getKey().length()))
                .findAny()
                .orElse(OWN_FILES + file);
    }

    private static String version(byte[] bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        return "\"" + bytes.length + "-" + Long.toHexString(checksum.getValue()) + "\"";
    }
}
