package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.DuplicateGroup;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.DuplicatesResult;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Verdict;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

public class DuplicatesTest extends SearchFixture {
    private static final String HEADINGS = "id,name,email,phone\n";
    private static final String PEOPLE = HEADINGS + """
            1,Dana Whitlock,,(415) 555-0132
            2,"Whitlock, Dana",dana.whitlock@example.com,+1 415 555 0132
            3,Ravi Menon,ravi@example.org,(212) 555-0188
            4,Olga Brandt,obrandt@example.net,(312) 555-0101
            5,Ravi Mennon,ravi@example.org,N/A
            """;

    @Test
    void spellingsOfOneThingAreGrouped_theFullestFirst() {
        load("people.csv", PEOPLE, keyed());

        assertThat(ids(groups("people"))).containsExactly(List.of(2, 1), List.of(3, 5));
        assertThat(groups("people")).allMatch(group -> group.verdict() == Verdict.MATCHED);
    }

    @Test
    void aRowThatResemblesTwoPeopleDoesNotMakeThemOne() {
        load("people.csv", HEADINGS + """
                1,Maria Alvarez,malvarez@example.com,(415) 555-0132
                2,Maria Alvarez,malvarez@example.com,415.555.0132
                3,Marco Alvarado,marco.a@example.org,(212) 555-0188
                4,Marco Alvarado,marco.a@example.org,212 555 0188
                5,M Alvar,malvarez@example.com,(212) 555-0188
                """, keyed());

        assertThat(ids(groups("people")))
                .hasSize(2)
                .allSatisfy(group -> assertThat(group).hasSizeLessThanOrEqualTo(3));
    }

    @Test
    void nearTwinsAreNeverAMatchedGroup() {
        load("firms.csv", """
                id,name,address
                1,Alder Capital Fund II,7 State St
                2,Alder Capital Fund III,7 State St
                3,Harbour Coffee,12 Hudson Street
                4,Harbour Coffee,880 Pine Avenue
                5,Juniper Cafe,12 Hudson Street
                6,Unknown,N/A
                7,Unknown,N/A
                8,Safeway 667,5290 Diamond Heights Blvd
                9,Koi Sushi at Safeway 667,5290 Diamond Heights Blvd
                """, keyed());

        assertThat(groups("firms")).noneMatch(group -> group.verdict() == Verdict.MATCHED);
        assertThat(ids(groups("firms"))).allSatisfy(group -> assertThat(group).doesNotContain(5, 6, 7));
    }

    @Test
    void worksThatShareAllButTheirTitlesAreNotOne() {
        load(
                "films.csv",
                "id,title,director,studio,genre\n"
                        + lines(
                                300,
                                n -> "%s,%s %s,%s,%s Pictures,Drama"
                                        .formatted(n, word(n), word(n + 1000), word(n % 60 + 2000), word(n % 6 + 3000)))
                        + "301,%s %s,%s,%s Pictures,\n".formatted(word(7), word(1007), word(2007), word(3001)),
                keyed());

        assertThat(ids(groups("films"))).containsExactly(List.of(7, 301));
    }

    @Test
    void fieldsThatDifferBetweenAllDuplicatesDontPartThem_butAPersonShouldLook() {
        // Each of 100 customers signed up twice, on other days and with other notes.
        load(
                "customers.csv",
                "id,name,email,joined,note\n"
                        + lines(
                                200,
                                n -> "%s,%s %s,%s@example.com,%s,%s %s"
                                        .formatted(
                                                n,
                                                word(n % 100),
                                                word(n % 100 + 500),
                                                word(n % 100 + 900),
                                                LocalDate.of(2020, 1, 1).plusDays(n * 997L % 3650),
                                                word(n + 2000),
                                                word(n + 3000))),
                keyed());

        assertThat(groups("customers"))
                .hasSize(100)
                .allMatch(group -> group.rows().size() == 2 && group.verdict() == Verdict.AMBIGUOUS);
        assertThat(groups(DuplicatesRequest.of("customers").withOn(List.of("name", "email"))))
                .hasSize(100)
                .allMatch(group -> group.verdict() == Verdict.MATCHED);
    }

