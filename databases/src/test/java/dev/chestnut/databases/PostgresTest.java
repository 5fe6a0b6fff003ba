package dev.chestnut.databases;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PostgresTest extends ServerContract {
    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        server = TestServer.postgres(folder);
        createOrders("TIMESTAMP");
    }

    @Override
    String passwordVariable() {
        return "PGPASSWORD";
    }

    @Test
    void itsOwnTypes_areRead() {
        assertThat(typed("""
                        SELECT '2031-06-23 09:30+02'::timestamptz, 0.10::numeric, 'NaN'::float8, 1e20::float8, 'infinity'::date,
                          'a'::char(4), '\\xff'::bytea, '{{1,2},{3,NULL}}'::int[], '{"a b",c}'::text[], '{"a": 1}'::jsonb,
                          '1 day'::interval, 1250.5::money, '09:30'::time, B'01'"""))
                .containsExactly(
                        "timestamp 2031-06-23T07:30:00Z",
                        "float 0.10",
                        "float null",
                        "float 100000000000000000000",
                        "string infinity",
                        "string a",
                        "string \\xff",
                        "string [[1,2],[3,null]]",
                        "string [\"a b\",\"c\"]",
                        "string {\"a\": 1}",
                        "string P1D",
                        "float 1250.50",
                        "time 09:30:00",
                        "string 01");
    }

    @Test
    void aTableInAnotherSchema_isNamedWithIt() throws Exception {
        execute("CREATE SCHEMA \"Old\"", "CREATE VIEW \"Old\".\"a \"\"b\" AS SELECT generate_series(1, 2000) AS n");

        assertThat(load(database().table("Old.a \"b")).rows()).hasSize(2000);
    }
}
