package dev.chestnut.bench.tasks;

import dev.chestnut.bench.tasks.Dice.Pair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tasks made by rule, of kinds that public ones lack: codes, initials, parts of a value, other scripts, several
 * equally good answers, and no answer at all. They are for training only, and take no text from the public tasks.
 */
public final class GeneratedTasks {
    public static final String FAMILY = "generated";

    /** The name of the tasks that can't be answered without a model. */
    public static final String BY_MEANING = "synonyms";

    private static final String LATIN = "abcdefghijklmnoprstuvwyz";
    private static final String CYRILLIC = "абкдефгхийклмнопрстуввыз";

    private final Dice dice;
    private final int questions;

    private GeneratedTasks(long seed, int questions) {
        this.dice = new Dice(seed);
        this.questions = questions;
    }

    /** Tasks of about so many questions each. */
    public static List<Task> generate(long seed, int questions) {
        GeneratedTasks tasks = new GeneratedTasks(seed, questions);
        List<Task> plain = List.of(
                tasks.streets(),
                tasks.companies(),
                tasks.people(),
                tasks.parts(),
                tasks.goods(),
                tasks.sites(),
                tasks.ideographs(),
                tasks.synonyms(),
                tasks.synonyms(),
                tasks.synonyms(),
                tasks.columns(),
                tasks.columns());
        return Stream.concat(plain.stream(), new NearTwins(tasks.dice, questions).tasks().stream())
                .toList();
    }

    private Task streets() {
        Draft task = new Draft("streets", dice);
        for (int i = 0; i < 2 * questions; i++) {
            String name = dice.chance(0.1) ? dice.word("material") : dice.name();
            String number = dice.chance(0.4) ? dice.between(1, 999) + " " : "";
            for (int siblings = dice.between(1, 3); siblings > 0; siblings--) {
                Pair type = dice.pair("street");
                Pair prefix = dice.chance(0.25) ? dice.pair("streetPrefix") : new Pair("", "");
                String house = number.isEmpty() || dice.chance(0.5) ? number : dice.between(1, 999) + " ";
                String full = house + (prefix.full() + " " + name + " " + type.full()).strip();
                String brief = house + (prefix.brief() + " " + name + " " + type.brief()).strip();
                boolean storedBriefly = i % 4 < 3;
                String stored = storedBriefly ? brief.toUpperCase(Locale.ROOT) : full;
                if (task.store(stored) && dice.chance(0.25)) {
                    task.ask(maybeSlip(storedBriefly ? full : brief, 0.4), stored);
                }
            }
        }
        return task.finish();
    }

    private Task companies() {
        Draft task = new Draft("companies", dice);
        String name = dice.name();
        for (int i = 0; i < 4 * questions; i++) {
            name = dice.chance(0.3) ? name : dice.name();
            List<String> words = new ArrayList<>(List.of(name, dice.word("trade")));
            if (dice.chance(0.4)) {
                words.add(dice.between(0, 1), dice.word("scope"));
            }
            Pair legal = dice.pair("legal");
            boolean briefly = dice.chance(0.3);
            String core = String.join(" ", words);
            String cut = words.stream()
                    .map(word -> word.length() > 7 && !word.equals(words.getFirst()) ? dice.shorten(word) : word)
                    .collect(Collectors.joining(" "));
            if (!task.having(words).isEmpty()) {
                continue;
            }
            String stored = (briefly ? cut : core) + " " + legal.brief();
            if (task.store(stored) && dice.chance(0.25)) {
                String asked = switch (dice.between(0, 5)) {
                    case 0 -> core;
                    case 1 -> (briefly ? core : cut) + " " + legal.full();
                    case 2 -> words.size() > 2 ? initials(words) : core.replace(" ", "");
                    case 3 -> legal.brief() + " " + core;
                    default -> core + " " + legal.full();
                };
                task.ask(asked.length() > 5 ? maybeSlip(asked, 0.35) : asked, stored);
            }
        }
        return task.finish();
    }

