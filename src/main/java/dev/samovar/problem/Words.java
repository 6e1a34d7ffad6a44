package dev.samovar.problem;

import java.time.Duration;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** The recurring pieces of messages. */
public final class Words {
    private static final int LONGEST_QUOTE = 80;
    private static final int LONGEST_LIST = 30;

    private Words() {}

    /** A user's value in quotes: shortened, and with no character that could move a terminal's cursor. */
    public static String quote(String value) {
        boolean cut = value.length() > LONGEST_QUOTE && value.codePointCount(0, value.length()) > LONGEST_QUOTE;
        String shown = cut ? value.substring(0, value.offsetByCodePoints(0, LONGEST_QUOTE)) + "…" : value;
        return '"' + printable(shown) + '"';
    }

    /** The text with its control characters spelt out. */
    public static String printable(String text) {
        int plain = 0;
        while (plain < text.length() && !Character.isISOControl(text.charAt(plain))) {
            plain++;
        }
        if (plain == text.length()) {
            return text;
        }
        StringBuilder shown = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> shown.append(Character.isISOControl(c) ? String.format(Locale.ROOT, "\\u%04x", (int) c) : c);
            }
        }
        return shown.toString();
    }

    /** Names with commas between them; a long list is shortened. */
    public static String list(Collection<String> names) {
        String shown = names.stream().limit(LONGEST_LIST).map(Words::printable).collect(Collectors.joining(", "));
        return names.size() <= LONGEST_LIST ? shown : shown + " and " + (names.size() - LONGEST_LIST) + " more";
    }

    /** A count with its noun, as in "1 row" and "1,200 rows". */
    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** A number with commas between its thousands. */
    public static String number(long number) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** Suggests the known name that is nearest to a misspelt one, or nothing if none is near. */
    public static String didYouMean(String written, Collection<String> known) {
        String wanted = written.toLowerCase(Locale.ROOT);
        int nearest = Math.max(1, (wanted.length() + 1) / 3);
        DamerauLevenshteinDistance distances = new DamerauLevenshteinDistance(nearest++);
        String suggestion = "";
        for (String name : known) {
            int distance = distances.apply(wanted, name.toLowerCase(Locale.ROOT));
            if (distance >= 0 && distance < nearest && distance < wanted.length()) {
                nearest = distance;
                suggestion = "Did you mean " + quote(name) + "?";
            }
        }
        return suggestion;
    }

    /** A length of time as a route would write it, such as "90s" or "2h". */
    public static String duration(Duration length) {
        long millis = length.toMillis();
        if (millis == 0 || millis % 1000 != 0) {
            return millis + "ms";
        }
        return millis % 3_600_000 == 0
                ? length.toHours() + "h"
                : millis % 60_000 == 0 ? length.toMinutes() + "m" : length.toSeconds() + "s";
    }
}
