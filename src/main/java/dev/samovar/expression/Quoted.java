package dev.samovar.expression;

/** Text between quotes, in which a doubled quote stands for one. */
final class Quoted {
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
}
