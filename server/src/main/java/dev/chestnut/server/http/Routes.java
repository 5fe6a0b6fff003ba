package dev.chestnut.server.http;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.jetty.websocket.api.Session;

/** Adds routes, each with who may call it. */
public final class Routes {
    private static final String MATCHED = Routes.class.getName();
    private static final String LISTENER = Session.Listener.class.getName();
    /** With no escape and no dot segment, so it can't lead out of its folder. */
    private static final Pattern PLAIN_FILE = Pattern.compile("(/[a-z0-9][a-z0-9.-]{0,63}){1,8}");

    private final RoutesConfig config;
    private final Chestnut chestnut;
    private final Failures failures;
    private final ServerLimits limits;
    private final Set<String> publicPaths = new HashSet<>();
    private final Set<Pattern> socketPaths = new HashSet<>();
    private final Set<Pattern> keyInUrlPaths = new HashSet<>();
    private final Set<String> publicFolders = new HashSet<>();

    /** Answers a call, or throws what the caller should be told. */
    @FunctionalInterface
    public interface Action {
        void answer(Call call) throws IOException;
    }

    /** Accepts a WebSocket, or throws what its caller should be told. */
    @FunctionalInterface
    public interface Upgrade {
        Session.Listener accept(Context request) throws IOException;
    }

    public Routes(RoutesConfig config, Chestnut chestnut, Failures failures, ServerLimits limits) {
        this.chestnut = chestnut;
        this.config = config;
        this.failures = failures;
        this.limits = limits;
        config.exception(HttpResponseException.class, this::fail);
        config.exception(Exception.class, this::fail);
    }

    /** Needs no key. The path has no parameters. */
    public void forAnyone(HandlerType method, String path, Action action) {
        publicPaths.add(path);
        add(method, path, action);
    }

    /** Files that need no key, at any depth below a folder. The path parameter {@code file} names one. */
    public void files(String folder, Action action) {
        publicFolders.add(folder);
        add(HandlerType.GET, folder + "<file>", call -> {
            if (!isPublicFile(call.context().req())) {
                throw new ChestnutException(ErrorCode.NOT_FOUND, "There is no such file.");
            }
            action.answer(call);
        });
    }

    public void forReaders(HandlerType method, String path, Action action) {
        add(method, path, call -> {
            call.refuseOtherTenants();
            action.answer(call);
        });
    }

    /** As {@link #forReaders}, for clients that can send no header. A read-only key may come in the URL. */
    public void forReadersWithKeyInUrl(HandlerType method, String path, Action action) {
        keyInUrlPaths.add(Pattern.compile(pattern(path) + "/?"));
        forReaders(method, path, action);
    }

    boolean takesKeyInUrl(HttpServletRequest request) {
        return keyInUrlPaths.stream()
                .anyMatch(path -> path.matcher(request.getRequestURI()).matches());
    }

    private static String pattern(String path) {
        return path.replaceAll("\\{\\w+}", "[^/]+");
    }

    public void forWriters(HandlerType method, String path, Action action) {
        forWriters(method, path, Set.of(), action);
    }

    /** A route that takes these options in its URL, since it has no body with room for them. */
    public void forWriters(HandlerType method, String path, Set<String> options, Action action) {
        forReaders(method, path, call -> {
            call.caller().requireWriteAccess();
            call.refuseOtherParameters(options);
            action.answer(call);
        });
    }

    /** A WebSocket, which must identify its caller by itself: a browser can't send it an Authorization header. */
    public void socket(String path, Upgrade upgrade) {
        socketPaths.add(Pattern.compile(pattern(path)));
        config.wsBeforeUpgrade(path, context -> {
            context.attribute(MATCHED, "GET " + path);
            context.attribute(LISTENER, upgrade.accept(context));
        });
        config.ws(path, unused -> {});
    }

    /** What a socket's route accepted it with. It takes the place of Javalin's listener, which hears only whole messages. */
    public static Object listenerOf(HttpServletRequest upgrade) {
        return upgrade.getAttribute(LISTENER);
    }

    public boolean isPublic(HttpServletRequest request) {
        String path = request.getRequestURI();
        // Jetty resolves dot segments, even escaped ones, before it picks a servlet.
        boolean literal = !path.contains("%2e") && !path.contains("%2E") && !path.contains("/.");
        return publicPaths.contains(path)
                || isPublicFile(request)
                || (literal
                        && request.getMethod().equals("GET")
                        && socketPaths.stream()
                                .anyMatch(socket -> socket.matcher(path).matches()));
    }

    private boolean isPublicFile(HttpServletRequest request) {
        String path = request.getRequestURI();
        for (String folder : publicFolders) {
            if (path.startsWith(folder)) {
                return PLAIN_FILE.matcher(path).matches();
            }
        }
        return false;
    }

    /** The method and path pattern of the route that answered. Unlike the path itself, it names nobody's data. */
    static String matched(HttpServletRequest request) {
        return request.getAttribute(MATCHED) instanceof String route ? route : "other";
    }

    private void add(HandlerType method, String path, Action action) {
        String route = method.name() + " " + path;
        config.addHttpHandler(method, path, context -> {
            context.attribute(MATCHED, route);
            try {
                new Call(context, limits, chestnut).answerWith(action);
            } catch (Throwable thrown) {
                // Errors too: Javalin would end a half-written reply as if it were whole.
                fail(thrown, context);
            }
        });
    }

    private void fail(Throwable thrown, Context context) {
        failures.send(context.req(), context.res(), thrown);
    }
}
