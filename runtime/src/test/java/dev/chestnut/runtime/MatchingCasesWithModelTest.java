package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Verdict;
import org.junit.jupiter.api.Test;

/** The same cases with the default model, and one that needs it. */
public class MatchingCasesWithModelTest extends MatchingCasesTest {
    @Override
    protected String model() {
        return TestModels.REAL;
    }

    @Test
    void matchesPassesASynonymButNotAnotherOfItsKind() {
        load("things.csv", "name\nSofa\nGermany\nMonday\nDesk Lamp\n");
        String query = "{ things(where: {name: {matches: \"%s\"}}) { name } }";

        assertThat(column(query.formatted("couch"))).containsExactly("Sofa");
        assertThat(column(query.formatted("france"))).isEmpty();
        assertThat(column(query.formatted("tuesday"))).isEmpty();
    }

    @Test
    void meaningFindsWhatSpellingCannot() {
        load("goods.csv", "name\nSofa\nLawn Mower\nCoach Bolt\nDesk Lamp\n");

        assertThat(texts(search("couch")).subList(0, 2)).contains("Sofa");
        assertThat(texts(search("grass cutter"))).startsWith("Lawn Mower");
        assertThat(search("grass cutter").verdict()).isEqualTo(Verdict.AMBIGUOUS);
    }
}
