package dev.chestnut.core.rank;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.commons.text.similarity.LongestCommonSubsequence;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditDistanceTest {
    @Test
    void agreesWithPlainAlgorithms() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            String a = text(random);
            String b = text(random);
            int distance = LevenshteinDistance.getDefaultInstance().apply(a, b);

            assertThat(EditDistance.commonSubsequence(a, b)).isEqualTo(new LongestCommonSubsequence().apply(a, b));
            assertThat(EditDistance.slips(a, b)).as(a + " for " + b).isBetween(0.29f * distance, (float) distance);
        }
    }

    @Test
    void aNul_isALetterLikeAnyOther() {
        assertThat(EditDistance.slips(";\0", ";x")).isEqualTo(EditDistance.slips(";#", ";x"));
        assertThat(EditDistance.slips("x;\0", ";x")).isEqualTo(EditDistance.slips("x;#", ";x"));
    }

    @ParameterizedTest
    @CsvSource({"coper, copper", "recieve, receive", "seperate, separate", "katherine, catherine"})
    void commonSlips_costLessThanAnEdit(String typed, String meant) {
        assertThat(EditDistance.slips(typed, meant)).isLessThan(0.7f);
    }

    @ParameterizedTest
    @CsvSource({"4401, 4410", "441, 4410", "410, 4410"})
    void digits_haveNoCheapSlips(String typed, String meant) {
        assertThat(EditDistance.slips(typed, meant)).isGreaterThanOrEqualTo(0.9f);
    }

    @ParameterizedTest
    @CsvSource({"philips, fillips", "knight, nite", "syntax, sintaks", "schmidt, shmidt", "quick, kwik"})
    void wordsThatSoundAlike_areSpokenAlike(String one, String other) {
        assertThat(Sounds.spoken(one)).isEqualTo(Sounds.spoken(other));
    }

    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(EditDistance.MAX_LENGTH + 1), 'a', 'f').forEach(text::appendCodePoint);
        return text.toString();
    }
}
