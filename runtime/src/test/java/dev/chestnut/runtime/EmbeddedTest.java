package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The library as an app uses it. */
class EmbeddedTest {
    @TempDir
    Path folder;

    @Test
    void aReader_findsWhatAWriterLoadsLater() throws IOException {
        TestModels.real();
        Path data = folder.resolve("data");
        Path streets = Files.writeString(folder.resolve("streets.csv"), "name\nCHESTNUT ST\nCHERRY ST\nWALNUT AVE\n");
        try (Chestnut reader = Embedded.builder().data(data).readOnly(true).open()) {
            assertThat(reader.schemas().list(Scope.DEFAULT.tenant())).isEmpty();
            try (Chestnut writer = Embedded.open(data)) {
                LoadReport report =
                        writer.load(Scope.DEFAULT, List.of(Input.of(streets)), LoadOptions.DEFAULTS, Progress.NONE);
                assertThat(report.vectorsOwed()).isZero();
            }

            SearchResult found = reader.search(Scope.DEFAULT, SearchRequest.of("Chestnut Street"));

            assertThat(found.warnings()).isEmpty();
            assertThat(found.matches().getFirst().rows()).containsExactly(Map.of("name", "CHESTNUT ST"));
            assertThatThrownBy(() -> reader.collections().delete(Scope.DEFAULT)).hasMessageContaining("read-only");
        }
    }
}
