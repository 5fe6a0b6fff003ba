package dev.chestnut.runtime;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.FieldEvidence;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Reason;
import dev.chestnut.api.RowMatch;
import dev.chestnut.api.Verdict;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Single rows against tables of a few, where there is nothing to learn from. Cells are parted by semicolons. */
public class LinkCasesTest extends SearchFixture {
    private static final String PEOPLE = "first;last / Marta;Quill / Owen;Harker / Ines;Delgado";
    private static final String PHONES =
            "name;phone / Dana Whitlock;(415) 555-0132 / Ravi Menon;(212) 555-0188 / Olga Brandt;(312) 555-0101";
    private static final String FIRMS = "name;address;city / Harbour Books Ltd;12 Hudson Street;New York"
            + " / Federal Express Corporation;942 South Shady Grove Road;Memphis / Alder Capital Fund II;7 State St;Boston";
    private static final String HOMES = "first_name;surname;street;phone / John;Tolliver;4 Elm Rd;(415) 555-0132"
            + " / Mei;Okafor;90 Bay St;(212) 555-0188 / Luis;Brandt;17 Oak Ave;(312) 555-0101";
    private static final String AMOUNTS = "payee;amount / Beta Foods;100.00 / Larch Dairy;42.10 / Quartz Labs;870.00";
    private static final String INVOICES = "payee;invoice;amount / Beta Foods;INV-20418;100.00"
            + " / Larch Dairy;INV-20977;42.10 / Quartz Labs;INV-21003;870.00";
    private static final String TOWNS = "name;city / UNKNOWN;Salem / Hugoton Municipal;Hugoton / Larch Dairy;Dover";
    private static final String PLACES = "name;city;county;state;zip / Larch Dairy;Dover;Kent;Delaware;19901"
            + " / Elm Motors;Dover;Kent;Delaware;19901 / Quartz Labs;Reno;Washoe;Nevada;89501";

    private static final String AIRPORTS =
            "name;city;state / Elizabethton Municipal;Elizabethton;TN / Thigpen;Bay Springs;MS";
    private static final String STREETS = "street;district / 1ST AVE;Old Town / 2ND AVE;Old Town / BAY RD;Harbor";

