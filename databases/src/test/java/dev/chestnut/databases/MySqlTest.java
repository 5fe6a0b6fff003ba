package dev.chestnut.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class MySqlTest extends ServerContract {
    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        server = TestServer.mysql(folder);
        createOrders("DATETIME(2)");
    }

    @Override
    String passwordVariable() {
        return "MYSQL_PWD";
    }

    @Test
    void itsOwnTypes_areRead() throws Exception {
        execute(
                "CREATE TABLE own (a TIMESTAMP, b BIGINT UNSIGNED, c YEAR, d BIT(1), e BIT(9), f DATE, g TIME, h JSON, i ENUM('1'), j TEXT, k BLOB, l DATETIME, m DATETIME, n DATETIME)",
                "INSERT IGNORE INTO own VALUES ('2031-06-23 09:30:00+02:00', 18446744073709551615, 2031, 1, 257, '0000-00-00', '100:00:00', '[1]', '1', 'é', x'ff', '2031-09-28 02:50:00', '1000-01-01', '0000-00-00')");

        assertThat(typed("SELECT * FROM own"))
                .containsExactly(
                        "timestamp 2031-06-23T07:30:00Z",
                        "long 18446744073709551615",
                        "integer 2031",
                        "boolean true",
                        "integer 257",
                        "date null",
                        "string 100:00:00",
                        "string [1]",
                        "string 1",
                        "string é",
                        "string \\xff",
                        // This time is skipped by summer time in the zone that the tests run in.
                        "timestamp 2031-09-28T02:50:00",
                        "timestamp 1000-01-01T00:00:00",
                        "timestamp null");
    }

    @Test
    void aFloat_keepsAllItsDigits_andATinyNumber_isNoFlag() throws Exception {
        execute(
                "CREATE TABLE fine (lat FLOAT, n FLOAT, status TINYINT(1), zip INT(5) ZEROFILL, t TIME(1))",
                "INSERT INTO fine VALUES (37.77493, 16777215, 1, 417, '-01:00:00.5'), (0, 0, 2, 1, NULL)");

        assertThat(typed("SELECT * FROM fine"))
                .containsExactly(
                        "float 37.77493", "float 16777215", "integer 1", "integer 417", "string -01:00:00.500000");
    }

    @Test
    void aDayOfZero_isNotTakenForTheDayBefore() throws Exception {
        execute(
                "CREATE TABLE vague (born DATETIME, died DATE)",
                "INSERT INTO vague VALUES ('2031-05-00', '2031-00-00')");

        assertThatThrownBy(() -> database().table("vague")).hasMessageContainingAll("\"born\"", "CHAR");
        assertThatThrownBy(() -> database().query("SELECT died FROM vague"))
                .hasMessageContainingAll("\"died\"", "CHAR");
        assertThat(typed("SELECT CAST(born AS CHAR) FROM vague")).containsExactly("string 2031-05-00 00:00:00");
    }
}
