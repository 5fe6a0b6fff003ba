package dev.chestnut.cli;

import java.util.regex.Pattern;

/** Splits a printed command as a shell would, as far as our examples need. */
final class Words {
    private static final Pattern WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|\\S+");

    private Words() {}

    /** The arguments that follow the program's name, up to any redirection or pipe. */
    static String[] after(String program, String line) {
        return WORD.matcher(line.substring(line.indexOf(program) + program.length()))
                .results()
                .map(word -> word.group())
                .takeWhile(word -> !word.matches("[<>|#&]"))
                .map(word -> word.matches("['\"].*") ? word.substring(1, word.length() - 1) : word)
                .toArray(String[]::new);
    }
}
