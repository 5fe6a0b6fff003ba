package dev.chestnut.formats;

import static dev.chestnut.formats.Loaded.row;
import static dev.chestnut.formats.Loaded.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.ReadOptions;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

final class ArchivesTest {
    private static final String PARTS = "part,qty\nhinge,4\npin,9\n";

    @Test
    void aZipOfOneFile_isThatFile() throws IOException {
        Loaded plain = Loaded.of("t.csv", PARTS);
        Loaded zipped = Loaded.of("t.zip", zip("x/t.csv", PARTS, "__MACOSX/x/._t.csv", "\0\5", "README.txt", "Hello"));

        assertThat(zipped.rows()).isEqualTo(plain.rows());
        assertThat(zipped.digest()).isEqualTo(plain.digest());
        assertThat(zipped.warnings()).contains("README.txt").doesNotContain("MACOSX");
    }

    @Test
    void filesWithTheSameColumns_areOneTable_eachReadInItsOwnWay() throws IOException {
        byte[] archive = zip(
                "a.csv", PARTS + "Total,13\n",
                "b.csv.gz", Loaded.gzip("qty;part\n2;nut\n3;bolt\n5;Total\n".getBytes(UTF_8)),
                "c.xlsx", Workbooks.merged("part,qty\nrod,7"));

        Loaded loaded = Loaded.of("t.zip", archive);

        assertThat(loaded.column(0)).containsExactly("hinge", "pin", "nut", "bolt", "rod");
        assertThat(loaded.column(1)).containsExactly("4", "9", "2", "3", "7");
        assertThat(loaded.warnings()).contains("2 total rows").doesNotContain("read as data");
    }

    @Test
    void oneFilesDecimalMark_settlesNothingInAFileThatWasSavedAnotherWay() throws IOException {
        byte[] points = zip("a.csv", "part;kg\nnut;1,5\n", "b.csv", "part,kg\nrod,1.234\n");
        byte[] commas = zip("a.csv", "part,kg\nrod,1.5\n", "b.csv", "part;kg\nnut;1,234\n");
        byte[] alike = zip("a.csv", "part;kg\nnut;1,5\n", "b.csv", "part;kg\nrod;1,234\n");

        assertThat(Loaded.refusal("t.zip", points)).hasMessageContainingAll("1.234", "`path`", "`decimal`");
        assertThat(Loaded.refusal("t.zip", commas)).hasMessageContainingAll("1,234", "`path`", "`decimal`");
        assertThat(Loaded.of("t.zip", alike).column(1)).containsExactly("1.5", "1.234");
    }

    @Test
    void differentTables_areRefused_untilOneIsChosen() throws IOException {
        byte[] archive = zip("parts.csv", PARTS, "shops.csv", "shop\nElm\n");

        assertThat(Loaded.refusal("t.zip", archive)).hasMessageContainingAll("`path`", "parts.csv", "shops.csv");
        assertThat(Loaded.of("t.zip", archive, ReadOptions.builder().path("sh*"))
                        .rows())
                .containsExactly(row("Elm"));
        assertThatThrownBy(
                        () -> Loaded.of("t.zip", archive, ReadOptions.builder().path("shop.csv")))
                .hasMessageContaining("shops.csv");
    }

    @Test
    void aBadRow_namesItsFileAndLine() throws IOException {
        assertThat(Loaded.refusal("t.zip", zip("a.csv", PARTS, "b.csv", PARTS + "nut,2,3\n")))
                .hasMessageContaining("on line 4 of \"b.csv\"");
    }

    @Test
    void aDamagedOrSwollenArchive_isRefused() throws IOException {
        byte[] sound = zip("t.csv", PARTS);
        byte[] wrongChecksum = sound.clone();
        wrongChecksum[new String(sound, ISO_8859_1).indexOf("PK\1\2") + 16] ^= 1;

        assertThat(Loaded.refusal("t.zip", Arrays.copyOf(sound, 40))).hasMessageContaining("damaged");
        assertThat(Loaded.refusal("t.zip", wrongChecksum)).hasMessageContaining("damaged");
        assertThat(Loaded.refusal("t.zip", zip("t.csv", sound))).hasMessageContaining("archive within an archive");
        assertThat(Loaded.refusal("t.zip", zip("t.csv", new byte[257 << 20])).code())
                .isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    }

    @Test
    void theSameRowsTwice_areRefused_untilAllAreAskedFor() throws IOException {
        String json = "[{\"part\": \"hinge\", \"qty\": 4}, {\"part\": \"pin\", \"qty\": 9}]";
        for (byte[] archive : List.of(
                zip("csv/t.csv", PARTS, "json/t.json", json, "README", "Hello"),
                zip("t.csv", PARTS, "t copy.csv", PARTS))) {
            assertThat(Loaded.refusal("t.zip", archive)).hasMessageContainingAll("t.csv", "same rows", "`path`");
            assertThat(Loaded.of("t.zip", archive, ReadOptions.builder().path("*"))
                            .rows())
                    .hasSize(4);
        }
    }

    @Test
    void oneNameInTwoFolders_filesWithNoRows_andUnfinishedOutput_areNoCopies() throws IOException {
        byte[] archive = zip(
                "1/t.csv",
                PARTS,
                "2/t.csv",
                PARTS + "nut,2\n",
                "3/t.csv",
                "part,qty\n",
                "4/t.csv",
                "part,qty\n",
                "_temporary/0/t.csv",
                PARTS,
                "~$t.xlsx",
                "\5Marta");

        assertThat(Loaded.of("t.zip", archive).rows()).hasSize(5);
    }

    @Test
    void twoFilesOfOneName_areRefused() throws IOException {
        String archive = new String(zip("a.csv", PARTS, "b.csv", PARTS + "nut,2\n"), ISO_8859_1);

        assertThat(Loaded.refusal("t.zip", archive.replace("b.csv", "a.csv").getBytes(ISO_8859_1)))
                .hasMessageContaining("two files named \"a.csv\"");
    }
}
