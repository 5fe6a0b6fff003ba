package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.chestnut.api.FileFormat;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.RowMatch;
import dev.chestnut.api.Verdict;
import dev.chestnut.api.WeightsReport;
import dev.chestnut.api.WeightsReport.Source;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Forty payees have six bills each. Two in three were paid, three days late and 2.50 short, under another note. */
public class LinkLearningTest extends SearchFixture {
    private static final int BILLS = 240;
    private static final MatchRequest REQUEST =
            MatchRequest.of("bills").withOn(pairings("payee=payee", "day=day", "amount=amount", "note=note"));

    private final List<Map<String, String>> payments = new ArrayList<>();

    @BeforeEach
    void loadBills() {
        Random random = new Random(7);
        StringBuilder bills = new StringBuilder("id,payee,day,amount,note\n");
        for (int id = 1; id <= BILLS; id++) {
            String payee = word(id % 40 * 977) + " Supplies";
            LocalDate day = LocalDate.of(2031, 1, 1).plusDays(random.nextInt(300));
            BigDecimal amount = BigDecimal.valueOf(2000 + random.nextInt(20_000), 2);
            bills.append("%s,%s,%s,%s,%s\n".formatted(id, payee, day, amount, word(random.nextInt(100_000))));
            if (id % 3 != 0) {
                payments.add(Map.of(
                        "bill", String.valueOf(id),
                        "payee", payee,
                        "day", day.plusDays(3).toString(),
                        "amount", amount.subtract(new BigDecimal("2.50")).toString(),
                        "note", word(random.nextInt(100_000))));
            }
        }
        load("bills.csv", bills.toString(), keyed());
    }

    @Test
    void aFeeAndADelayAreLearned_andAFieldThatSaysNothingIsIgnored() {
        WeightsReport weights = matchFile(payments, REQUEST).weights();

        assertThat(weights.source()).isEqualTo(Source.LEARNED);
        assertThat(weights.fields())
                .map(WeightsReport.FieldWeight::offset)
                .containsExactly(null, "3 days later", "2.5 less", null);
        assertThat(weights.fields().getLast().ifDifferent()).isCloseTo(0, within(0.2));
        assertThat(chestnut.match(SCOPE, REQUEST, payments)).allSatisfy(result -> {
            assertThat(result.verdict()).isEqualTo(Verdict.MATCHED);
            assertThat(String.valueOf(id(result))).isEqualTo(result.input().get("bill"));
        });
    }

    @Test
    void withHalfTheBillsMissing_matchedIsRightNineteenTimesInTwenty() {
        chestnut.delete(SCOPE, "bills", where("id", "lte", BILLS / 2));

        for (boolean oneToOne : new boolean[] {false, true}) {
            Map<Boolean, Long> matchedByRightness =
                    chestnut.match(SCOPE, REQUEST.withOneToOne(oneToOne), payments).stream()
                            .filter(result -> result.verdict() == Verdict.MATCHED)
                            .collect(Collectors.partitioningBy(
                                    result -> String.valueOf(id(result))
                                            .equals(result.input().get("bill")),
                                    Collectors.counting()));

            assertThat(matchedByRightness.get(true)).isEqualTo(payments.size() / 2);
            assertThat(matchedByRightness.get(false)).isLessThanOrEqualTo(payments.size() / 2 / 19);
        }
    }

    @Test
    void noAnswerDependsOnTheOrderOfTheRowsOrOfTheOptions() {
        List<Map<String, String>> shuffled = new ArrayList<>(payments);
        Collections.shuffle(shuffled, new Random(1));
        MatchRequest request = REQUEST.withOneToOne(true).withTop(3);
        MatchRequest turned = request.withOn(pairings("payee=payee", "note=note", "amount=amount", "day=day"));

        assertThat(answers(chestnut.match(SCOPE, turned, shuffled)))
                .isEqualTo(answers(chestnut.match(SCOPE, request, payments)));
    }

