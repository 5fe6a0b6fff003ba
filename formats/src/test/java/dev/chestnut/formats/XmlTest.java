package dev.chestnut.formats;

import static dev.chestnut.formats.Loaded.refusal;
import static dev.chestnut.formats.Loaded.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.ReadOptions;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XmlTest {

    @Test
    void readsAttributesChildrenAndText() {
        Loaded loaded = Loaded.of("t.xml", """
                <shop xmlns="urn:shop">
                  <item id="1"><name> A &amp; B </name><size unit="cm">4</size></item>
                  <item id="2"><name><![CDATA[<C>]]></name><size/></item>
                </shop>
                """);
        assertThat(loaded.names()).containsExactly("id", "name", "size", "size_unit");
        assertThat(loaded.rows()).containsExactly(row("1", "A & B", "4", "cm"), row("2", "<C>", null, null));
    }

    @Test
    void findsRowsInsideWrappers() {
        Loaded loaded = Loaded.of(
                "t.xml", "<feed><head><title>T</title><item><a>1</a></item><item><a>2</a></item></head></feed>");
        assertThat(loaded.column(0)).containsExactly("1", "2");
        assertThat(loaded.warnings()).contains("/feed/head/item");
        assertThat(Loaded.of("t.xml", "<r><i id='1'><a>x</a></i></r>").rows()).containsExactly(row("1", "x"));
    }

    @Test
    void asksWhichOfSeveralElementsAreTheRows() {
        String text = "<r><a n='1'/><a n='2'/><b n='3'/><b n='4'/></r>";
        assertThat(refusal("t.xml", text)).hasMessageContainingAll("`path`", "/r/a", "/r/b");
        assertThat(Loaded.of("t.xml", text, ReadOptions.builder().path("b")).column(0))
                .containsExactly("3", "4");
    }

    @Test
    void followsTheDeclaredEncoding() {
        String text = "<?xml version='1.0' encoding='windows-1252'?><r><i a='é€'/></r>";
        assertThat(Loaded.of("t.xml", text.getBytes(Charset.forName("windows-1252")))
                        .column(0))
                .containsExactly("é€");
    }

    @Test
    void expandsNoEntity(@TempDir Path folder) throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "private");
        for (String definition : List.of("SYSTEM '" + other.toUri() + "'", "'private'")) {
            assertThat(refusal("t.xml", "<!DOCTYPE r [<!ENTITY e " + definition + ">]><r><i><a>&e;</a></i></r>"))
                    .hasMessageContaining("DTDs are never read")
                    .hasMessageNotContaining("private");
        }
    }

    @Test
    void opensNoDtd(@TempDir Path folder) {
        String text = "<!DOCTYPE r SYSTEM '" + folder.resolve("missing.dtd").toUri() + "'><r><i a='1'/></r>";
        assertThat(Loaded.of("t.xml", text).column(0)).containsExactly("1");
    }

    @Test
    void namesTheLineOfAFault() {
        assertThat(refusal("t.xml", "<r>\n<i a='1'/>\n<i></r>")).hasMessageContaining("line 3 is not valid XML");
    }
}