    private Task people() {
        Draft task = new Draft("people", dice);
        for (int i = 0; i < 2 * questions; i++) {
            String family = dice.name();
            Map<String, Pair> relatives = new LinkedHashMap<>();
            for (int count = dice.between(1, 3); count > 0; count--) {
                Pair given = dice.chance(0.15) ? dice.pair("nickname") : new Pair(dice.word("given"), "");
                String stored = given.full() + (dice.chance(0.15) ? " " + dice.letters(1) + ". " : " ") + family;
                if (!relatives.containsValue(given) && task.store(stored)) {
                    relatives.put(stored, given);
                }
            }
            relatives.forEach((stored, given) -> {
                char initial = stored.charAt(0);
                List<String> namesakes = relatives.keySet().stream()
                        .filter(other -> other.charAt(0) == initial)
                        .toList();
                if (dice.chance(namesakes.size() > 1 ? 0.5 : 0.08)) {
                    task.ask(dice.chance(0.6) ? initial + ". " + family : family + " " + initial, namesakes);
                } else if (dice.chance(0.2)) {
                    task.ask(askFor(given, family), stored);
                }
            });
            if (dice.chance(0.05)) {
                task.ask(family, task.having(List.of(family)));
            }
        }
        return task.finish();
    }

    private String askFor(Pair given, String family) {
        if (!given.brief().isEmpty()) {
            return given.brief() + " " + family;
        }
        String plain = given.full() + " " + family;
        return switch (dice.between(0, 4)) {
            case 0 -> maybeSlip(family + ", " + given.full(), 0.3);
            case 1 -> cyrillic(plain);
            case 2 -> dice.slip(plain).replace('o', 'ö').replace('e', 'é');
            case 3 -> dice.pick(List.of("Dr. ", "Mr ", "Mrs. ", "Prof. ")) + plain;
            default -> dice.slip(plain);
        };
    }

    private Task parts() {
        Draft task = new Draft("parts", dice);
        for (int i = 0; i < questions; i++) {
            String thing = dice.chance(0.15)
                    ? ""
                    : (dice.chance(0.4) ? dice.word("material") + " " : "") + dice.word("thing") + " ";
            String series = dice.letters(dice.between(1, 3));
            int base = 10 * dice.between(10, dice.chance(0.7) ? 999 : 99_999);
            int siblings = dice.between(1, 4);
            for (int last = 0; last < siblings; last++) {
                task.store(thing + series + "-" + (base + 2 * last));
            }
            boolean stored = dice.chance(0.7);
            int number = base + (stored ? 2 * dice.between(0, siblings - 1) : 1 + 2 * dice.between(0, 4));
            String code = series + dice.pick(List.of("", "", " ", "-", "/")) + number;
            String asked = switch (dice.between(0, 4)) {
                case 0, 1 -> code.toLowerCase(Locale.ROOT);
                case 2 -> (code + " " + thing).strip();
                default -> maybeSlip(thing, 0.3) + code;
            };
            task.ask(asked, stored ? List.of(thing + series + "-" + number) : List.of());
        }
        return task.finish();
    }

    /** A few words of a longer value, as typed into a search box. Every value that has them all is right. */
    private Task goods() {
        Draft task = new Draft("goods", dice);
        List<String> brands = new ArrayList<>();
        while (brands.size() < 40) {
            brands.add(dice.name());
        }
        for (int i = 0; i < 3 * questions; i++) {
            String size = dice.chance(0.3)
                    ? " " + dice.between(2, 60) + " " + dice.pick(List.of("mm", "cm", "kg", "pack"))
                    : "";
            task.store((dice.chance(0.5) ? dice.pick(brands) + " " : "")
                    + (dice.chance(0.6) ? dice.word("quality") + " " : "")
                    + dice.word("material") + " " + dice.word("thing") + size);
        }
        List<String> values = task.values();
        for (int i = 0; i < questions; i++) {
            List<String> words = new ArrayList<>(Arrays.asList(dice.pick(values).split(" ")));
            words.removeIf(word -> !Character.isUpperCase(word.charAt(0)));
            for (int keep = dice.between(1, 4); words.size() > keep; ) {
                words.remove(dice.between(0, words.size() - 1));
            }
            List<String> answers = task.having(words);
            String last = words.getLast();
            if (dice.chance(0.15) && last.length() > 5) {
                words.set(words.size() - 1, last.substring(0, dice.between(4, last.length() - 2)));
            } else if (dice.chance(0.2)) {
                Collections.reverse(words);
            }
            task.ask(maybeSlip(String.join(" ", words), 0.25).toLowerCase(Locale.ROOT), answers);
        }
        return task.finish();
    }

