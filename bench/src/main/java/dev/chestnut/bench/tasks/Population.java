package dev.chestnut.bench.tasks;

import com.google.common.collect.ImmutableList;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Made-up things of one sort, and the ways that a second record of one differs from the first. Things come in families,
 * such as a household or a chain's branches, since those are what a linker mistakes for each other.
 */
enum Population {
    PEOPLE("first_name", "surname", "born", "city", "email") {
        @Override
        List<List<String>> family(Dice dice) {
            String surname = surname(dice);
            String city = town(dice);
            return members(dice, 0.15, 3, member -> {
                String given = given(dice);
                return List.of(given, surname, day(dice, 1940, 65), city, email(dice, given, surname));
            });
        }

        @Override
        void spoil(Dice dice, List<String> row) {
            change(dice, row, 0, 0.15, dice.slip(row.get(0)));
            change(dice, row, 1, 0.15, dice.chance(0.8) ? dice.slip(row.get(1)) : surname(dice));
            change(dice, row, 2, 0.15, mistypedDay(dice, row.get(2)));
            change(dice, row, 3, 0.2, dice.chance(0.5) ? dice.slip(row.get(3)) : town(dice));
            change(dice, row, 4, 0.3, dice.chance(0.3) ? dice.slip(row.get(4)) : email(dice, row.get(0), row.get(1)));
            swapNames(dice, row);
            blank(dice, row, 0.08);
        }
    },

    HOUSEHOLDS("first_name", "surname", "street", "city", "postcode", "phone") {
        @Override
        List<List<String>> family(Dice dice) {
            String surname = surname(dice);
            String street = street(dice);
            String city = town(dice);
            String phone = phone(dice);
            return members(
                    dice,
                    0.4,
                    3,
                    member -> List.of(
                            given(dice),
                            surname,
                            street,
                            city,
                            postcode(city),
                            dice.chance(0.5) ? phone : phone(dice)));
        }

        @Override
        void spoil(Dice dice, List<String> row) {
            change(
                    dice,
                    row,
                    0,
                    0.2,
                    dice.chance(0.7) ? dice.slip(row.get(0)) : row.get(0).substring(0, 1));
            change(dice, row, 1, 0.15, dice.slip(row.get(1)));
            change(dice, row, 2, 0.5, abbreviated(row.get(2)));
            change(dice, row, 5, 0.2, phone(dice));
            change(dice, row, 5, 0.4, row.get(5).replaceAll("\\D", ""));
            swapNames(dice, row);
            blank(dice, row, 0.05);
        }
    },

    /** Half the fields say nothing about who it is. */
    CUSTOMERS("name", "email", "joined", "balance", "note") {
        @Override
        List<List<String>> family(Dice dice) {
            String surname = surname(dice);
            return members(dice, 0.1, 2, member -> {
                String given = given(dice);
                return List.of(
                        given + " " + surname,
                        email(dice, given, surname),
                        day(dice, 2025, 5),
                        price(dice),
                        note(dice));
            });
        }

        @Override
        void spoil(Dice dice, List<String> row) {
            change(dice, row, 0, 0.3, dice.slip(row.get(0)));
            change(dice, row, 0, 0.1, row.get(0).replaceFirst("(.*) (.*)", "$2, $1"));
            change(dice, row, 1, 0.2, dice.chance(0.5) ? "" : dice.slip(row.get(1)));
            row.set(2, day(dice, 2025, 5));
            row.set(3, price(dice));
            row.set(4, note(dice));
        }
    },

    BRANCHES("name", "address", "city", "phone") {
        @Override
        List<List<String>> family(Dice dice) {
            String name = firm(dice);
            String city = town(dice);
            String address = street(dice);
            boolean outlets = dice.chance(0.4);
            // Some families are one firm at several addresses, and some are several firms at one.
            return dice.chance(0.5)
                    ? members(
                            dice,
                            0.3,
                            8,
                            member -> List.of(name, street(dice), dice.chance(0.5) ? city : town(dice), phone(dice)))
                    : members(
                            dice,
                            0.2,
                            4,
                            member -> List.of(
                                    outlets ? name + " - " + dice.word("site") : firm(dice),
                                    address,
                                    city,
                                    phone(dice)));
        }

        @Override
        void spoil(Dice dice, List<String> row) {
            row.set(0, retypedFirm(dice, row.get(0)));
            change(dice, row, 1, 0.5, abbreviated(row.get(1)));
            change(dice, row, 1, 0.15, row.get(1) + ", Suite " + dice.between(1, 40));
            change(dice, row, 2, 0.1, town(dice));
            change(dice, row, 3, 0.3, dice.chance(0.6) ? "" : phone(dice));
        }
    },

