package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Config;
import dev.chestnut.api.NewKey;
import dev.chestnut.api.RejectedRows;
import dev.chestnut.api.Rejections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keys, configuration and rejected rows are kept with the data. */
public class CatalogServicesTest extends EngineTest {
    @Test
    void key_isStoredHashed_andRevokedAtOnce() {
        assertThat(chestnut.keys().required()).isFalse();
        NewKey made = chestnut.keys().create("acme", "reports", true);
        restart();

        assertThat(chestnut.keys().required()).isTrue();
        assertThat(chestnut.keys().verify(made.token())).contains(made.key());
        assertThat(chestnut.keys().verify(made.token() + "x")).isEmpty();
        assertThat(ports.catalog().keys(""))
                .isNotEmpty()
                .allSatisfy(key -> assertThat(key + ports.catalog().get(key)).doesNotContain(made.token()));

        chestnut.keys().revoke(made.key().id());
        assertThat(chestnut.keys().verify(made.token())).isEmpty();
    }

    @Test
    void config_isPerTenant_andItsVersionFollowsSchemasToo() {
        Config config = chestnut.config();
        config.put(TENANT, "prompt", "a/b", "text");
        long version = config.version(TENANT);
        putSchema("notes", "{'fields': [{'name': 'text'}]}");

        assertThat(config.version(TENANT)).isGreaterThan(version);
        assertThat(config.types(TENANT)).containsExactly("prompt");
        assertThat(config.get(TENANT, "prompt", "a/b")).contains("text");
        assertThat(config.get("other", "prompt", "a/b")).isEmpty();

        config.delete(TENANT, "prompt", "a/b");
        assertThat(config.keys(TENANT, "prompt")).isEmpty();
    }

    @Test
    void rejectedRows_areCountedInStatus_untilCleared() {
        Rejections.Entry entry = new Rejections.Entry("{}", "No key.");
        chestnut.rejections().keep(SCOPE, "notes", List.of(entry));
        chestnut.rejections().keep(SCOPE, "notes", List.of(entry));

        assertThat(chestnut.status(TENANT).rejected())
                .containsExactly(new RejectedRows(SCOPE.collection(), "notes", 2, List.of(entry, entry)));
        assertThat(chestnut.status("other").rejected()).isEmpty();

        chestnut.rejections().clear(SCOPE);
        assertThat(chestnut.status(TENANT).rejected()).isEmpty();
    }
}
