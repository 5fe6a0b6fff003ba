package dev.chestnut.core.rank;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Verdict;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LookalikesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Corvid Tablet 11 Wifi 64GB    | Corvid Tablet 12 Wifi 64GB    | another number (12, not 11)
            Osprey Income Trust XXIII     | Osprey Income Trust XXIV      | another number (xxiv, not xxiii)
            Pine Board 20 x 30 cm         | Pine Board 30 x 20 cm         | another number
            Rent for April 2031           | Rent for 2031-05              | another number (05, not april)
            Winter Orchard 2              | Winter Orchard                | a number that only the query has (2)
            Folic Acid 400 mcg            | Folic Acid 400 mg             | another unit (mg, not mcg)
            Trim Pot 470 kohm             | Trim Pot 470 ohm              | another unit (ohm, not kohm)
            Offset -4.25                  | Offset +4.25                  | a sign that only the query has (minus)
            Donor Card O-                 | Donor Card O+                 | another sign (plus, not minus)
            Quasar X7                     | Quasar X7+                    | a sign that only the value has (plus)
            9 Tanner Row SE               | 9 Tanner Row SW               | another direction (sw, not se)
            Ferry Oban to Mull            | Ferry Mull to Oban            | another direction
            Mill Lane 14a                 | Mill Lane 14                  | a letter that only the query has (a)
            Dana K. Wexler                | Dana R. Wexler                | another letter (r, not k)
            TRV Freight Ltd               | TRW Freight Ltd               | another letter (trw, not trv)
            Colm Devlin Jr                | Colm Devlin Sr                | another generation (sr, not jr)
            Frau Kim Albrecht             | Herr Kim Albrecht             | another title (herr, not frau)
            Bleached Flour                | Unbleached Flour              | another sense (unbleached, not bleached)
            Lowell Brothers Paving        | Lowell Brothers Fencing       | another word (fencing, not paving)
            Slovakia Rail Freight         | Slovenia Rail Freight         | another word (slovenia, not slovakia)
            Tennant, Daniel               | Danielle Tennant              | another word (danielle, not daniel)
            Ahornallee 3                  | Ahorngasse 3                  | another word (ahorngasse, not ahornallee)
            Boulangerie du Pont           | Boulangerie du Port           | another word (port, not pont)
            上海宏达物流有限公司            | 上海宏泰物流有限公司            | another word (泰, not 达)
            Fizzwell Cola Vanilla         | Fizzwell Cola                 | a word that only the query has (vanilla)
            Zorvan Société Anonyme        | Keldis Société Anonyme        | another word (keldis, not zorvan)
            Citalopram 10 mg tablet       | Escitalopram 10 mg tablet     | another word (escitalopram, not citalopram)
            Hypernatremia Panel           | Hyponatremia Panel            | another sense
            Zinc 15 mg with Iron 30 mg    | Zinc 30 mg with Iron 15 mg    | another number
            Lawn Feed 10-20-10            | 10-10-20 Lawn Feed            | another number
            Box 20 x 30 x 20              | Box 20 x 20 x 30              | another number
            Bay R-20-05                   | Bay R-200-5                   | another number
            Lid for Orbit Deep Pan 28 cm  | Orbit Deep Pan 28 cm          | a variant that only the query has (for)
            Osprey Income Trust IV-B      | Osprey Income Trust IV        | a letter that only the query has (b)
            Water Bottle                  | Bottle Water                  | another order
            Trần Thị Hạnh                 | Trần Thị Hành                 | another letter (à, not ạ)
            한빛전기                       | 한빛전자                       | another word
            +49 303 555 0164              | (303) 555-0164                | a dialling code that only the query has
            Sonata in E♭ Major            | Sonata in E Major             | a sign that only the query has (flat)
            Lead Red RCA to Blue BNC      | Lead Red BNC to Blue RCA      | another direction
            Request LTD0071234            | Request REQ0071234            | another word (req, not ltd)
            Gel Capsules Size 00          | Gel Capsules Size 0           | another number (0, not 00)
            Rewritable CD+G               | Rewritable CD-G               | a sign that only the query has (plus)
            i.novak@example.org           | i_novak@example.org           | another email address
            +44 20 7946 0321              | +44 20 7946 0312              | another telephone number
            +1 303 555 0164               | +44 303 555 0164              | another telephone number
            555-0164                      | (303) 555-0164                | a dialling code that only the value has
            INV-2031-0058                 | INV-2031-0085                 | another number (0085, not 0058)
            """)
    void conflict_isNamed_andNeverMatched(String query, String value, String conflict) {
        Stored stored = Stored.of(value);

        assertThat(Stored.MATCHER.explain(stored.query(query), Stored.value(value)))
                .contains("conflict: " + conflict);
        assertThat(stored.verdict(query)).isNotEqualTo(Verdict.MATCHED);
        assertThat(Stored.of(query).verdict(value)).isNotEqualTo(Verdict.MATCHED);
        assertThat(stored.rank(query).getFirst().fit()).isLessThan(Scores.LIKELY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Osprey Income Trust 23         | Osprey Income Trust XXIII
            Twenty-First Street Garage     | 21ST ST GARAGE
            Rent for April 2031            | Rent for 2031-04
            Rue des Quatre Vents           | Rue des 4 Vents
            Basmati Rice 0,5 kg            | Basmati Rice 500g
            Lawn Feed 10-20-10             | 10-20-10 Lawn Feed
            20 x 30 x 20 cm                | Oak Storage Box 20 x 30 x 20 cm
            Quasar X7 Plus                 | Quasar X7+
            Harbour Colour Centre          | Harbor Color Center
            Bäckerei Kröger                | Baeckerei Kroeger
            Sara Lindqvist                 | Sarah Lindqvist
            Regional Sales Manger          | Regional Sales Manager
            Dana Wexler                    | Dana K. Wexler
            Zorvan S.A.                    | Zorvan Société Anonyme
            ООО Вектор Плюс                | Общество с ограниченной ответственностью Вектор Плюс
            Tolvik s.r.o.                  | Tolvik společnost s ručením omezeným
            City of Tarnwick               | Tarnwick
            TST* JUNIPER TAVERN 00912      | Juniper Tavern
            GB82WEST12345698765432         | GB82 WEST 1234 5698 7654 32
            020 7946 0321                  | +44 20 7946 0321
            0044 20 7946 0321              | +44 (0)20 7946 0321
            tel:+13035550164               | (303) 555-0164
            13035550164                    | (303) 555-0164
            Ivo Novak <i.novak@example.org> | I.Novak@example.org
            """)
    void oneThingWrittenTwoWays_isMatched(String query, String value) {
        assertThat(Stored.of(value, "Brass Elbow").verdict(query)).isEqualTo(Verdict.MATCHED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            larch street     | 12 LARCH ST                  | true
            moonbeam         | THE MOONBAEM CAFE #12        | true
            moonbeem cafe    | CAFÉ MOONBEAM                | true
            north point      | NORTHPOINT BOOKS             | true
            northpoint       | NORTH POINT BOOKS            | true
            indust supply    | Acme Industrial Supply       | true
            fernway mills ltd | Fernway Mills (Leeds)       | true
            rnli             | Royal National Lifeboat Institution | true
            +44 20 7946 0321 | 020 7946 0321                | true
            moonbeam         | MOON DELI                    | false
            beer garden      | BEAR GARDEN                  | false
            bakery           | BAKER STREET BISTRO          | false
            bar              | Bay Area Rentals             | false
            3rd street       | 245 MARKET ST #3             | false
            deli             | GOURMET DELIGHT              | false
            stick pan        | Non-Stick Pan                | false
            pho              | TRATTORIA PINOCCHIO          | false
            lotus spa        | Lotus Bar                    | false
            fund ii          | Fund III                     | false
            a.lee@example.com | a.lee@example.com.au        | false
            """)
    void hasEveryWord_allowsTyposAndShortForms_butNoOtherWords(String query, String value, boolean has) {
        assertThat(Stored.MATCHER.hasEveryWord(Stored.of().query(query), value)).isEqualTo(has);
    }
}