    FIRMS("name", "city") {
        @Override
        List<List<String>> family(Dice dice) {
            String founder = dice.name();
            String city = town(dice);
            return members(
                    dice,
                    0.3,
                    3,
                    member -> List.of(
                            founder + " " + dice.word("trade") + " "
                                    + dice.pair("legal").full(),
                            dice.chance(0.4) ? city : town(dice)));
        }

        @Override
        void spoil(Dice dice, List<String> row) {
            row.set(0, retypedFirm(dice, row.get(0)));
            change(dice, row, 1, 0.15, dice.chance(0.6) ? "" : dice.chance(0.5) ? dice.slip(row.get(1)) : town(dice));
        }
    },

    PRODUCTS("title", "brand", "price") {
        @Override
        List<List<String>> family(Dice dice) {
            String brand = surname(dice);
            String thing = dice.word("material") + " " + dice.word("thing");
            String series = dice.letters(2) + "-" + dice.between(1, 9);
            return members(
                    dice,
                    0.6,
                    5,
                    member -> List.of(
                            String.join(" ", brand, dice.word("quality"), thing, series + dice.between(100, 999)),
                            brand,
                            price(dice)));
        }

        @Override
        void spoil(Dice dice, List<String> row) {
            List<String> words = new ArrayList<>(List.of(row.get(0).split(" ")));
            change(dice, words, words.size() - 1, 0.5, words.getLast().replace("-", ""));
            change(dice, words, dice.between(1, words.size() - 1), 0.5, "");
            Collections.rotate(words, dice.between(0, 1));
            row.set(0, (String.join(" ", words) + (dice.chance(0.5) ? " " + note(dice) : "")).strip());
            change(dice, row, 1, 0.4, "");
            change(dice, row, 2, 0.8, dice.chance(0.3) ? "" : times(row.get(2), dice.between(80, 120) / 100.0));
        }
    },

    /** A family is a film with its sequels and remakes, or one director's films. */
    FILMS("title", "year", "director", "studio", "genre") {
        @Override
        List<List<String>> family(Dice dice) {
            String title = title(dice);
            String director = given(dice) + " " + surname(dice);
            String studio = common(dice, 40, 5) + " Pictures";
            String genre = common(dice, 15, 6);
            int year = dice.between(1970, 2010);
            int sort = dice.between(0, 5);
            return members(dice, 0.4, 4, member -> {
                boolean remake = member > 0 && sort == 0;
                String sequel = dice.chance(0.5) ? title + " " + (member + 1) : title + ": " + title(dice);
                return List.of(
                        member == 0 || remake ? title : sort == 1 ? sequel : title(dice),
                        String.valueOf(year + (remake ? 9 : dice.between(1, 3)) * member),
                        dice.chance(0.3) ? "" : remake ? given(dice) + " " + surname(dice) : director,
                        dice.chance(0.6) ? studio : common(dice, 40, 5) + " Pictures",
                        dice.chance(0.6) ? genre : common(dice, 15, 6));
            });
        }

        @Override
        void spoil(Dice dice, List<String> row) {
            change(dice, row, 0, 0.3, dice.slip(row.get(0)));
            change(dice, row, 0, 0.15, "The " + row.get(0));
            change(dice, row, 1, 0.1, String.valueOf(Integer.parseInt(row.get(1)) + 1));
            change(dice, row, 2, 0.3, row.get(2).replaceFirst("(.)\\S* ", "$1. "));
            change(dice, row, 3, 0.3, dice.chance(0.5) ? "" : row.get(3).replace(" Pictures", ""));
            change(dice, row, 4, 0.2, "");
        }
    },

