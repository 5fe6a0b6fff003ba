package dev.chestnut.bench.tasks;

import dev.chestnut.bench.tasks.Dice.Pair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tasks whose values come in families that differ in one telling part. Half the questions mean a member that is not
 * stored, so that a near twin is the wrong answer, which public tasks seldom show.
 */
final class NearTwins {
    private static final int FAMILY = 4;

    private final Dice dice;
    private final int questions;

    NearTwins(Dice dice, int questions) {
        this.dice = dice;
        this.questions = questions;
    }

    /** Each kind gives a supplier of one family's members: a value, and another way to write it. */
    List<Task> tasks() {
        return List.of(
                task("models", List.of(this::modelNumbers, this::measures, this::editions, this::signs)),
                task("series", List.of(this::numerals, this::sequels, this::periods, this::institutions)),
                task("listings", List.of(this::listings, this::listings, this::paddedTitles)),
                task("doors", List.of(this::directions, this::flats, this::buildings)),
                task("places", List.of(this::places, this::remarks)),
                task("kin", List.of(this::relatives, this::contacts, this::namesakes)),
                task("firms", List.of(this::trades, this::initials, this::legalForms, this::statements)),
                task("brief", List.of(this::receipts, this::carelessStreets)),
                task("acronyms", List.of(this::acronyms)),
                task("acronyms", List.of(this::acronyms, this::acronyms, this::receipts)),
                task("words", List.of(this::lookalikes, this::trades, this::statements)));
    }

    private Task task(String name, List<Supplier<Supplier<Pair>>> kinds) {
        Draft task = new Draft(name, dice);
        for (int i = 0; i < questions; i++) {
            Map<String, Pair> distinct = new LinkedHashMap<>();
            Stream.generate(dice.pick(kinds).get()).limit(FAMILY).forEach(one -> distinct.put(one.full(), one));
            List<Pair> members = new ArrayList<>(distinct.values());
            Pair absent = members.removeLast();
            List<Pair> stored = members.subList(0, Math.min(members.size(), dice.between(1, 3)));
            stored.forEach(member -> task.store(member.full()));
            if (stored.isEmpty() || dice.chance(0.5)) {
                task.askInVain(asTyped(dice.chance(0.6) ? absent.full() : absent.brief()));
            } else {
                Pair meant = dice.pick(stored);
                task.ask(asTyped(meant.brief()), meant.full());
            }
        }
        return task.finish();
    }

    private String asTyped(String text) {
        return dice.chance(0.25) && !text.contains("@") && text.length() > 6 ? dice.slip(text) : text;
    }

    private Supplier<Pair> modelNumbers() {
        String line = dice.name() + " " + dice.word("thing") + " ";
        String series = dice.chance(0.6) ? dice.letters(dice.between(1, 3)) : "";
        String ending =
                dice.chance(0.4) ? " " + dice.word("quality") + " " + dice.between(2, 64) + dice.word("unit") : "";
        int base = dice.between(1, dice.chance(0.5) ? 20 : 9000);
        return () -> {
            int number = base + dice.between(0, 4);
            String suffix = dice.chance(0.3) ? dice.letters(1) : "";
            String dash = series.isEmpty() ? "" : "-";
            return new Pair(
                    line + series + dash + number + suffix + ending, lower(line + series + number + suffix + ending));
        };
    }

    /** Two shops describe one product in their own words, and only its code says that it is the same. */
    private Supplier<Pair> listings() {
        String brand = dice.name();
        String thing = dice.word("thing");
        String series = dice.letters(dice.between(1, 4));
        int base = dice.between(10, dice.chance(0.6) ? 999 : 9999);
        List<String> features = Stream.generate(() -> dice.chance(0.2)
                        ? dice.between(2, 64) + dice.word("unit")
                        : dice.word(dice.pick(List.of("quality", "material", "edition", "thing"))))
                .limit(dice.between(3, 10))
                .toList();
        return () -> {
            String model = (base + dice.between(0, 3))
                    + (dice.chance(0.5) || series.length() < 3 ? dice.letters(dice.between(1, 2)) : "");
            String code = series + dice.pick(List.of("", "-")) + model;
            String finish = dice.chance(0.15) && model.matches("\\d+") ? dice.letters(2) : "";
            String asked = dice.chance(0.6)
                    ? brand + " " + code + some(features) + " " + thing
                    : brand + some(features) + " " + thing;
            return new Pair(
                    brand + some(features) + " " + thing + " - " + series + model + finish,
                    asked.contains(code) && dice.chance(0.6) ? asked : asked + " - " + code);
        };
    }