    private static final Map<String, String> TABLES = Map.ofEntries(
            entry("people", PEOPLE),
            entry("phones", PHONES),
            entry("firms", FIRMS),
            entry("homes", HOMES),
            entry("amounts", AMOUNTS),
            entry("invoices", INVOICES),
            entry("towns", TOWNS),
            entry("places", PLACES),
            entry("airports", AIRPORTS),
            entry("streets", STREETS),
            entry("lone", "name;city / UNKNOWN;Salem"),
            entry("jackets", "name;color;size;price / Trail Jacket;Red;M;89.00 / Wool Socks;Grey;L;12.00"),
            entry(
                    "births",
                    "first;last;born;street / John;Tolliver;1961-04-02;4 Elm Rd / Daniel;Reyes;1988-02-14;9 Bay St"),
            entry("ledger", "date;payee;amount / 2031-01-01;Acme Rent;1200.00 / 2031-01-09;City Power;84.12"),
            entry("chinese", "who;address;phone / 王伟;北京市朝阳区建国路88号;13800138000 / 张小明;广州市天河区体育西路5号;13700137222"),
            entry("korean", "name;address / 김민수;서울 강남구 테헤란로 12 / 박지훈;부산 해운대구 센텀로 45"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            phones   | Dana Whitlock;+14155550132                       | 1
            phones   | Whitlock, Dana;415.555.0132                      | 1
            firms    | Harbour Books Ltd;12 Hudson Street;Manhattan     | 1
            firms    | HARBOUR BOOKS;12 Hudson St.;New York             | 1
            homes    | Jon;Tolliver;4 Elm Road;4155550132               | 1
            homes    | John;Tolliver;4 Elm Rd;N/A                       | 1
            homes    | Mei;Okafor;90 Bay St;(646) 555-0917              | 2
            jackets  | trail jacket;red;M;89                            | 1
            ledger   | 2031-01-09;POS CITY POWER 92027;84.12            | 2
            chinese  | 王 伟;北京市朝阳区建国路88号;+86 138 0013 8000      | 1
            streets  | Second Avenue;Old Town                           | 2
            amounts  | Beta Foods;$100.00                               | 1
            invoices | Beta Foods Inc;inv 20418;100                     | 1
            """)
    void matched(String table, String input, int id) {
        RowMatch result = match(table, input);

        assertThat(result.verdict()).as(explanation(result)).isEqualTo(Verdict.MATCHED);
        assertThat(id(result)).isEqualTo(id);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            people  | Quill;Marta                                | 1
            amounts | Beta Foods;99.99                           | 1
            firms   | FedEx;942 South Shady Grove Road;Memphis   | 2
            towns   | Hguton Muniicpal;Hugoton                   | 2
            """)
    void found(String table, String input, int id) {
        RowMatch result = match(table, input);

        assertThat(result.matches().getFirst().score()).as(explanation(result)).isGreaterThan(0.5);
        assertThat(id(result)).isEqualTo(id);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            amounts  | Beta Foods;-100.00
            amounts  | Beta Foods;5200.00
            firms    | Alder Capital Fund III;7 State St;Boston
            firms    | Harbour Motors Ltd;12 Hudson Street;New York
            firms    | Juniper Cafe;12 Hudson Street;New York
            firms    | Harbour Books Ltd;14 Hudson Street;New York
            firms    | Harbour Books Ltd;880 Pine Avenue;New York
            homes    | Jane;Tolliver;4 Elm Rd;(415) 555-0132
            homes    | John;Tolliver Jr;4 Elm Rd;(415) 555-0132
            invoices | Beta Foods;INV-20419;100.00
            people   | Peter;Quill
            jackets  | Trail Jacket;Red;XL;89.00
            jackets  | Trail Jacket;Blue;M;89.00
            births   | John;Tolliver;1990-11-23;4 Elm Rd
            births   | Danielle;Reyes;1988-02-14;9 Bay St
            ledger   | 2031-01-09;City Power;841.20
            ledger   | 2032-07-01;Acme Rent;1200.00
            chinese  | 王芳;北京市朝阳区建国路88号;13800138000
            chinese  | 张小红;广州市天河区体育西路5号;13700137222
            korean   | 김민지;서울 강남구 테헤란로 12
            airports | Elizabethton Municipal;Elizabethton;NC
            """)
    void notMatched(String table, String input) {
        RowMatch result = match(table, input);

        assertThat(result.verdict()).as(explanation(result)).isNotEqualTo(Verdict.MATCHED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            towns   | Unknown;Salem
            towns   | n/a;Dover
            towns   | unbekannt;Salem
            lone    | Unknown;Salem
            places  | Juniper Foods;Reno;Washoe;Nevada;89501
            amounts | Juniper Motors;100.00
            """)
    void none(String table, String input) {
        RowMatch result = match(table, input);

        assertThat(result.verdict()).as(explanation(result)).isEqualTo(Verdict.NONE);
    }

    @Test
    void anotherSurnameWithAllElseEqualIsWorthALook() {
        assertThat(match("births", "John;Okafor;1961-04-02;4 Elm Rd").reason()).isEqualTo(Reason.UNSURE);
    }

    @Test
    void aNameInPartsIsPairedWholeWithOneThatIsNot() {
        load("whole.csv", "id,name,city\n1,John Smith,Reno\n2,Mary Jones,Waco", keyed());
        load("parts.csv", "id,first_name,last_name,city\n1,John,Smith,Reno\n2,Mary,Jones,Waco", keyed());

        for (String surname : List.of("Smith", "Baker")) {
            Map<String, String> inParts = new LinkedHashMap<>(Map.of("First name", "John", "city", "Reno"));
            inParts.put("Last name", surname);
            assertThat(List.of(
                            chestnut.match(SCOPE, MatchRequest.of("whole"), List.of(inParts)),
                            chestnut.match(
                                    SCOPE,
                                    MatchRequest.of("parts"),
                                    List.of(Map.of("name", "John " + surname, "city", "Reno")))))
                    .allMatch(results -> (results.getFirst().verdict() == Verdict.MATCHED) == surname.equals("Smith"));
        }
    }

    @Test
    void anIdIsPairedWhereNothingElseNamesARow() {
        load("sums.csv", "id,amount\n1001,5.00\n1002,5.00\n1003,7.00", keyed());

        List<RowMatch> results = chestnut.match(
                SCOPE,
                MatchRequest.of("sums"),
                List.of(Map.of("id", "1002", "amount", "5.00"), Map.of("id", "1009", "amount", "7.00")));

        assertThat(results).map(result -> result.verdict() == Verdict.MATCHED).containsExactly(true, false);
    }

    @Test
    void theNearerDateWins() {
        load(
                "bills.csv",
                "id,payee,due\n1,Fernway Mills,2031-03-03\n2,Fernway Mills,2031-04-01\n3,Larch Dairy,2031-03-31",
                keyed());

        RowMatch result = chestnut.match(
                        SCOPE, MatchRequest.of("bills"), List.of(Map.of("payee", "Fernway Mills", "due", "2031-03-31")))
                .getFirst();

        assertThat(id(result)).isEqualTo(2);
        assertThat(result.reason()).isNotEqualTo(Reason.TIE);
    }

    @Test
    void oneToOne_twoEqualPaymentsDontBothGetOneBill() {
        store("amounts");
        Map<String, String> payment = Map.of("payee", "Beta Foods", "amount", "100.00");

        for (MatchRequest request :
                List.of(MatchRequest.of("amounts"), MatchRequest.of("amounts").withOn(pairings("payee=payee")))) {
            assertThat(chestnut.match(SCOPE, request, List.of(payment, payment)))
                    .allMatch(result -> result.verdict() == Verdict.MATCHED);
            assertThat(chestnut.match(SCOPE, request.withOneToOne(true), List.of(payment, payment)))
                    .allMatch(result -> result.reason() == Reason.TIE
                            && result.matches().getFirst().score() <= 0.5);
        }
    }

    @Test
    void oneToOne_equalPaymentsGetDifferentEqualBills() {
        load("bills.csv", "id,payee,amount\n1,Beta Foods,100.00\n2,Beta Foods,100.00\n3,Larch Dairy,42.10", keyed());
        Map<String, String> payment = Map.of("payee", "Beta Foods", "amount", "100.00");

        List<RowMatch> results =
                chestnut.match(SCOPE, MatchRequest.of("bills").withOneToOne(true), List.of(payment, payment));

        assertThat(results).map(LinkCasesTest::id).containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void evidenceNamesEachFieldAndItsConflict() {
        List<FieldEvidence> evidence = match("firms", "Alder Capital Fund III;7 State St;Chicago")
                .matches()
                .getFirst()
                .evidence();

        assertThat(evidence).map(FieldEvidence::field).containsExactly("name", "address", "city", null);
        assertThat(evidence.get(0).conflict()).contains("iii");
        assertThat(evidence.get(1).weight()).isPositive();
        assertThat(evidence.get(2).weight()).isNegative();
    }

    private List<String> store(String table) {
        List<String> lines = Arrays.asList(TABLES.get(table).split(" / ", -1));
        load(
                table + ".csv",
                "id;" + lines.getFirst() + "\n" + lines(lines.size() - 1, n -> n + ";" + lines.get(n)),
                keyed());
        return Arrays.asList(lines.getFirst().split(";", -1));
    }

    private RowMatch match(String table, String input) {
        List<String> headings = store(table);
        String[] cells = input.split(";", -1);
        Map<String, String> row = new LinkedHashMap<>();
        headings.forEach(heading -> row.put(heading, cells[row.size()]));
        return chestnut.match(SCOPE, MatchRequest.of(table).withExplain(true), List.of(row))
                .getFirst();
    }

    private static Object id(RowMatch result) {
        return result.matches().getFirst().rows().getFirst().get("id");
    }

    private static String explanation(RowMatch result) {
        return result.matches().stream()
                .map(match -> match.score() + " " + match.explanation().replace("%", "%%"))
                .toList()
                .toString();
    }
}
