package dev.chestnut.bench.peers;

import java.util.ArrayList;
import java.util.List;

/** Chestnut's figure for one work, beside others. It is a line of the Markdown table for each of them. */
record Comparison(String work, Figure chestnut, List<Beside> others) {
    static final String HEADINGS = """
            | work | Chestnut | beside | its figure | ratio | target | met |
            |---|---|---|---|---|---|---|""";

    record Beside(String name, Figure figure, Target target) {}

    Comparison(String work, Figure chestnut) {
        this(work, chestnut, List.of());
    }

    Comparison beside(String name, Figure figure, Target target) {
        List<Beside> more = new ArrayList<>(others);
        more.add(new Beside(name, figure, target));
        return new Comparison(work, chestnut, List.copyOf(more));
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (Beside other : others) {
            double ratio = chestnut.value() / other.figure().value();
            List<String> cells = List.of(
                    lines.isEmpty() ? work : "",
                    lines.isEmpty() ? chestnut.text() : "",
                    other.name(),
                    other.figure().text(),
                    Figure.number(ratio),
                    other.target().text(),
                    other.target().verdict(ratio));
            lines.add("| " + String.join(" | ", cells) + " |");
        }
        return lines;
    }
}