    @Test
    void recurringBillsAndVariantsAreNeverAMatchedGroup() {
        load(
                "bills.csv",
                "date,payee,amount\n"
                        + lines(
                                120,
                                n -> "2031-0%s-01,%s Ltd,%s.00"
                                        .formatted(n % 6 + 1, word((n - 1) / 6), 100 + (n - 1) / 6)));
        load(
                "boots.csv",
                "name,size,price\n"
                        + lines(90, n -> "%s Boot,%s,59.00".formatted(word(n % 30), "SML".charAt((n - 1) / 30))));

        assertThat(groups("bills")).noneMatch(group -> group.verdict() == Verdict.MATCHED);
        assertThat(groups("boots")).noneMatch(group -> group.verdict() == Verdict.MATCHED);
    }

    @Test
    void anIdThatIsNotTheKeyIsLeftOut_andEqualBlanksDontPartEqualRows() {
        load(
                "firms.csv",
                "customer_no,name,city,phone,fax\n11,Acme Ltd,Reno,,\n12,ACME LTD,Reno,,\n13,Bolt,Boise,555-0100,555-0101");

        DuplicatesResult result = chestnut.duplicates(SCOPE, DuplicatesRequest.of("firms"), Progress.NONE);

        assertThat(result.groups()).map(DuplicateGroup::verdict).containsExactly(Verdict.MATCHED);
        assertThat(result.summary().warnings()).singleElement().asString().contains("customer_no");
    }

    @Test
    void aGroupLargerThanAnyRowsCandidatesIsWhole() {
        // Each of three spellings has forty rows, which differ in their spacing and so are each other's candidates.
        List<String> spellings = List.of("Dana%sWhitlock", "Whitlock%sDana", "Ms Dana%sWhitlock");
        load(
                "people.csv",
                HEADINGS
                        + lines(
                                120,
                                n -> "%s,%s,dana@example.com,(415) 555-0132"
                                        .formatted(n, spellings.get(n % 3).formatted(" ".repeat(1 + n / 3)))),
                keyed());

        assertThat(groups("people"))
                .singleElement()
                .satisfies(group -> assertThat(group.rows()).hasSize(120));
    }

    @Test
    void aGroupsIdOutlastsOtherRows_withAKeyOrWithout() {
        load("keyed.csv", PEOPLE, keyed());
        load("plain.csv", PEOPLE.replaceAll("(?m)^\\w+,", ""));
        Map<String, String> before = Map.of(
                "keyed",
                groups("keyed").getLast().group(),
                "plain",
                groups("plain").getLast().group());
        String changed = HEADINGS + "0,Ines Delgado,ines@example.com,(646) 555-0917\n"
                + PEOPLE.substring(PEOPLE.indexOf("3,Ravi"));

        load("keyed.csv", changed, keyed().replace(true));
        load(
                "plain.csv",
                changed.replaceAll("(?m)^\\w+,", ""),
                LoadOptions.builder().replace(true));

        before.forEach((table, id) ->
                assertThat(groups(table)).map(DuplicateGroup::group).containsExactly(id));
    }

    @Test
    void onSameAndWhereNarrowWhatIsCompared() {
        load(
                "shops.csv",
                "id,name,city\n1,Elm Depot,Reno\n2,ELM DEPOT,Reno\n3,Elm Depot,Dover\n4,Larch Dairy,Reno",
                keyed());
        DuplicatesRequest byName = DuplicatesRequest.of("shops").withOn(List.of("name"));

        assertThat(ids(groups(byName))).containsExactly(List.of(3, 1, 2));
        assertThat(ids(groups(byName.withSame(List.of("city"))))).containsExactly(List.of(1, 2));
        assertThat(ids(groups(byName.withWhere(where("id", "gt", 1))))).containsExactly(List.of(3, 2));
    }

    private List<DuplicateGroup> groups(String schema) {
        return groups(DuplicatesRequest.of(schema));
    }

    private List<DuplicateGroup> groups(DuplicatesRequest request) {
        return chestnut.duplicates(SCOPE, request, Progress.NONE).groups();
    }

    private static List<List<Object>> ids(List<DuplicateGroup> groups) {
        return groups.stream()
                .map(group -> group.rows().stream().map(row -> row.get("id")).toList())
                .toList();
    }
}
