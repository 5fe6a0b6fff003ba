package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Decision;
import dev.chestnut.api.DecisionsFileRequest;
import dev.chestnut.api.DecisionsReport;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.Review;
import dev.chestnut.api.ReviewAnswer;
import dev.chestnut.api.ReviewItem;
import dev.chestnut.api.ReviewPage;
import dev.chestnut.api.Scope;
import dev.chestnut.api.Verdict;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

public class ReviewsTest extends SearchFixture {
    private static final String VISITS = "Street,Note\nWalnut Street,a\nQqqq,b\nChestnut Street,=c\n";

    protected String shownAs(String person) {
        return person;
    }

    @BeforeEach
    void loadStreets() {
        load(
                "streets.csv",
                "id,name,town\n1,CHESTNUT ST,Reno\n2,CHESTNUT ST,Elko\n3,WALNUT ST,Reno\n4,HARBOR WAY,Ely\n",
                keyed());
    }

    @Test
    void answersOutlastARestartAndARename() {
        String id = start(VISITS).id();
        assertThat(page(id).items()).extracting(ReviewItem::number).containsExactly(2, 1);
        answer(id, ReviewAnswer.adding(2, Map.of("id", 2)));

        restart();
        putSchema("streets", """
                {"fields": [{"name": "id", "type": "integer", "primary_key": true}, {"name": "name"}, {"name": "city", "renamed_from": "town"}]}""");
        ReviewPage page = page(id);
        assertThat(page.place()).isEqualTo(1);
        assertThat(page.review().verdicts()).isEqualTo(new Review.Verdicts(2, 0, 1));
        assertThat(page.items().getFirst().by()).isEqualTo(shownAs("ann"));
        assertThat(csv(id).getFirst()).endsWith("match_id,match_name,match_city,candidates,reason");
        assertThat(csv(id).getLast()).matches("Chestnut Street,'=c,matched,true,0\\.\\d+,2,CHESTNUT ST,Elko,,");
        assertThat(decided("streets")).containsExactly("{name=Chestnut Street} is 2");
    }

