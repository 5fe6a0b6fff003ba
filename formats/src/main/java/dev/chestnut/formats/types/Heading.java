package dev.chestnut.formats.types;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a heading says of a column of digits, which by themselves could be a phone, an order number or an amount. */
public enum Heading {
    PHONE,
    /** Such as "mobile", which is as good a heading for visits or sales as for phones. */
    PERHAPS_PHONE,
    IDENTIFIER,
    MEASURE,
    SILENT;

    private static final Set<String> PHONES = words("""
            phone telephone tel fax telefax cellphone phonenumber mobilephone msisdn whatsapp landline telefon telefono
            telefone telefoon telefonnummer telefoonnummer rufnummer handynummer mobilnummer celular cellulare tlf""");
    private static final Set<String> PERHAPS_PHONES =
            words("mobile mobil movil mob cell contact handy portable gsm ph");

    /** Words that may follow the one that names a phone. */
    private static final Set<String> AFTER_PHONE = words(
            "number no nr num numero nummer home work office business main primary secondary alt other day evening");

    /** Words that name an identifier as the first of a heading, as in id_cliente, or as the last. */
    private static final Set<String> CODES = words("id code codigo codice cod ref reference sku zip cp");

    /** Words that do so only as the last: number_of_votes and order_total are measures. */
    private static final Set<String> NUMBERED = words("""
            no nr num number numero key identifier order invoice account acct ticket serial tracking po barcode ean upc
            gtin isbn imei iban zipcode postcode postalcode postal plz cep pincode orderid customerid userid productid""");

    private static final Set<String> MEASURES = words("""
            amount amt total sum count qty quantity price cost value balance revenue sales income salary budget gross
            profit population pop size bytes area length distance weight volume views votes time timestamp date at""");

    /** @param name the field's name, in which underscores part the words */
    public static Heading of(String name, String label) {
        List<String> words = Splitter.on(CharMatcher.inRange('a', 'z').negate())
                .omitEmptyStrings()
                .splitToList(name.toLowerCase(Locale.ROOT));
        if (words.isEmpty()) {
            return SILENT;
        }
        String subject = words.reversed().stream()
                .dropWhile(AFTER_PHONE::contains)
                .findFirst()
                .orElse("");
        if (PHONES.contains(subject) || (PERHAPS_PHONES.contains(subject) && PHONES.contains(words.getFirst()))) {
            return PHONE;
        }
        if (PERHAPS_PHONES.contains(subject)) {
            return PERHAPS_PHONE;
        }
        String last = words.getLast();
        if (CODES.contains(last) || NUMBERED.contains(last) || last.endsWith("nummer") || label.endsWith("#")) {
            return IDENTIFIER;
        }
        if (words.stream().anyMatch(MEASURES::contains)) {
            return MEASURE;
        }
        return CODES.contains(words.getFirst()) ? IDENTIFIER : SILENT;
    }

    private static Set<String> words(String text) {
        return Set.copyOf(Splitter.on(CharMatcher.whitespace()).splitToList(text));
    }
}
