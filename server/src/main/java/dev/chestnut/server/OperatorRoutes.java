package dev.chestnut.server;

import static io.javalin.http.HandlerType.GET;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.Chestnut;
import dev.chestnut.server.http.Admission;
import dev.chestnut.server.http.Call;
import dev.chestnut.server.http.Metrics;
import dev.chestnut.server.http.Routes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;

/** What a server says about itself. */
final class OperatorRoutes {
    private final Chestnut chestnut;
    private final Admission admission;
    private final Metrics metrics;

    OperatorRoutes(Chestnut chestnut, Admission admission, Metrics metrics) {
        this.chestnut = chestnut;
        this.admission = admission;
        this.metrics = metrics;
    }

    void addTo(Routes routes) {
        routes.forAnyone(GET, "/health", this::health);
        routes.forAnyone(GET, "/openapi.json", OperatorRoutes::openApi);
        routes.forReaders(GET, "/metrics", this::metrics);
    }

    private void health(Call call) throws IOException {
        admission.refuseIfStopping();
        chestnut.checkHealth();
        call.reply(Map.of("status", "ok"));
    }

    private static void openApi(Call call) throws IOException {
        try (InputStream description = OperatorRoutes.class.getResourceAsStream("openapi.json")) {
            Objects.requireNonNull(description).transferTo(call.output("application/json"));
        }
    }

    private void metrics(Call call) throws IOException {
        String tenant = call.tenant();
        String text = metrics.scrape(tenant, chestnut.status(tenant));
        call.output("text/plain; version=0.0.4; charset=utf-8").write(text.getBytes(UTF_8));
    }
}
