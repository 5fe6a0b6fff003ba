package dev.chestnut.server.v1;

import dev.chestnut.api.Chestnut;
import dev.chestnut.server.http.Failures;
import dev.chestnut.server.http.Gatekeeper;
import dev.chestnut.server.http.Routes;
import dev.chestnut.server.http.ServerLimits;

/** Every route under {@code /v1}. */
public record V1Api(Chestnut chestnut, Gatekeeper gatekeeper, Failures failures, ServerLimits limits) {
    static final String COLLECTION = "/v1/collections/{collection}";

    public void addTo(Routes routes) {
        new GraphQlRoutes(chestnut).addTo(routes);
        new RowRoutes(chestnut).addTo(routes);
        LongCallRoutes longCalls = new LongCallRoutes(chestnut, failures, limits);
        longCalls.addTo(routes);
        new ReviewRoutes(chestnut.reviews(), longCalls, limits).addTo(routes);
        new CatalogRoutes(chestnut).addTo(routes);
        new DecisionRoutes(chestnut).addTo(routes);
        new KeyRoutes(chestnut.keys(), gatekeeper).addTo(routes);
    }
}
