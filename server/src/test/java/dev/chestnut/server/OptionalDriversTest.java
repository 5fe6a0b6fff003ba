package dev.chestnut.server;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** This module's tests use {@code chestnut-runtime} as an app does, and ask for no database driver. */
final class OptionalDriversTest {
    @ParameterizedTest
    @ValueSource(strings = {"org.sqlite.JDBC", "org.postgresql.Driver", "org.mariadb.jdbc.Driver"})
    void theEmbeddedLibrary_bringsNone(String driver) {
        assertThatThrownBy(() -> Class.forName(driver)).isInstanceOf(ClassNotFoundException.class);
    }
}
