package dev.chestnut.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

final class TextTableTest {
    @Test
    void columns_lineUpWhateverTheScript() {
        TextTable table = new TextTable(List.of("name", "n"));
        table.add(List.of("東京", 1));
        table.add(List.of("e\u0301\n", new BigDecimal("1E+2")));

        assertThat(print(table, 0)).containsExactly("name    n", "────  ───", "東京    1", "e\u0301\\n   100");
    }

    @Test
    void onATerminal_textIsCutAndNumbersAreNot() {
        TextTable table = new TextTable(List.of("id", "note", "other"));
        table.add(List.of("9007199254740995", "x".repeat(200), "y".repeat(200)));

        assertThat(print(table, 80))
                .allMatch(line -> line.length() <= 80)
                .last()
                .asString()
                .startsWith("9007199254740995  xx")
                .endsWith("y…");
        assertThat(String.join("\n", print(table, 60))).doesNotContain("yy").contains("No room for other");
        assertThat(print(table, 0).getLast()).contains("x".repeat(200), "y".repeat(200));
    }

    private static List<String> print(TextTable table, int width) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(),
                out,
                OutputStream.nullOutputStream(),
                new Terminal.Screen(false, width, 0));
        table.printTo(terminal);
        terminal.flush();
        return out.toString(UTF_8).lines().toList();
    }
}