    /** The name repeats the town, and several states have a town of that name. */
    PLACES("name", "town", "state") {
        @Override
        List<List<String>> family(Dice dice) {
            String town = dice.name();
            String state = common(dice, 60, 7);
            return members(
                    dice,
                    0.3,
                    4,
                    member -> List.of(
                            town + (dice.chance(0.2) ? "" : " " + dice.word("kindOfInstitution")) + " "
                                    + dice.word("institution"),
                            town,
                            dice.chance(0.4) ? state : common(dice, 60, 7)));
        }

        @Override
        void spoil(Dice dice, List<String> row) {
            change(dice, row, 0, 0.3, dice.slip(row.get(0)));
            change(dice, row, 0, 0.2, row.get(0).substring(0, row.get(0).lastIndexOf(' ') + 5));
            change(dice, row, 1, 0.2, dice.chance(0.5) ? "" : dice.slip(row.get(1)));
            change(dice, row, 2, 0.1, "");
        }
    },

    /** An organisation as each of many documents names it, with one of its offices and a few of its topics. */
    MENTIONS("name", "office", "topics") {
        @Override
        List<List<String>> family(Dice dice) {
            String founder = dice.name();
            return members(
                    dice,
                    0.1,
                    2,
                    member -> List.of(
                            String.join(
                                    " ",
                                    dice.word("scope"),
                                    founder,
                                    dice.word("trade"),
                                    dice.pair("legal").full()),
                            common(dice, 40, 3),
                            note(dice) + " " + note(dice)));
        }

        @Override
        void spoil(Dice dice, List<String> row) {
            List<String> words = new ArrayList<>(List.of(row.get(0).split(" ")));
            change(dice, words, 0, 0.3, dice.chance(0.6) ? "" : dice.shorten(words.get(0)));
            change(dice, words, 2, 0.3, dice.chance(0.5) ? "" : dice.shorten(words.get(2)));
            change(dice, words, 3, 0.6, dice.chance(0.8) ? "" : row.get(1));
            row.set(0, String.join(" ", words).strip());
            change(dice, row, 0, 0.3, dice.slip(row.get(0)));
            change(dice, row, 1, 0.6, dice.chance(0.5) ? "" : common(dice, 40, 3));
            row.set(2, dice.chance(0.5) ? dice.pick(List.of(row.get(2).split(" "))) + " " + note(dice) : note(dice));
        }
    },

    /** One field alone. */
    NAMES("name") {
        @Override
        List<List<String>> family(Dice dice) {
            return FIRMS.family(dice).stream().map(firm -> firm.subList(0, 1)).toList();
        }

        @Override
        void spoil(Dice dice, List<String> row) {
            row.set(0, retypedFirm(dice, row.get(0)));
        }
    },

    /** Paid a few days late, less a fee. A family is one payee's monthly bills. */
    BILLS("payee", "date", "amount") {
        @Override
        List<List<String>> family(Dice dice) {
            String payee = firm(dice);
            String amount = price(dice);
            LocalDate first = LocalDate.parse(day(dice, 2030, 1));
            boolean steady = dice.chance(0.5);
            return members(
                    dice,
                    0.5,
                    6,
                    member -> List.of(payee, first.plusMonths(member).toString(), steady ? amount : price(dice)));
        }

        @Override
        void spoil(Dice dice, List<String> row) {
            String payee = retypedFirm(dice, row.get(0)).toUpperCase(Locale.ROOT);
            row.set(0, payee.substring(0, Math.min(payee.length(), 18)));
            row.set(1, LocalDate.parse(row.get(1)).plusDays(dice.between(0, 5)).toString());
            change(dice, row, 2, 0.7, times(row.get(2), 0.97));
        }
    };

    final ImmutableList<String> headings;

    Population(String... headings) {
        this.headings = ImmutableList.copyOf(headings);
    }

    /** One thing, or several that are related and distinct. */
    abstract List<List<String>> family(Dice dice);

    /** Turns a copy of a row into another record of the same thing. */
    abstract void spoil(Dice dice, List<String> row);

    private static List<List<String>> members(Dice dice, double ofSeveral, int most, IntFunction<List<String>> member) {
        return IntStream.range(0, dice.chance(ofSeveral) ? dice.between(2, most) : 1)
                .mapToObj(member)
                .toList();
    }

