package dev.chestnut.cluster;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.Input;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.formats.TextRows;
import java.io.ByteArrayInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** This module's tests use {@code chestnut-runtime} as an app does, and ask for no reader of files. */
final class OptionalReadersTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "dev.hardwood.InputFile",
                "org.apache.parquet.io.OutputFile",
                "org.xerial.snappy.Snappy",
                "org.apache.poi.Version",
                "org.jsoup.Jsoup",
                "org.apache.james.mime4j.MimeException"
            })
    void theEmbeddedLibrary_bringsNone(String reader) {
        assertThatThrownBy(() -> Class.forName(reader)).isInstanceOf(ClassNotFoundException.class);
    }

    @Test
    void withoutThem_aFileIsRefused_namingTheModule() {
        assertThatThrownBy(() -> TextRows.open(
                        Input.of("t.parquet", new ByteArrayInputStream(new byte[] {'P', 'A', 'R', '1', 21})),
                        ReadOptions.DEFAULTS))
                .hasMessageContaining("dev.chestnut:chestnut-parquet");
    }
}
