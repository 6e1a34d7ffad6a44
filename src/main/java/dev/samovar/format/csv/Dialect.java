package dev.samovar.format.csv;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.nio.charset.StandardCharsets;

/**
 * How a file marks its cells.
 *
 * @param delimiter one or more characters, as UTF-8
 * @param quote an ASCII character, or {@link #NO_QUOTE}
 */
record Dialect(byte[] delimiter, byte quote) {
    /** A byte that UTF-8 never has. */
    static final byte NO_QUOTE = (byte) 0xFF;

    /** The options as a route spells them; {@code tab} and {@code \t} are a tab, and {@code none} is no quote. */
    static Dialect of(String delimiter, String quote) {
        String mark = delimiter.equalsIgnoreCase("tab") ? "\t" : delimiter.replace("\\t", "\t");
        boolean quoted = !quote.isEmpty() && !quote.equalsIgnoreCase("none");
        if (quoted && (quote.length() > 1 || quote.charAt(0) <= ' ' || quote.charAt(0) > '~')) {
            throw new Mistake(Place.NOWHERE, "quote must be one ASCII character, or none.", "");
        }
        if (mark.isEmpty() || mark.contains("\n") || mark.contains("\r") || (quoted && mark.contains(quote))) {
            throw new Mistake(
                    Place.NOWHERE,
                    Words.quote(delimiter) + " cannot be the delimiter.",
                    "It must not be empty, or hold a line break or the quote.");
        }
        return new Dialect(mark.getBytes(StandardCharsets.UTF_8), quoted ? (byte) quote.charAt(0) : NO_QUOTE);
    }

    boolean isDelimiterAt(byte[] bytes, int at, int end) {
        for (int i = 0; i < delimiter.length; i++) {
            if (at + i >= end || bytes[at + i] != delimiter[i]) {
                return false;
            }
        }
        return true;
    }

    /** Whether a space around a quoted cell is padding, as in {@code a, "b"}. */
    boolean isPadding(byte character) {
        return character == ' ' && delimiter[0] != ' ' && delimiter[delimiter.length - 1] != ' ';
    }

    static boolean isLineBreak(byte character) {
        return character == '\n' || character == '\r';
    }
}
