package dev.chestnut.server;

import dev.chestnut.api.Chestnut;
import dev.chestnut.client.ChestnutClient;
import dev.chestnut.runtime.CatalogServicesTest;
import dev.chestnut.runtime.CollectionsTest;
import dev.chestnut.runtime.DecisionsTest;
import dev.chestnut.runtime.DeletionLimitTest;
import dev.chestnut.runtime.FieldChangeTest;
import dev.chestnut.runtime.KeyedLoadTest;
import dev.chestnut.runtime.LinkOutputTest;
import dev.chestnut.runtime.MatchFileTest;
import dev.chestnut.runtime.MatchRowsTest;
import dev.chestnut.runtime.RepeatedWriteTest;
import dev.chestnut.runtime.ReviewsTest;
import dev.chestnut.runtime.SearchTest;
import dev.chestnut.runtime.WriteTest;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;

/** Runs the engine's own tests through the Java SDK and a server. */
class EngineThroughSdkTest {

    /** A client whose close also stops its server and the engine. */
    private static Chestnut served(Chestnut engine, Path folder) {
        ChestnutServer server =
                ChestnutServer.builder(engine).port(0).advertiseIn(folder).start();
        Chestnut client = new ChestnutClient(
                server.url().toString(),
                RunningServer.find(folder).orElseThrow().token());
        return (Chestnut) Proxy.newProxyInstance(
                Chestnut.class.getClassLoader(), new Class<?>[] {Chestnut.class}, (proxy, method, arguments) -> {
                    try {
                        return method.invoke(client, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    } finally {
                        if (method.getName().equals("close")) {
                            server.close();
                            engine.close();
                        }
                    }
                });
    }

    @Nested
    class DecisionsRemotely extends DecisionsTest {
        @Override
        protected void restartWith(String model, boolean background) {
            super.restartWith(model, background);
            chestnut = served(chestnut, folder);
        }
    }

    @Nested
    class ReviewsRemotely extends ReviewsTest {
        @Override
        protected void restartWith(String model, boolean background) {
            super.restartWith(model, background);
            chestnut = served(chestnut, folder);
        }

        /** A server goes by the key's name, and the folder's owner has none. */
        @Override
        protected String shownAs(String person) {
            return "";
        }
    }

    @Nested
    class WriteRemotely extends WriteTest {
        @Override
        protected void restartWith(String model, boolean background) {
            super.restartWith(model, background);
            chestnut = served(chestnut, folder);
        }
    }

    @Nested
    class RepeatedWriteRemotely extends RepeatedWriteTest {
        @Override
        protected void restartWith(String model, boolean background) {
            super.restartWith(model, background);
            chestnut = served(chestnut, folder);
        }
    }

    @Nested
    class DeletionLimitRemotely extends DeletionLimitTest {
        @Override
        protected void restartWith(String model, boolean background) {
            super.restartWith(model, background);
            chestnut = served(chestnut, folder);
        }
    }

    @Nested
    class CatalogServicesRemotely extends CatalogServicesTest {
        @Override
        protected void restartWith(String model, boolean background) {
            super.restartWith(model, background);
            chestnut = served(chestnut, folder);
        }
    }

    @Nested
    class CollectionsRemotely extends CollectionsTest {
        @Override
        protected void restartWith(String model, boolean background) {
            super.restartWith(model, background);
            chestnut = served(chestnut, folder);
        }
    }

    @Nested
    class FieldChangeRemotely extends FieldChangeTest {
        @Override
        protected void restartWith(String model, boolean background) {
            super.restartWith(model, background);
            chestnut = served(chestnut, folder);
        }
    }

    @Nested
    class SearchRemotely extends SearchTest {
        @Override
        protected void restartWith(String model, boolean background) {
            super.restartWith(model, background);
            chestnut = served(chestnut, folder);
        }
    }

    @Nested
    class MatchRowsRemotely extends MatchRowsTest {
        @Override
        protected void restartWith(String model, boolean background) {
            super.restartWith(model, background);
            chestnut = served(chestnut, folder);
        }
    }

    @Nested
    class LinkOutputRemotely extends LinkOutputTest {
        @Override
        protected void restartWith(String model, boolean background) {
            super.restartWith(model, background);
            chestnut = served(chestnut, folder);
        }
    }

    @Nested
    class MatchFileRemotely extends MatchFileTest {
        @Override
        protected void restartWith(String model, boolean background) {
            super.restartWith(model, background);
            chestnut = served(chestnut, folder);
        }
    }

    @Nested
    class KeyedLoadRemotely extends KeyedLoadTest {
        @Override
        protected void restartWith(String model, boolean background) {
            super.restartWith(model, background);
            chestnut = served(chestnut, folder);
        }
    }
}