    @Test
    void whatAFileTaughtScoresLaterRows_throughARestartAndAReplacement() {
        List<Map<String, String>> one = payments.subList(0, 1);
        double untaught = score(chestnut.match(SCOPE, REQUEST, one).getFirst());
        double inTheFile = score(chestnut.match(SCOPE, REQUEST, payments).getFirst());
        restart();

        assertThat(score(chestnut.match(SCOPE, REQUEST, one).getFirst()))
                .isEqualTo(inTheFile)
                .isGreaterThan(untaught);
        assertThat(matchFile(one, REQUEST).weights().source()).isEqualTo(Source.KEPT);

        load("bills.csv", "id,payee,day,amount,note\n1,Larch Dairy,2031-01-01,20.50,milk", keyed().replace(true));
        assertThat(matchFile(one, REQUEST).weights().learnedFrom()).isEqualTo(payments.size());
    }

    @Test
    void weightsAreKeptOnlyForTheirFieldsAndTable_andOnlyIfAllowed() {
        List<Map<String, String>> one = payments.subList(0, 1);
        chestnut.match(SCOPE, REQUEST.withKeepWeights(false), payments);
        assertThat(matchFile(one, REQUEST).weights().source()).isEqualTo(Source.BUNDLED);

        chestnut.match(SCOPE, REQUEST, payments);
        assertThat(matchFile(one, REQUEST.withOn(pairings("payee=payee", "day=day")))
                        .weights()
                        .source())
                .isEqualTo(Source.BUNDLED);

        chestnut.schemas().delete(TENANT, "bills");
        catchUp();
        assertThat(ports.catalog().keys("choices/")).isEmpty();
    }

    @Test
    void aRowThatIsWrittenBetweenTwoCallsIsSeen() {
        Map<String, String> payment =
                Map.of("payee", "Larch Dairy", "day", "2031-05-05", "amount", "7.25", "note", "milk");
        assertThat(chestnut.match(SCOPE, REQUEST, List.of(payment)).getFirst().verdict())
                .isEqualTo(Verdict.NONE);

        write(
                "bills",
                List.of(Map.of(
                        "id", 999, "payee", "Larch Dairy", "day", "2031-05-05", "amount", "7.25", "note", "milk")));

        assertThat(id(chestnut.match(SCOPE, REQUEST, List.of(payment)).getFirst()))
                .isEqualTo(999);
    }

    @Test
    void whereAndSameNarrowTheStoredRows() {
        Map<String, String> payment = payments.getFirst();
        MatchRequest ofItsPayee = REQUEST.withOn(pairings("day=day", "amount=amount"))
                .withSame(pairings("payee=payee"))
                .withTop(100);

        assertThat(chestnut.match(SCOPE, ofItsPayee, List.of(payment))
                        .getFirst()
                        .matches())
                .hasSize(6)
                .allMatch(match -> match.rows().getFirst().get("payee").equals(payment.get("payee")));
        assertThat(chestnut.match(SCOPE, ofItsPayee.withWhere(where("id", "gt", 200)), List.of(payment)))
                .map(LinkLearningTest::id)
                .containsExactly(201);
    }

    @Test
    void withoutOn_columnsArePairedByNameWordsAndType() {
        String file = "id,Paid to,Booked,Sum\n"
                + lines(30, n -> {
                    Map<String, String> payment = payments.get(n);
                    return String.join(
                            ",", String.valueOf(n), payment.get("payee"), payment.get("day"), payment.get("amount"));
                });

        assertThat(matchFile(file, MatchRequest.of("bills"), Progress.NONE).on())
                .isEqualTo(pairings("Paid to=payee", "Booked=day", "Sum=amount"));
        assertThat(matchFile("Payee name,Amount (EUR),No\nx,1,1", MatchRequest.of("bills"), Progress.NONE)
                        .on())
                .isEqualTo(pairings("Payee name=payee", "Amount (EUR)=amount"));
    }

