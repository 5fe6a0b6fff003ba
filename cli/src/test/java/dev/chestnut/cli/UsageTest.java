package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class UsageTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            serch elm                                  | Did you mean "search"?
            schema shwo x                              | Did you mean "show"?
            schema                                     | Choose from: list, show, put, delete
            search                                     | Missing TEXT. Example: chestnut search
            search elm street                          | Put quotes around
            search elm --limt 3                        | Did you mean "--limit"?
            search --limt 3 elm                        | Did you mean "--limit"?
            search elm --limit many                    | --limit must be a whole number
            search elm --limit 0                       | --limit must be 1 or more
            search elm --limit 1 --limit 2             | given twice
            search elm --limit                         | Missing --limit N
            search elm --min-score 50                  | from 0 to 1
            search elm --where city=Salem              | --where must be JSON such as
            search elm --where '{"city": }'            | column 10
            search elm --format xml                    | Choose from: table, json, jsonl, csv
            search elm --collection ''                 | --collection is empty
            --schema streets search elm                | go after its name
            status --data a --url http://127.0.0.1:1   | Give only one
            load -                                     | Add --schema NAME
            load /dev/fd/63                            | Add --schema NAME
            load a.csv --type zip                      | FIELD=TYPE
            load a.csv --type zip=text                 | Choose from: string
            load a.csv --delimiter ab                  | one character
            load a.csv --rejects r.csv                 | Add --skip-bad-rows
            match a.csv --on =name                     | COLUMN=FIELD
            match a.csv --min-score 80                 | from 0 to 1
            export --output a.pdf                      | .xlsx
            delete --schema a                          | Missing --where
            serve --port 70000                         | from 0 to 65535
            tg-invoke-row-embeddings                   | --text TEXT or --vectors FILE
            """)
    void aMistake_isOneLineWithTheFix(String command, String fix) {
        Shell shell = Shell.in(folder);
        shell.write("a.csv", "zip\n1\n");

        assertThat(shell.run(Words.after("", command)).misuse()).contains(fix);
        assertThat(folder.resolve("chestnut-data")).doesNotExist();
    }

    @Test
    void aMissingFile_isAFailure() {
        assertThat(Shell.in(folder).run("load", "none.csv").failure()).contains("none.csv");
    }

    @Test
    void noCommand_showsTheHelpAsWrongUsage() {
        Outcome bare = Shell.in(folder).run();

        assertThat(bare.code()).isEqualTo(2);
        assertThat(bare.err())
                .isEqualTo(Shell.in(folder).run("help").succeeded().out());
    }

    @Test
    void aTypedOption_winsOverTheEnvironment_beforeOrAfterTheCommand() {
        Shell shell = Shell.in(folder).with("CHESTNUT_DATA", "usual").with("CHESTNUT_FORMAT", "csv");

        assertThat(shell.run("status").err()).contains("usual");
        assertThat(shell.run("--data", "typed", "status").err()).contains("typed");
        assertThat(shell.run("schema", "list", "--format", "json").json()).isEmpty();
    }
}
