package dev.chestnut.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.Input;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** What holds for a database on a server. */
abstract class ServerContract extends DatabaseContract {
    TestServer server;

    abstract String passwordVariable();

    @AfterAll
    void stop() {
        if (server != null) {
            server.close();
        }
    }

    @Override
    Database database() {
        return at(server.url() + "?user=marta", Map.of(passwordVariable(), TestServer.PASSWORD));
    }

    static Database at(String url, Map<String, String> environment) {
        return Database.at(url, Path.of(""), environment).orElseThrow();
    }

    @Override
    void execute(String... statements) throws SQLException {
        server.execute(statements);
    }

    private List<String> urlsWith(String password) {
        String escaped = password.replace("&", "%26").replace(" ", "%20");
        return List.of(
                server.url() + "?user=marta&password=" + escaped,
                server.url().replace("jdbc:", "").replace("//", "//marta:" + escaped + "@"));
    }

    @Test
    void thePassword_isNotInTheSource() throws IOException {
        for (String url : urlsWith(TestServer.PASSWORD)) {
            Input.FromStream rows = at(url, Map.of()).table("other");
            rows.bytes().close();

            assertThat(rows.source())
                    .startsWith(server.url() + "#")
                    .endsWith("other")
                    .doesNotContain("marta", "s3cr");
        }
    }

    @Test
    void aWrongPassword_isNotInTheMessage() {
        for (String url : urlsWith("wr0ng")) {
            assertThatThrownBy(() -> at(url, Map.of()).table("other"))
                    .hasMessageContaining(passwordVariable())
                    .hasMessageNotContaining("wr0ng")
                    .hasNoCause();
        }
        assertThatThrownBy(() -> at(server.url() + "?user=marta", Map.of()).table("other"))
                .hasMessageContaining(passwordVariable());
        assertThatThrownBy(() -> at(server.url().replace("//", "//marta:1/wr0ng@"), Map.of()))
                .hasMessageContaining("not understood")
                .hasMessageNotContaining("wr0ng");
    }

    @Test
    void aPasswordInAnAddressOfAnotherForm_isNotInTheMessage() {
        for (String address : List.of(
                server.url() + "?user=marta;password=wr0ng",
                server.url() + "?user=marta?password=wr0ng",
                server.url().replaceFirst("jdbc:\\w+://", "mssql://marta:wr0ng@"),
                "host=127.0.0.1 password=wr0ng")) {
            assertThatThrownBy(() -> at(address, Map.of()))
                    .hasMessageContaining("not understood")
                    .hasMessageNotContaining("wr0ng");
        }
    }
}
