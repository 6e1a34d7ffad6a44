package dev.samovar.expression;

import java.util.regex.Pattern;

/** Text between quotes, in which a doubled quote stands for one. */
public final class Quoted {
    private static final Pattern BARE =
            Pattern.compile("(?i)(?!(null|true|false|not|case|when|distinct|interval)$)[\\p{L}_][\\p{L}\\p{Nd}_]*");

    private Quoted() {}

    /** The position after the quote that closes the one at {@code start}, or -1. */
    static int end(String text, int start) {
        char quote = text.charAt(start);
        int at = text.indexOf(quote, start + 1);
        while (at >= 0 && at + 1 < text.length() && text.charAt(at + 1) == quote) {
            at = text.indexOf(quote, at + 2);
        }
        return at < 0 ? -1 : at + 1;
    }

    static String content(String text, int start, int end) {
        String quote = text.substring(start, start + 1);
        return text.substring(start + 1, end - 1).replace(quote + quote, quote);
    }

    /** The name of a column or parameter as an expression has it: in double quotes only if it must be. */
    public static String name(String name) {
        return BARE.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
    }
}