    @Test
    void aPickSettlesTheSameRowOfALaterFile_inATableWithoutAKey() {
        load("bills.csv", "payee,day,amount,town\nElm Depot,2031-06-23,10.50,Reno\nOak Hall,2031-07-14,,Reno\n");
        MatchFileRequest request = MatchFileRequest.of(
                MatchRequest.of("bills")
                        .withOn(pairings("a=payee", "b=payee", "paid=day"))
                        .withSame(pairings("town=town")),
                FileFormat.CSV);
        Function<String, String> start = line -> chestnut.reviews()
                .startMatch(SCOPE, request, file("paid.csv", "a,b,paid,town\n" + line), "", Progress.NONE)
                .id();
        String first = start.apply("Zed,Works,25/01/2030,Reno");
        Map<String, Object> oakHall =
                rows("{ bills { payee day amount town } }").getLast();
        answer(first, ReviewAnswer.adding(0, oakHall));

        ReviewItem later =
                page(start.apply("ZED,works,2030-01-25,Reno")).items().getFirst();
        assertThat(later.verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(later.rows().getFirst().row()).containsEntry("payee", "Oak Hall");
    }

    @Test
    void undoPutsBackTheDecisionThatAnAnswerReplaced() {
        String id = start(VISITS).id();
        chestnut.decisions()
                .put(
                        SCOPE,
                        "streets",
                        List.of(Decision.ofInput(Map.of("name", "walnut street"), Map.of("id", 3), true)
                                .orBy("bob")));
        List<Decision> before = chestnut.decisions().list(SCOPE, "streets");

        long reopened = answer(id, ReviewAnswer.reopening(0));
        assertThat(decided("streets")).isEmpty();
        assertThat(page(id).items()).extracting(ReviewItem::number).containsExactly(0, 2, 1);
        long moved = answer(id, ReviewAnswer.adding(0, Map.of("id", 4)));
        assertThat(decided("streets")).containsExactly("{name=Walnut Street} is 4");
        assertThatThrownBy(() -> chestnut.reviews().undo(SCOPE, id, reopened)).hasMessageContaining("a later answer");

        chestnut.reviews().undo(SCOPE, id, moved);
        chestnut.reviews().undo(SCOPE, id, reopened);
        assertThat(chestnut.decisions().list(SCOPE, "streets")).isEqualTo(before);
        assertThat(page(id).review().last()).isNull();
        assertThat(page(id).review().sure()).isEqualTo(1);
    }

    @Test
    void anAnswerKeepsWhatWasRuledOutBefore() {
        answer(start("Street\nWalnut Street\n").id(), ReviewAnswer.refusing(0));
        List<String> ruledOut = decided("streets");
        assertThat(ruledOut).contains("{name=Walnut Street} is not 3");

        answer(start("Street\nWalnut Street\n").id(), ReviewAnswer.refusing(0));
        assertThat(decided("streets")).containsAll(ruledOut);
    }

    @Test
    void undoLeavesWhatAColleagueHasDecidedSince() {
        String mine = start(VISITS).id();
        String theirs = start(VISITS).id();
        answer(mine, ReviewAnswer.adding(2, Map.of("id", 1)));
        long changed = answer(mine, ReviewAnswer.adding(2, Map.of("id", 2)));
        long confirmed = answer(mine, ReviewAnswer.picking(0, 0));
        answer(theirs, ReviewAnswer.adding(2, Map.of("id", 4)));
        answer(theirs, ReviewAnswer.picking(0, 0));

        chestnut.reviews().undo(SCOPE, mine, changed);
        chestnut.reviews().undo(SCOPE, mine, confirmed);
        assertThat(decided("streets")).containsExactly("{name=Chestnut Street} is 4", "{name=Walnut Street} is 3");
    }

    @Test
    void answersGivenAtOnce_leaveTheDecisionOfTheOneThatStands() {
        String id = start(VISITS).id();
        IntStream.range(0, 24).parallel().forEach(n -> answer(id, ReviewAnswer.adding(1, Map.of("id", n % 4 + 1))));

        assertThat(decided("streets"))
                .containsExactly("{name=Qqqq} is " + picks(id).get(1));
    }

    @Test
    void oneToOne_aPickTakesItsRowFromTheItemThatHadIt() {
        String id = start(VISITS, true).id();
        long taking = answer(id, ReviewAnswer.adding(1, Map.of("id", 3)));
        assertThat(picks(id)).containsExactly("", "3", "");
        assertThat(page(id).items().getFirst().rows().getFirst().takenBy()).isEqualTo(1);

        long again = answer(id, ReviewAnswer.adding(2, Map.of("id", 3)));
        assertThat(picks(id)).containsExactly("", "", "3");
        assertThat(decided("streets")).containsExactly("{name=Chestnut Street} is 3");

        chestnut.reviews().undo(SCOPE, id, again);
        chestnut.reviews().undo(SCOPE, id, taking);
        assertThat(picks(id)).containsExactly("3", "", "");
        assertThat(decided("streets")).isEmpty();

        long freeing = answer(id, ReviewAnswer.reopening(0));
        answer(id, ReviewAnswer.adding(1, Map.of("id", 3)));
        assertThatThrownBy(() -> chestnut.reviews().undo(SCOPE, id, freeing)).hasMessageContaining("row 2 of the file");
    }

    @Test
    void oneToOne_acceptingPassesOverARowThatIsTaken() {
        String id = start("Street\nNorth Harbor Way\nQqqq\n", true).id();
        long accepted = chestnut.reviews().accept(SCOPE, id, 0, "ann");
        assertThat(picks(id)).containsExactly("4", "");
        chestnut.reviews().undo(SCOPE, id, accepted);

        answer(id, ReviewAnswer.adding(1, Map.of("id", 4)));
        var unused = chestnut.reviews().accept(SCOPE, id, 0, "ann");
        assertThat(picks(id)).containsExactly("", "4");
    }

    @Test
    void oneToOne_theSecondOfTwoEqualRowsGoesWithout_andThePickStays() {
        String id = start("Street\nWalnut Street\nWalnut Street\n", true).id();
        answer(id, ReviewAnswer.picking(0, 0));
        answer(id, ReviewAnswer.refusing(1));

        assertThat(decided("streets")).contains("{name=Walnut Street} is 3");
    }

    @Test
    void aDownloadThatIsPutBack_decidesNothingNew() {
        String id = start(VISITS).id();
        answer(id, ReviewAnswer.adding(1, Map.of("id", 4)));
        DecisionsReport report = chestnut.decisions()
                .putFile(
                        SCOPE,
                        "streets",
                        new DecisionsFileRequest(pairings("Street=name"), ReadOptions.DEFAULTS, null),
                        file("visits.csv", String.join("\n", csv(id))));

        assertThat(report.undecided()).isEqualTo(2);
        assertThat(decided("streets")).containsExactly("{name=Qqqq} is 4");
    }

    @Test
    void aLongFileIsPagedAndComesBackInItsOrder() {
        int count = 4_701;
        String id = start("Street,Note\n"
                        + lines(count, i -> (i % 10 == 0 ? "Walnut Street," : "Chestnut Street,") + i))
                .id();
        ReviewPage last = chestnut.reviews().read(SCOPE, id, ReviewPage.Request.at(Review.Queue.DOUBTS, count));
        assertThat(last.review().doubts() + last.review().sure()).isEqualTo(count);
        assertThat(last.place()).isEqualTo(last.review().doubts() - 1).isGreaterThan(4200);

        ReviewItem item = last.items().getLast();
        answer(id, ReviewAnswer.refusing(item.number()));
        List<String> csv = csv(id);
        assertThat(csv).hasSize(count + 1);
        assertThat(csv.get(item.number() + 1))
                .startsWith("Chestnut Street," + item.input().get(1) + ",none,true,");
    }

    @Test
    void groupsAreJoinedAndSplit() {
        load(
                "firms.csv",
                "id,name,phone\n1,Harbour Books,415-555-0101\n2,HARBOUR BOOKS,415-555-0101\n3,Quill Press,212-555-0177\n4,QUILL PRESS,212-555-0177\n5,Zenith Oil,303-555-0140\n",
                keyed());
        String id = chestnut.reviews()
                .startDuplicates(SCOPE, DuplicatesRequest.of("firms"), "ann", Progress.NONE)
                .id();
        assertThat(groups(id)).containsExactly("1 g1", "2 g1", "3 g2", "4 g2");

        long joined = answer(id, ReviewAnswer.adding(0, Map.of("id", 4)));
        assertThat(groups(id)).containsExactly("1 g1", "2 g1", "3 g1", "4 g1");
        long split = answer(id, ReviewAnswer.splitting(0, List.of(0, 1, 0, 0)));
        assertThat(groups(id)).containsExactly("1 g1-1", "3 g1-1", "4 g1-1", "2 g1-2");
        assertThat(decided("firms"))
                .containsExactlyInAnyOrder("2 is not 1", "3 is 1", "4 is 1", "3 is not 2", "4 is not 2", "4 is 3");

        chestnut.reviews().undo(SCOPE, id, split);
        assertThat(decided("firms")).hasSize(6).noneMatch(decision -> decision.contains("not"));
        chestnut.reviews().undo(SCOPE, id, joined);
        assertThat(groups(id)).containsExactly("1 g1", "2 g1", "3 g2", "4 g2");
        assertThat(decided("firms")).isEmpty();
    }

    @Test
    void aFaultyAnswerOrFileLeavesNothing() {
        assertThatThrownBy(() -> start("Road\nElm\n")).hasMessageContaining("no column");
        assertThat(ports.catalog().keys("reviews/")).isEmpty();
        String id = start(VISITS).id();
        for (ReviewAnswer faulty : List.of(
                ReviewAnswer.picking(3, 0),
                ReviewAnswer.picking(2, 9),
                ReviewAnswer.splitting(2, List.of(0)),
                ReviewAnswer.adding(2, Map.of("id", 9)),
                new ReviewAnswer(2, null, false, null, null, false))) {
            assertThatThrownBy(() -> answer(id, faulty)).isInstanceOf(ChestnutException.class);
        }
        assertThat(page(id).review().last()).isNull();
    }

    @Test
    void aReviewIsItsTenants_andGoesWhenDeletedOrWithItsTable() {
        String first = start(VISITS).id();
        String second = start(VISITS).id();
        Scope other = new Scope("other", SCOPE.collection());
        load(other, "streets.csv", "id,name\n1,ELM CT\n", keyed());
        assertThat(chestnut.reviews().list(other)).isEmpty();
        assertThatThrownBy(() -> chestnut.reviews().delete(other, first)).hasMessageContaining("no such review");

        answer(first, ReviewAnswer.picking(0, 0));
        chestnut.reviews().delete(SCOPE, first);
        assertThat(chestnut.reviews().list(SCOPE)).extracting(Review::id).containsExactly(second);
        assertThat(decided("streets")).hasSize(1);

        chestnut.schemas().delete(TENANT, "streets");
        assertThat(chestnut.reviews().list(SCOPE)).isEmpty();
        assertThat(ports.catalog().keys("reviews/")).isEmpty();
    }

    private Review start(String content) {
        return start(content, false);
    }

    private Review start(String content, boolean oneToOne) {
        MatchRequest match = MatchRequest.of("streets")
                .withOn(pairings("Street=name"))
                .withTop(5)
                .withOneToOne(oneToOne);
        return chestnut.reviews()
                .startMatch(
                        SCOPE,
                        MatchFileRequest.of(match, FileFormat.CSV),
                        file("visits.csv", content),
                        "ann",
                        Progress.NONE);
    }

    private ReviewPage page(String id) {
        return chestnut.reviews().read(SCOPE, id, ReviewPage.Request.FIRST_OPEN);
    }

    private long answer(String id, ReviewAnswer answer) {
        return chestnut.reviews().answer(SCOPE, id, answer, "ann");
    }

    private List<String> csv(String id) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        chestnut.reviews().export(SCOPE, id, FileFormat.CSV, out);
        return out.toString(UTF_8).lines().toList();
    }

    /** The key of each line's stored row. */
    private List<String> picks(String id) {
        List<String> lines = csv(id);
        int key = List.of(lines.getFirst().split(",")).indexOf("match_id");
        return lines.stream().skip(1).map(line -> line.split(",", -1)[key]).toList();
    }

    private List<String> groups(String id) {
        return csv(id).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .map(cells -> cells[0] + " " + cells[3])
                .toList();
    }

    private List<String> decided(String schema) {
        return chestnut.decisions().list(SCOPE, schema).stream()
                .map(each -> (each.other() == null ? each.input() : each.other().get("id"))
                        + (each.same() ? " is " : " is not ")
                        + each.row().get("id"))
                .toList();
    }
}
