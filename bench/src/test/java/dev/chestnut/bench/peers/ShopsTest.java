package dev.chestnut.bench.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.chestnut.bench.peers.Shops.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShopsTest {
    @TempDir
    Path folder;

    private Path words;
    private Shops shops;

    @BeforeEach
    void generate() throws IOException {
        Stream<String> plain = IntStream.range(0, 26 * 26 * 2)
                .mapToObj(i -> "i" + (char) ('a' + i % 26) + (char) ('a' + i / 26 % 26) + (char) ('a' + i / 676));
        words = Files.write(
                folder.resolve("words"),
                Stream.concat(Stream.of("it's", "ox", "IAAA"), plain).toList());
        shops = Shops.generate(words, 5000);
    }

    @Test
    void table_hasDistinctNamesOfPlainWords() throws IOException {
        List<String> lines = lines(shops);

        assertThat(shops.words()).isEqualTo(26 * 26 * 2);
        assertThat(lines).hasSize(5001).first().isEqualTo("id,name,city,zip,sales");
        assertThat(lines.subList(1, lines.size()))
                .allMatch(line -> line.matches("\\d+,I[a-z]{3}( I[a-z]{3}){1,3},I[a-z]{3},\\d{5},\\d+\\.\\d\\d"));
        assertThat(names(shops)).doesNotHaveDuplicates();
    }

    @Test
    void smallerTable_isTheStartOfALargerOne() throws IOException {
        assertThat(lines(Shops.generate(words, 500)))
                .isEqualTo(lines(shops.first(500)))
                .isEqualTo(lines(shops).subList(0, 501));
    }

    @Test
    void changedTable_hasNewNamesInOneRowOfAHundred() throws IOException {
        List<String> before = lines(shops);
        List<String> after = lines(shops.changed());

        assertThat(IntStream.range(0, 5001).filter(i -> !before.get(i).equals(after.get(i))))
                .hasSize(50);
        assertThat(Stream.concat(names(shops).stream(), names(shops.changed()).stream())
                        .distinct())
                .hasSize(5050);
    }

    @Test
    void queries_areStoredNamesWithOneLetterDropped() {
        List<Query> queries = shops.queries(300);

        assertThat(queries)
                .hasSize(300)
                .doesNotHaveDuplicates()
                .startsWith(shops.queries(2).toArray(Query[]::new));
        assertThat(names(shops)).containsAll(queries.stream().map(Query::answer).toList());
        assertThat(queries)
                .allMatch(query -> IntStream.range(0, query.answer().length())
                        .filter(at -> query.answer().charAt(at) != ' ')
                        .anyMatch(
                                at -> query.text().contentEquals(new StringBuilder(query.answer()).deleteCharAt(at))));
    }

    @Test
    void tooFewWords_areRefused() throws IOException {
        Files.write(words, List.of("elm", "oak"));

        assertThatIOException()
                .isThrownBy(() -> Shops.generate(words, 10))
                .withMessageContaining("at least 1000 words");
    }

    private List<String> lines(Shops table) throws IOException {
        return Files.readAllLines(table.write(folder.resolve("table.csv")));
    }

    private static List<String> names(Shops table) {
        return IntStream.rangeClosed(1, table.rows()).mapToObj(table::name).toList();
    }
}
