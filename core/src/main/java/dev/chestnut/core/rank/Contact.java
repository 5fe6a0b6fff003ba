package dev.chestnut.core.rank;

import com.google.common.base.CharMatcher;
import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.PhoneNumberUtil.MatchType;
import com.google.i18n.phonenumbers.PhoneNumberUtil.PhoneNumberFormat;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import dev.chestnut.core.schema.TextKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A telephone number or an email address. Two of a kind are the same or they are not, whatever their letters share. */
sealed interface Contact {
    enum Agreement {
        SAME,
        /** One lacks its area code. */
        PARTIAL,
        DIFFERENT
    }

    /** The contact that a text is or, for an email address, holds. */
    static @Nullable Contact in(String text) {
        if (text.indexOf('@') > 0) {
            return Email.in(text);
        }
        String number = Phone.LABEL.matcher(text).replaceFirst("");
        // With one point and nothing else between its digits, it is a decimal.
        boolean decimal =
                CharMatcher.inRange('0', '9').removeFrom(number.strip()).equals(".");
        return !decimal && TextKind.of(number) == TextKind.PHONE ? Phone.of(number) : null;
    }

    /** Whether a text that holds this contact says nothing more, but for a label or the name that mail programs add. */
    default boolean isAllOf(String text) {
        String rest = text.strip().toLowerCase(Locale.ROOT).replace(text(), "");
        return this instanceof Phone || rest.isEmpty() || rest.equals("mailto:") || rest.endsWith("<>");
    }

    /** Null if the other is of another kind. */
    @Nullable
    Agreement compare(Contact other);

    Conflict conflictWith(Contact stored);

    String text();

    /** Other ways that it may be stored, which share too few terms with this one to be found by them. */
    List<String> spellings();

    /** @param text in lower case */
    record Email(String text) implements Contact {
        private static final Pattern ADDRESS = Pattern.compile(
                "(?<![\\p{L}\\p{N}._%+'-])[\\p{L}\\p{N}._%+'-]++@[\\p{L}\\p{N}-]++(?:\\.[\\p{L}\\p{N}-]++){1,8}");

        static @Nullable Email in(String text) {
            Matcher address = ADDRESS.matcher(text);
            if (!address.find()) {
                return null;
            }
            Email first = new Email(
                    CharMatcher.is('\'').trimLeadingFrom(address.group().toLowerCase(Locale.ROOT)));
            // A list of addresses is compared word by word.
            return address.find() ? null : first;
        }

        @Override
        public @Nullable Agreement compare(Contact other) {
            if (!(other instanceof Email)) {
                return null;
            }
            return equals(other) ? Agreement.SAME : Agreement.DIFFERENT;
        }

        @Override
        public Conflict conflictWith(Contact stored) {
            return new Conflict(Conflict.Kind.EMAIL, text, stored.text());
        }

        @Override
        public List<String> spellings() {
            return List.of(text);
        }
    }

    /** @param digits all that it has, in ASCII */
    record Phone(String text, String digits) implements Contact {
        /** Any two ways to write one number end in this many of the same digits. */
        private static final int SHARED_DIGITS = 6;

        private static final Pattern LABEL = Pattern.compile("(?i)^\\s*(?:tel|phone|fax|mobile)[.:]{0,2}");
        private static final Pattern NORTH_AMERICAN = Pattern.compile("(?:\\(\\d{3}\\) ?|\\d{3}[-.])\\d{3}[-.]\\d{4}");
        private static final Pattern EXIT_CODE = Pattern.compile("^\\(?(?:00|011(?=\\D*(?:\\d\\D*){10}))");

        static Phone of(String text) {
            StringBuilder digits = new StringBuilder();
            text.chars().filter(Character::isDigit).forEach(digit -> digits.append(Character.digit(digit, 10)));
            return new Phone(text.strip(), digits.toString());
        }

        @Override
        public @Nullable Agreement compare(Contact contact) {
            if (!(contact instanceof Phone other)) {
                return null;
            }
            if (digits.equals(other.digits)) {
                return Agreement.SAME;
            }
            if (EditDistance.commonSuffix(digits, other.digits) < SHARED_DIGITS) {
                return Agreement.DIFFERENT;
            }
            MatchType match = PhoneNumberUtil.getInstance().isNumberMatch(dialled(), other.dialled());
            if (match == MatchType.EXACT_MATCH
                    || match == MatchType.NSN_MATCH
                    || isInternationalFormOf(other)
                    || other.isInternationalFormOf(this)) {
                return isAbroadFor(other) || other.isAbroadFor(this) ? Agreement.PARTIAL : Agreement.SAME;
            }
            return digits.endsWith(other.digits) || other.digits.endsWith(digits)
                    ? Agreement.PARTIAL
                    : Agreement.DIFFERENT;
        }

        @Override
        public Conflict conflictWith(Contact stored) {
            // An order number or a date may have the shape of a telephone number.
            return new Conflict(
                    text.startsWith("+") || text.startsWith("(") ? Conflict.Kind.PHONE : Conflict.Kind.NUMBER,
                    text,
                    stored.text());
        }

        @Override
        public List<String> spellings() {
            List<String> spellings = new ArrayList<>(List.of(digits));
            PhoneNumber number = international();
            if (number != null) {
                PhoneNumberUtil phones = PhoneNumberUtil.getInstance();
                String national = phones.format(number, PhoneNumberFormat.NATIONAL);
                spellings.addAll(List.of(
                        national,
                        of(national).digits,
                        phones.format(number, PhoneNumberFormat.INTERNATIONAL),
                        phones.format(number, PhoneNumberFormat.E164)));
            } else if (digits.length() == 10) {
                spellings.add(String.join("-", digits.substring(0, 3), digits.substring(3, 6), digits.substring(6)));
            }
            return spellings;
        }

        /** A number without a country's code is taken for the other's country's, unless it is written as only one does. */
        private boolean isAbroadFor(Phone national) {
            PhoneNumber number = international();
            return number != null
                    && number.getCountryCode() != 1
                    && NORTH_AMERICAN.matcher(national.text).matches();
        }

        /** Spreadsheets drop the plus, so that {@code 14155550142} is {@code (415) 555-0142}. */
        private boolean isInternationalFormOf(Phone national) {
            PhoneNumber number = international();
            PhoneNumberUtil phones = PhoneNumberUtil.getInstance();
            return number != null
                    && !national.dialled().startsWith("+")
                    && phones.isValidNumber(number)
                    && phones.isNumberMatch(number, national.text) == MatchType.NSN_MATCH;
        }

        /** The number if it starts with its country's code, with or without a plus. */
        private @Nullable PhoneNumber international() {
            String dialled = dialled();
            if (!dialled.startsWith("+") && (digits.length() <= 10 || digits.startsWith("0"))) {
                return null;
            }
            try {
                return PhoneNumberUtil.getInstance().parse(dialled.startsWith("+") ? dialled : "+" + digits, null);
            } catch (NumberParseException noSuchCountry) {
                return null;
            }
        }

        private String dialled() {
            return text.startsWith("(+")
                    ? text.substring(1)
                    : EXIT_CODE.matcher(text).replaceFirst("+");
        }
    }
}