    /** A feed puts the seller, a stock number and a category around a product's title. */
    private Supplier<Pair> paddedTitles() {
        String title = dice.name() + " " + dice.word("material") + " " + dice.word("thing");
        return () -> {
            String name = title + (dice.chance(0.5) ? " " + dice.word("edition") : "") + " " + dice.between(2, 9);
            String seller = dice.chance(0.7)
                    ? dice.name() + " " + dice.word("trade")
                            + (dice.chance(0.5) ? " " + dice.between(10_000, 99_999) + " - " : " ")
                    : "";
            String category =
                    seller.isEmpty() || dice.chance(0.5) ? " - " + dice.word("scope") + " " + dice.word("trade") : "";
            return new Pair(name, seller + name + category);
        };
    }

    private String some(List<String> words) {
        StringBuilder some = new StringBuilder();
        words.stream()
                .filter(word -> dice.chance(0.55))
                .forEach(word -> some.append(' ').append(word));
        return some.toString();
    }

    /** An address is still the building's when a suite or a floor is added to it. */
    private Supplier<Pair> buildings() {
        String street = " " + dice.name() + " " + dice.pair("street").brief();
        int base = dice.between(1, 3000);
        return () -> {
            String address = upper(base + 2 * dice.between(0, 30) + street);
            String part = dice.pick(List.of(" #", " STE ", ", Suite ", " UNIT ", " RM ", ", Floor "))
                    + dice.between(1, dice.chance(0.5) ? 9 : 900)
                    + (dice.chance(0.2) ? dice.letters(1) : "");
            return new Pair(address, address + (dice.chance(0.7) ? part : ", " + dice.word("place")));
        };
    }

    private Supplier<Pair> places() {
        String designator =
                dice.pick(List.of("City", "Town", "Borough", "Province", "County", "Kingdom", "Republic")) + " of ";
        return () -> {
            String name = dice.chance(0.5)
                    ? dice.name()
                    : dice.word("surname") + dice.pick(List.of("ville", "burg", " Falls", " Valley"));
            return dice.chance(0.8) ? new Pair(name, designator + name) : new Pair(designator + name, name);
        };
    }

    /** A remark that only one text has changes nothing, but two different remarks are there to tell things apart. */
    private Supplier<Pair> remarks() {
        String name = dice.name() + " " + dice.word("institution");
        boolean several = dice.chance(0.5);
        return () -> {
            String where = dice.word("place");
            String other = dice.name() + " " + dice.word("institution");
            return several
                    ? new Pair(name + " (" + where + ")", name + ", " + where)
                    : new Pair(other, other + " (" + where + ")");
        };
    }

    private Supplier<Pair> measures() {
        String good = dice.name() + " " + dice.word("material") + " " + dice.word("thing");
        int amount = 5 * dice.between(1, 100);
        String unit = dice.word("unit");
        boolean byUnit = dice.chance(0.5);
        return () -> {
            int number = byUnit ? amount : amount + 5 * dice.between(0, 5);
            String in = byUnit ? dice.word("unit") : unit;
            return new Pair(
                    good + " " + number + in,
                    dice.chance(0.5) ? good + ", " + number + " " + in : number + " " + in + " " + good);
        };
    }

    private Supplier<Pair> editions() {
        String model = dice.name() + " " + dice.word("thing") + (dice.chance(0.5) ? " " + dice.between(2, 30) : "");
        return () -> {
            String name = dice.chance(0.4) ? model : model + " " + dice.word("edition");
            return new Pair(name, dice.chance(0.5) ? dice.slip(name) : name.replaceFirst(" ", ""));
        };
    }

    private Supplier<Pair> signs() {
        String thing = dice.name() + " " + dice.word("thing") + " ";
        String number = dice.between(1, 9) + (dice.chance(0.5) ? ".25" : "");
        boolean trailing = dice.chance(0.5);
        return () -> {
            if (dice.chance(0.5)) {
                return new Pair(thing + (trailing ? "" : "+") + number, dice.slip(thing) + number);
            }
            return trailing
                    ? new Pair(thing + number + "+", thing + number + " Plus")
                    : new Pair(thing + "-" + number, thing + "minus " + number);
        };
    }

    private Supplier<Pair> numerals() {
        String fund = dice.name() + " " + dice.word("scope") + " " + dice.word("trade") + " ";
        Pair legal = dice.pair("legal");
        return () -> {
            int number = dice.between(2, 12);
            return new Pair(
                    fund + Dice.all("roman").get(number - 2) + " " + legal.brief(),
                    fund + number + (dice.chance(0.5) ? "" : " " + legal.full()));
        };
    }

