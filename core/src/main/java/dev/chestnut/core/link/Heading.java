package dev.chestnut.core.link;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a field's or a column's name suggests that it holds. Three rows can't show that {@code size} tells products apart
 * and {@code note} doesn't, but their headings can. A heading only ever makes linking more careful, or settles a choice.
 */
enum Heading {
    NAME(
            "(?<!city_|street_|county_|state_|country_|file_?|user_?)name|title|^(nom|nome|nombre|naam|namn|navn|nazwa|titel|titre"
                    + "|titulo|имя|фио|название|姓名|名字|名称|名稱|氏名|名前|이름|성명)$"),
    GIVEN_NAME("^(first|given|fore|f|christian)_?name|^(first|given|vorname|prenom|prénom|voornaam)$"),
    MIDDLE_NAME("^middle(_?(name|initial))?$"),
    FAMILY_NAME("^(last|family|sur|l)_?name|^(last|nachname|apellidos?|cognome|achternaam)$"),
    PLACE("city|town|street|state|county"),
    BIRTH("birth|born|(^|_)dob(_|$)|geburt|naissance|nacimiento"),
    /** Two rows that differ in such a field are two variants of a thing. */
    VARIANT("(^|_)(size|colou?r|variant|flavou?r|version|edition|gender|sex|suffix|größe|farbe|taille|couleur|talla)$"),
    /** A number that a list gives its own rows. */
    ROW_NUMBER(
            "^(n|row|rowid|index)$|(?<!phone|tel|fax|house|street|zip|post|postal)(^|_)(id|no|nr|num|number|ref|key|uuid|guid)$");

    private final Pattern pattern;

    Heading(String pattern) {
        this.pattern = Pattern.compile(pattern);
    }

    boolean fits(String name) {
        return pattern.matcher(name.strip().toLowerCase(Locale.ROOT).replaceAll("[ .-]+", "_"))
                .find();
    }

    static boolean isPartOfAName(String name) {
        return GIVEN_NAME.fits(name) || MIDDLE_NAME.fits(name) || FAMILY_NAME.fits(name);
    }
}