    /** Numbered places. Asked for without a number, they are all right. */
    private Task sites() {
        Draft task = new Draft("sites", dice);
        for (int i = 0; i < questions; i++) {
            List<String> words = dice.chance(0.7)
                    ? List.of(dice.name(), dice.word("site"))
                    : List.of(dice.word("material"), dice.word("thing"));
            if (!task.having(words).isEmpty()) {
                continue;
            }
            String name = String.join(" ", words);
            boolean lettered = dice.chance(0.2);
            int first = lettered || dice.chance(0.7) ? 1 : dice.between(10, 5000);
            int count = !lettered && dice.chance(0.05) ? 45 : dice.between(2, 4);
            List<String> numbered = new ArrayList<>();
            for (int n = first; n <= first + count; n++) {
                numbered.add(name + " " + (lettered ? Character.toString('A' + n - 1) : Integer.toString(n)));
            }
            String absent = numbered.removeLast();
            numbered.forEach(task::store);
            String one = dice.pick(numbered);
            switch (dice.between(0, 4)) {
                case 0 -> task.askInVain(maybeSlip(absent, 0.2));
                case 1 -> task.ask(dice.chance(0.5) ? dice.slip(one) : one.replaceFirst(" (\\w+)$", " No. $1"), one);
                default -> task.ask(maybeSlip(name, 0.25), numbered);
            }
        }
        return task.finish();
    }

    /** The values of several columns at once: names, and short codes and kinds that are not what a name means. */
    private Task columns() {
        Draft task = new Draft("columns", dice);
        for (int i = 0; i < questions; i++) {
            String kind = switch (dice.between(0, 4)) {
                case 0, 1 -> dice.pair("street").brief();
                case 2 -> dice.word("place");
                default -> dice.word(dice.pick(List.of("trade", "site", "thing", "scope")));
            };
            task.store(kind);
            String name = dice.name();
            List<String> words = List.of(name, dice.word("quality"), dice.word("thing"));
            switch (dice.between(0, 5)) {
                case 0 -> task.askInVain(name + " " + kind);
                case 2 -> {
                    // Two names may start alike, as Fernway and Fernwood do.
                    task.store(name + dice.name().toLowerCase(Locale.ROOT) + " " + kind);
                    task.askInVain(name + dice.name().toLowerCase(Locale.ROOT) + " " + kind);
                }
                case 1 -> {
                    task.store(initials(words));
                    task.askInVain(String.join(" ", words));
                }
                default -> {
                    task.store(name + " " + kind);
                    task.ask(dice.slip(name) + " " + kind, name + " " + kind);
                }
            }
        }
        return task.finish();
    }

    private Task ideographs() {
        Draft task = new Draft("ideographs", dice);
        for (int i = 0; i < 2 * questions; i++) {
            String place = dice.word("hanPlace");
            String name = dice.word("hanName") + dice.word("hanName");
            String trade = dice.word("hanTrade");
            String ending = dice.word("hanEnding");
            boolean fresh = task.values().stream().noneMatch(value -> value.contains(name));
            String stored = place + name + trade + ending;
            if (fresh && task.store(stored) && dice.chance(0.4)) {
                task.ask(
                        dice.pick(List.of(
                                place + name + trade,
                                name + trade,
                                place + name,
                                name + trade + ending,
                                name + trade + "(" + place + ")" + ending,
                                place + "市" + name + trade + "公司")),
                        stored);
            }
        }
        return task.finish();
    }

    private Task synonyms() {
        Draft task = new Draft(BY_MEANING, dice);
        for (String entry : Dice.all("alike")) {
            Pair pair = Dice.split(entry);
            boolean turned = dice.chance(0.5);
            String stored = turned ? pair.brief() : pair.full();
            task.store(stored);
            String asked = turned ? pair.full() : pair.brief();
            task.ask(asked, stored);
            if (dice.chance(0.3)) {
                task.store(dice.byEar(asked) + " " + dice.word("thing"));
            }
        }
        return task.finish();
    }

    private String maybeSlip(String text, double probability) {
        return dice.chance(probability) ? dice.slip(text) : text;
    }

    private static String initials(List<String> words) {
        return words.stream().map(word -> word.substring(0, 1)).collect(Collectors.joining());
    }

    private static String cyrillic(String text) {
        StringBuilder result = new StringBuilder();
        text.toLowerCase(Locale.ROOT).chars().forEach(letter -> {
            int at = LATIN.indexOf(letter);
            result.append(at < 0 ? (char) letter : CYRILLIC.charAt(at));
        });
        return result.toString();
    }
}