    @Test
    void aValueThatNearlyAllRowsShareDoesNotCrowdOutTheRightOne() {
        load(
                "shops.csv",
                "id,country,name\n" + lines(3000, n -> n + "," + (n % 20 == 0 ? "Peru" : "Chile") + "," + word(n * 31)),
                keyed());

        RowMatch result = chestnut.match(
                        SCOPE,
                        MatchRequest.of("shops").withOn(pairings("country=country", "name=name")),
                        List.of(Map.of("country", "Chile", "name", word(2999 * 31))))
                .getFirst();

        assertThat(result.verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(id(result)).isEqualTo(2999);
    }

    @Test
    void variantsThatAreNotStoredDontTeachThatTheirFieldMeansNothing() {
        List<String> fits = List.of("slim", "regular", "wide", "tall");
        load(
                "boots.csv",
                "id,name,fit\n" + lines(180, n -> "%s,%s Boot,%s".formatted(n, word(n % 60), fits.get((n - 1) / 60))),
                keyed());
        List<Map<String, String>> asked = IntStream.range(0, 240)
                .mapToObj(n -> Map.of("name", word(n % 60) + " Boot", "fit", fits.get(n / 60)))
                .toList();

        assertThat(chestnut.match(SCOPE, MatchRequest.of("boots"), asked))
                .allMatch(result -> (result.verdict() == Verdict.MATCHED)
                        != result.input().get("fit").equals("tall"));
    }

    @Test
    void whereEveryAmountHasTheOtherSign_anEqualOneIsTheConflict() {
        load(
                "dues.csv",
                "id,payee,amount\n" + lines(40, n -> "%s,%s Ltd,%s.25".formatted(n, word(n), 37 * n)),
                keyed());
        List<Map<String, String>> asked = IntStream.rangeClosed(1, 40)
                .mapToObj(n -> Map.of("payee", word(n) + " Ltd", "amount", (n == 40 ? "" : "-") + 37 * n + ".25"))
                .toList();

        assertThat(chestnut.match(SCOPE, MatchRequest.of("dues"), asked))
                .allMatch(result -> (result.verdict() == Verdict.MATCHED)
                        == result.input().get("amount").startsWith("-"));
    }

    @Test
    void progressThatThrowsStopsTheWork_andNothingIsKept() {
        assertThatThrownBy(() -> matchFile(csv(payments), REQUEST, (step, done, total) -> {
                    if (step == Progress.Step.MATCHING) {
                        throw new IllegalStateException("stop");
                    }
                }))
                .hasMessage("stop");

        assertThat(matchFile(payments.subList(0, 1), REQUEST).weights().source())
                .isEqualTo(Source.BUNDLED);
    }

    private MatchSummary matchFile(List<Map<String, String>> rows, MatchRequest request) {
        return matchFile(csv(rows), request, Progress.NONE);
    }

    private MatchSummary matchFile(String csv, MatchRequest request, Progress progress) {
        return chestnut.matchFile(
                SCOPE,
                new MatchFileRequest(request, ReadOptions.DEFAULTS, FileFormat.CSV),
                file("payments.csv", csv),
                OutputStream.nullOutputStream(),
                progress);
    }

    private static String csv(List<Map<String, String>> rows) {
        List<String> columns = List.of("payee", "day", "amount", "note");
        return String.join(",", columns) + "\n"
                + lines(
                        rows.size(),
                        n -> columns.stream().map(rows.get(n - 1)::get).collect(Collectors.joining(",")));
    }

    private static Map<String, List<String>> answers(List<RowMatch> results) {
        return results.stream()
                .collect(Collectors.toMap(
                        result -> result.input().get("bill"),
                        result -> result.matches().stream()
                                .map(match -> match.rows().getFirst().get("id") + " " + match.score())
                                .toList()));
    }

    private static double score(RowMatch result) {
        return result.matches().getFirst().score();
    }

    private static Object id(RowMatch result) {
        return result.matches().getFirst().rows().getFirst().get("id");
    }
}
