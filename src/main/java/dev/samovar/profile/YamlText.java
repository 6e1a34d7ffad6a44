package dev.samovar.profile;

import java.util.Locale;
import java.util.regex.Pattern;

/** Writes a user's text into a route so that it is read back as that text, and as nothing else. */
final class YamlText {
    private static final Pattern PLAIN = Pattern.compile("(?!(?i:null)$)[\\p{L}\\p{N}_][\\p{L}\\p{N}_./-]*");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\uFEFF\\uFFFE\\uFFFF]");

    private YamlText() {}

    static String of(String text) {
        return verbatim(text.replace("${", "$${"));
    }

    /** For an expression, in which no variable is filled in. */
    static String verbatim(String text) {
        if (PLAIN.matcher(text).matches()) {
            return text;
        }
        if (!UNPRINTABLE.matcher(text).find()) {
            return "'" + text.replace("'", "''") + "'";
        }
        return '"' + escapeUnprintable(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
    }

    /** A comment that cannot end early. */
    static String comment(String text) {
        return "# " + escapeUnprintable(text);
    }

    private static String escapeUnprintable(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(found -> String.format(
                        Locale.ROOT, "\\\\u%04x", (int) found.group().charAt(0)));
    }
}
