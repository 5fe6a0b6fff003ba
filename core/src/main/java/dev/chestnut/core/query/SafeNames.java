package dev.chestnut.core.query;

import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Hands out the names of one GraphQL namespace, each once. */
public final class SafeNames {
    private static final Pattern SAFE = Pattern.compile("(?!__)[_A-Za-z][_0-9A-Za-z]*");
    private static final Pattern ACCENTS = Pattern.compile("\\p{M}+");
    private static final Pattern UNSAFE = Pattern.compile("[^_0-9A-Za-z]+");
    private static final Pattern LEADING_UNDERSCORES = Pattern.compile("^__+");

    private final Set<String> taken;

    public SafeNames(Collection<String> reserved) {
        taken = new HashSet<>(reserved);
    }

    /** The wanted name if it is safe and free; otherwise it is cleaned, and numbered from 2 if that is taken. */
    public String claim(String wanted) {
        String base = clean(wanted);
        String name = base;
        for (int number = 2; !taken.add(name); number++) {
            name = base + (base.equals("_") ? "" : "_") + number;
        }
        return name;
    }

    /** The name that each of these distinct names gets. One that is safe is never displaced by one that is not. */
    public Map<String, String> claimAll(List<String> wanted) {
        Map<String, String> names = new HashMap<>();
        for (String name : wanted) {
            if (SAFE.matcher(name).matches() && taken.add(name)) {
                names.put(name, name);
            }
        }
        wanted.forEach(name -> names.computeIfAbsent(name, this::claim));
        return names;
    }

    private static String clean(String name) {
        String plain = ACCENTS.matcher(Normalizer.normalize(name, Normalizer.Form.NFKD))
                .replaceAll("");
        String ascii = LEADING_UNDERSCORES
                .matcher(UNSAFE.matcher(plain).replaceAll("_"))
                .replaceFirst("_");
        return SAFE.matcher(ascii).matches() ? ascii : "_" + ascii;
    }
}
