package dev.chestnut.bench.tasks;

import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.Locale;

/** Draws each band's mean score against the share of it that is right, as SVG. */
public final class CalibrationPlot {
    /** Both axes run from 0 to 100, at three pixels each. */
    private static final String FRAME = """
            <svg xmlns="http://www.w3.org/2000/svg" width="390" height="380" viewBox="-66 -20 390 380" \
            font-family="sans-serif" font-size="12" fill="#333" role="img">
            <title>Scores against the share that is right</title>
            <rect x="-66" y="-20" width="390" height="380" fill="#fff"/>
            <path d="M0 300V279L279 0H300V21L21 300Z" fill="#eee"/>
            <path d="M0 0V300H300" fill="none" stroke="#333"/>
            <path d="M0 300L300 0" stroke="#999" stroke-dasharray="4"/>
            <text x="150" y="342" text-anchor="middle">score of the best value</text>
            <text x="-150" y="-48" text-anchor="middle" transform="rotate(-90)">share that is right</text>
            <text x="296" y="290" text-anchor="end" fill="#666">shaded: within 7 points</text>
            """;

    private CalibrationPlot() {}

    public static String of(List<Trust.Band> bands) {
        StringBuilder svg = new StringBuilder(FRAME);
        for (int percent = 0; percent <= 100; percent += 25) {
            svg.append(format(
                    "<text x=\"%d\" y=\"318\" text-anchor=\"middle\">%.2f</text>", 3 * percent, percent / 100.0));
            svg.append(format("<text x=\"-6\" y=\"%d\" text-anchor=\"end\">%d%%</text>", 304 - 3 * percent, percent));
        }
        for (Trust.Band band : bands) {
            svg.append(format(
                    "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"5\" fill=\"#8a4b1f\"/>",
                    3 * band.score(), 300 - 3 * band.right()));
        }
        return svg.append("</svg>\n").toString();
    }

    @FormatMethod
    private static String format(String element, Object... numbers) {
        return String.format(Locale.ROOT, element, numbers) + "\n";
    }
}
