package dev.chestnut.embeddings;

import static dev.chestnut.embeddings.Failing.assertUnavailable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.chestnut.api.ChestnutException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelNamesTest {

    @ParameterizedTest
    @CsvSource({
        "ALL-MINILM-L6-V2, Xenova/all-MiniLM-L6-v2",
        "sentence-transformers/all-MiniLM-L6-v2, Xenova/all-MiniLM-L6-v2",
        "' acme/Tiny ', acme/Tiny",
        "none, none",
        "HTTP://LocalHost:8, http://localhost:8/v1/embeddings",
        "http://localhost:8/v1/#acme/Tiny:v2, http://localhost:8/v1/embeddings#acme/Tiny:v2",
        "https://localhost/d/embeddings?api-version=2024-02-01, https://localhost/d/embeddings?api-version=2024-02-01"
    })
    void everyWayToWriteAModelGivesOneName(String typed, String name) {
        assertThat(Embedders.canonicalName(typed)).isEqualTo(name);
        assertThat(Embedders.canonicalName(name)).isEqualTo(name);
    }

    @Test
    void aFolderIsNamedInFull() {
        assertThat(Embedders.canonicalName("./a/../tiny"))
                .isEqualTo(Path.of("tiny").toAbsolutePath().toString());
        assertThat(Embedders.canonicalName("~/tiny"))
                .isEqualTo(Path.of(System.getProperty("user.home"), "tiny").toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"http://me:secret@localhost/v1", "http://localhost/v1?key=secret", "http://local host/secret"})
    void aUrlThatMayHoldAKeyIsRefusedAndNotQuoted(String url) {
        assertThatExceptionOfType(ChestnutException.class)
                .isThrownBy(() -> Embedders.canonicalName(url))
                .withMessageContaining("CHESTNUT_MODEL_KEY")
                .withMessageNotContaining("secret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"minilm", "acme/../../tiny", "acme/tiny?x"})
    void aNameThatIsNoModelSaysWhatOneLooksLike(String name) {
        Embedders offline = new Embedders(notice -> {}, new Environment(Map.of("HF_HUB_OFFLINE", "1")));

        assertUnavailable(() -> offline.open(name), "is not a folder, a URL, or a hub name");
        assertUnavailable(() -> Embedders.canonicalName(name), "is not a folder, a URL, or a hub name");
    }
}