    private static void change(Dice dice, List<String> row, int field, double chance, String text) {
        if (dice.chance(chance)) {
            row.set(field, text);
        }
    }

    private static void blank(Dice dice, List<String> row, double chance) {
        row.replaceAll(cell -> dice.chance(chance) ? "" : cell);
    }

    private static void swapNames(Dice dice, List<String> row) {
        if (dice.chance(0.03)) {
            Collections.swap(row, 0, 1);
        }
    }

    /** One of so many made-up names, of which the first are far the commonest, as real names are. */
    private static String common(Dice dice, int names, int kind) {
        double rank = Math.pow(names / 10.0, dice.between(0, 1_000_000) / 1e6) * 10 - 10;
        return new Dice(((long) (rank + kind * 1e6)) * 0x9E3779B97F4A7C15L).name();
    }

    private static String given(Dice dice) {
        return dice.chance(0.5) ? dice.word("given") : common(dice, 3000, 1);
    }

    private static String surname(Dice dice) {
        return common(dice, 30_000, 2);
    }

    private static String town(Dice dice) {
        return common(dice, 1000, 3);
    }

    private static String postcode(String town) {
        return String.valueOf(10_000 + Math.floorMod(town.hashCode(), 90_000));
    }

    private static String street(Dice dice) {
        return dice.between(1, 400) + " " + common(dice, 3000, 4) + " "
                + dice.pair("street").full();
    }

    private static String abbreviated(String street) {
        String brief = street;
        for (String spellings : Dice.all("street")) {
            brief = brief.replace(
                    Dice.split(spellings).full(), Dice.split(spellings).brief());
        }
        return brief;
    }

    private static String firm(Dice dice) {
        return dice.name() + " " + dice.word("trade") + " " + dice.pair("legal").full();
    }

    private static String retypedFirm(Dice dice, String name) {
        List<String> words = new ArrayList<>(List.of(name.split(" ")));
        change(dice, words, 2, 0.5, "");
        change(dice, words, 1, 0.2, dice.chance(0.7) ? dice.shorten(words.get(1)) : "");
        change(dice, words, 0, 0.25, dice.slip(words.get(0)));
        return String.join(" ", words).strip();
    }

    private static String phone(Dice dice) {
        return "(%s) %s-%s".formatted(dice.between(201, 240), dice.between(200, 999), dice.between(1000, 9999));
    }

    private static String email(Dice dice, String given, String surname) {
        String mailbox = switch (dice.between(0, 2)) {
            case 0 -> given + "." + surname;
            case 1 -> given.charAt(0) + surname;
            default -> given;
        };
        return (mailbox + dice.between(1, 999) + "@" + dice.word("mailHost")).toLowerCase(Locale.ROOT);
    }

    private static String day(Dice dice, int firstYear, int years) {
        return LocalDate.of(firstYear, 1, 1)
                .plusDays(dice.between(0, 365 * years))
                .toString();
    }

    private static String mistypedDay(Dice dice, String day) {
        LocalDate date = LocalDate.parse(day);
        return (switch (dice.between(0, 2)) {
                    case 0 -> date.plusYears(dice.chance(0.5) ? 1 : -10);
                    case 1 -> date.plusMonths(dice.chance(0.5) ? 1 : -1);
                    default -> date.plusDays(dice.between(-3, 3));
                })
                .toString();
    }

    private static String price(Dice dice) {
        return times("1", Math.pow(10, dice.between(70, 350) / 100.0) + dice.between(0, 99) / 100.0);
    }

    private static String times(String amount, double factor) {
        return BigDecimal.valueOf(Math.round(Double.parseDouble(amount) * factor * 100), 2)
                .toPlainString();
    }

    private static String title(Dice dice) {
        return (dice.chance(0.6) ? dice.word("quality") : dice.name()) + " "
                + dice.word(dice.chance(0.5) ? "stray" : "thing");
    }

    private static String note(Dice dice) {
        return String.join(
                " ",
                IntStream.range(0, dice.between(1, 6))
                        .mapToObj(i -> dice.word(dice.chance(0.5) ? "stray" : "thing"))
                        .toList());
    }
}
