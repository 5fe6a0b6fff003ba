package dev.chestnut.formats;

import static dev.chestnut.formats.Loaded.refusal;
import static dev.chestnut.formats.Loaded.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.RejectedRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {

    private static String json(String text) {
        return text.replace('\'', '"');
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'a':1},{'a':2}]",
                "\uFEFF[{'a':1},\r\n{'a':2},]",
                "{'a':1}\n\n{'a':2}\n",
                "{\n'a':1\n}\n{\n'a':2\n}",
                "{'meta':{'n':2},'tags':['x'],'data':{'items':[{'a':1},{'a':2}]}}"
            })
    void findsTheRows(String text) {
        assertThat(Loaded.of("t.json", json(text)).rows()).containsExactly(row("1"), row("2"));
        assertThat(Loaded.of("unnamed", json(text)).rows()).containsExactly(row("1"), row("2"));
    }

    @Test
    void asksWhichOfSeveralListsHoldsTheRows() {
        String text = json("{'old':[{'a':1}],'new':{'rows':[{'a':2}]}}");
        assertThat(refusal("t.json", text)).hasMessageContainingAll("`path`", "\"old\"", "\"new.rows\"");
        assertThat(Loaded.of("t.json", text, ReadOptions.builder().path("new.rows"))
                        .rows())
                .containsExactly(row("2"));
        assertThatThrownBy(() -> Loaded.of("t.json", text, ReadOptions.builder().path("new.row")))
                .hasMessageContaining("Did you mean \"new.rows\"?");
    }

    @Test
    void asksWhatAnObjectOfObjectsIs() {
        String text = json("{'a':{'0':1,'1':2},'b':{'0':3,'1':4}}");
        assertThat(refusal("t.json", text)).hasMessageContainingAll("list of rows", "`path: .`");
        assertThat(Loaded.of("t.json", text, ReadOptions.builder().path(".")).rows())
                .containsExactly(row("1", "2", "3", "4"));
    }

    @Test
    void flattensObjectsAndKeepsListsAsText() {
        Loaded loaded =
                Loaded.of("t.jsonl", json("{'at':{'geo':{'x':1}},'tags':[1.10, {'k':null}]}\n{'at':null,'tags':[]}"));
        assertThat(loaded.names()).containsExactly("at_geo_x", "tags");
        assertThat(loaded.rows()).containsExactly(row("1", "[1.10,{\"k\":null}]"), row(null, "[]"));
    }

    @Test
    void keepsPathsApartThatFlattenToOneName() {
        Loaded loaded = Loaded.of("t.jsonl", json("{'a':{'b':1},'a_b':2,'a.b':3}"));
        assertThat(loaded.names()).hasSize(3).doesNotHaveDuplicates();
        assertThat(loaded.rows()).containsExactly(row("1", "2", "3"));
    }

    @Test
    void respectsTheTypesThatJsonHas() {
        Loaded loaded = Loaded.of(
                "t.jsonl", json("{'a':'12','b':1e5,'c':0.12345678901234567890,'d':' x ','e':'','f':'true','g':1.234}"));
        assertThat(loaded.types()).containsExactly("string", "float", "float", "string", "string", "string", "float");
        assertThat(loaded.rows())
                .containsExactly(row("12", "100000", "0.12345678901234567890", " x ", "", "true", "1.234"));
    }

    @Test
    void aBrokenLineIsOneBadRow() {
        String text = json("{'a':1}\n{'a':\n{'a':2,'a':3}\n{'a':'\\ud800'}\n{'a':4}");
        Loaded loaded = Loaded.of("t.jsonl", text, LoadOptions.builder().skipBadRows(true));
        assertThat(loaded.column(0)).containsExactly("1", "4");
        assertThat(loaded.report().firstRejected())
                .extracting(RejectedRow::position)
                .containsExactly(2L, 3L, 4L);
    }

    @Test
    void refusesAnArrayThatIsCutShort() {
        assertThat(refusal("t.json", json("[{'a':1},\n{'a':2}"))).hasMessageContaining("line 2 is not valid JSON");
    }
}