    private Supplier<Pair> sequels() {
        String title = dice.word("material") + " " + dice.name();
        return () -> {
            String part = dice.chance(0.4) ? "" : " " + (dice.chance(0.5) ? dice.word("roman") : dice.between(13, 20));
            return new Pair(title + part, dice.chance(0.5) ? "The " + title + part : title + part + " (film)");
        };
    }

    private Supplier<Pair> periods() {
        String report = dice.name() + " " + dice.word("site") + " Report";
        int year = dice.between(1990, 2030);
        return () -> {
            String period = (year + dice.between(0, 1)) + " Q" + dice.between(1, 4);
            return new Pair(report + " " + period, period + " " + report);
        };
    }

    private Supplier<Pair> institutions() {
        String place = dice.name();
        String kind = dice.word("institution");
        return () -> {
            String name = dice.chance(0.4) ? kind : dice.word("kindOfInstitution") + " " + kind;
            return new Pair(place + " " + name, dice.chance(0.5) ? name + " of " + place : "The " + place + " " + name);
        };
    }

    private Supplier<Pair> directions() {
        String house = dice.between(1, 2000) + " ";
        String street = dice.chance(0.2) ? dice.between(4, 19) + "th" : dice.name();
        Pair type = dice.pair("street");
        boolean before = dice.chance(0.5);
        return () -> {
            Pair way = dice.pair("compass");
            return before
                    ? new Pair(
                            upper(house + way.brief() + " " + street + " " + type.brief()),
                            house + way.full() + " " + street + " " + type.full())
                    : new Pair(
                            upper(house + street + " " + type.brief() + " " + way.brief()),
                            house + street + " " + type.full() + " " + way.full());
        };
    }

    private Supplier<Pair> flats() {
        String street = dice.between(1, 2000) + " " + dice.name() + " ";
        Pair type = dice.pair("street");
        return () -> {
            String flat = dice.between(1, 4) + (dice.chance(0.5) ? dice.pick(List.of("A", "B", "C")) : "");
            String mark = dice.pick(List.of(", Apartment ", " #", ", Unit ", " Apt. "));
            return new Pair(street + type.brief() + " Apt " + flat, street + type.full() + mark + flat);
        };
    }

    private Supplier<Pair> relatives() {
        Pair given = dice.pair("nickname");
        String family = dice.chance(0.5) ? dice.name() : dice.word("surname") + "-" + dice.name();
        int kind = dice.between(0, 2);
        return () -> {
            String title = kind == 0 ? dice.pick(List.of("Mr ", "Mrs ")) : "";
            String initial = kind == 1 ? " " + dice.letters(1) + "." : "";
            String generation = kind == 2 ? dice.pick(List.of(" Jr.", " Sr.", " III", " IV")) : "";
            String called = dice.chance(0.5) ? given.brief() : given.full();
            return new Pair(
                    title + given.full() + initial + " " + family + generation,
                    kind == 1 ? family + ", " + called + initial : title + called + " " + family + generation);
        };
    }

    /** A middle initial or a title that one text lacks tells nobody apart. */
    private Supplier<Pair> namesakes() {
        String family = dice.name();
        List<Pair> names = Stream.generate(
                        () -> dice.chance(0.4) ? dice.pair("nickname") : new Pair(dice.word("given"), ""))
                .limit(FAMILY)
                .toList();
        String initial = dice.chance(0.5) ? " " + dice.letters(1) + ". " : " ";
        return () -> {
            Pair given = dice.pick(names);
            String called = given.brief().isEmpty() ? given.full() : given.brief();
            String asked = switch (dice.between(0, 2)) {
                case 0 -> family + ", " + called;
                case 1 -> "Dr. " + called + " " + family;
                default -> called + (initial.isBlank() ? " " + dice.letters(1) + " " : " ") + family;
            };
            return new Pair(given.full() + initial + family, asked);
        };
    }

    private Supplier<Pair> contacts() {
        String family = lower(dice.name());
        int area = dice.between(201, 989);
        boolean email = dice.chance(0.5);
        return () -> {
            if (email) {
                String address = lower(dice.word("given")) + "." + family + "@" + dice.word("mailHost");
                return new Pair(address, dice.chance(0.5) ? "mailto:" + address : "<" + upper(address) + ">");
            }
            String line = "01" + dice.between(10, 14);
            return new Pair("(" + area + ") 555-" + line, "+1" + area + "555" + line);
        };
    }

    private Supplier<Pair> trades() {
        List<String> kinds = List.of("surname", "scope", "material", "trade");
        List<String> words = new ArrayList<>(kinds.stream().map(dice::word).toList());
        words.set(0, dice.chance(0.5) ? dice.name() : words.getFirst() + " & " + dice.name());
        int place = dice.between(0, 3);
        Pair legal = dice.pair("legal");
        return () -> {
            words.set(place, dice.word(kinds.get(place)));
            String name = String.join(" ", words);
            List<String> cut = words.stream()
                    .map(word -> word.matches("\\w{8,}") && dice.chance(0.6) && !word.equals(words.getFirst())
                            ? dice.shorten(word)
                            : word)
                    .toList();
            return new Pair(
                    name + " " + legal.brief(),
                    String.join(" ", cut).replace("&", "and") + (dice.chance(0.5) ? "" : " " + legal.full()));
        };
    }

    private Supplier<Pair> initials() {
        String start = dice.letters(2);
        String trade = " " + dice.word("trade");
        Pair legal = dice.pair("legal");
        return () -> {
            String letters = start + dice.letters(1);
            return new Pair(letters + trade + " " + legal.brief(), letters.replaceAll("[A-Z]", "$0.") + trade);
        };
    }

    private Supplier<Pair> acronyms() {
        String place = dice.name();
        return () -> {
            List<String> words = new ArrayList<>(List.of(place, dice.word("scope"), dice.word("institution")));
            if (dice.chance(0.4)) {
                words.add(2, dice.word("trade"));
            }
            String letters = words.stream().map(word -> word.substring(0, 1)).collect(Collectors.joining());
            String last = words.removeLast();
            String joint = dice.pick(List.of(" ", " ", " of ", " and "));
            String name = String.join(" ", words)
                    + joint
                    + last
                    + (dice.chance(0.3) ? " " + dice.pair("legal").full() : "");
            String brief = joint.equals(" and ") && dice.chance(0.6) ? letters.replaceFirst(".$", "&$0") : letters;
            return new Pair(name, brief);
        };
    }

    /** Goods as a till prints them, with every word cut short. */
    private Supplier<Pair> receipts() {
        String start = dice.word("quality") + " " + dice.word("material") + " ";
        boolean storedBriefly = dice.chance(0.5);
        return () -> {
            String name = start + dice.word("thing");
            String brief = upper(Stream.of(name.split(" "))
                    .map(word -> dice.chance(0.6)
                            ? word.charAt(0) + word.substring(1).replaceAll("[aeiou]", "")
                            : word.length() > 6 ? dice.shorten(word) : word)
                    .collect(Collectors.joining(" ")));
            return storedBriefly ? new Pair(brief, name) : new Pair(name, brief);
        };
    }

    /** A slip in each word. */
    private Supplier<Pair> carelessStreets() {
        String name = dice.chance(0.5) ? dice.word("surname") : dice.name();
        return () -> {
            Pair type = dice.pair("street");
            return new Pair(upper(name + " " + type.brief()), dice.slip(name) + " " + dice.slip(type.full()));
        };
    }

    private Supplier<Pair> legalForms() {
        Pair legal = dice.pair("legalAbroad");
        String trade = dice.chance(0.5) ? " " + dice.word("trade") : "";
        boolean spelledOut = dice.chance(0.5);
        return () -> {
            String name = dice.name() + trade;
            String other = dice.chance(0.3) ? "" : " " + (spelledOut ? legal.brief() : legal.full());
            return new Pair(name + " " + (spelledOut ? legal.full() : legal.brief()), name + other);
        };
    }

    /** A shop, as a bank's statement names it. */
    private Supplier<Pair> statements() {
        String start = dice.word("quality") + " " + (dice.chance(0.5) ? dice.name() : dice.word("material"));
        return () -> {
            String shop = start + " " + dice.word("trade");
            String branch = dice.pick(List.of(
                    " #" + dice.between(1, 9999),
                    " 0" + dice.between(100, 999),
                    " " + dice.between(10_000, 999_999),
                    ""));
            return new Pair(
                    shop,
                    upper((dice.chance(0.6) || branch.isEmpty() ? dice.word("processor") + " " : "") + shop + branch));
        };
    }

    private Supplier<Pair> lookalikes() {
        Pair pair = dice.pair(dice.chance(0.8) ? "lookalike" : "negated");
        List<String> words = new ArrayList<>(List.of(dice.name(), dice.word("trade")));
        int place = dice.between(0, 2);
        return () -> {
            List<String> name = new ArrayList<>(words);
            name.add(place, dice.chance(0.5) ? pair.full() : pair.brief());
            String stored = String.join(" ", name);
            Collections.rotate(name, dice.between(0, 1));
            return new Pair(
                    stored, String.join(" ", name) + " " + dice.pair("legal").brief());
        };
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    private static String upper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }
}
