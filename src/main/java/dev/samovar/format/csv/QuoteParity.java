package dev.samovar.format.csv;

import dev.samovar.data.Bytes;

/**
 * Tells a word at a time whether text ends between quotes. Counting them is enough where each quote that opens stands
 * at the start of a cell, as in any file that a program wrote.
 */
enum QuoteParity {
    OUTSIDE,
    INSIDE,
    /** Some quote is part of a value, so only the grammar can tell. */
    IRREGULAR;

    /** For the bytes from the start of a record up to {@code to}. */
    static QuoteParity of(byte[] bytes, int to, Dialect dialect) {
        if (dialect.delimiter().length > 1) {
            return IRREGULAR;
        }
        long quotes = Bytes.repeated(dialect.quote());
        long delimiters = Bytes.repeated(dialect.delimiter()[0]);
        long inside = 0;
        long mayOpen = 0x80;
        long strays = 0;
        for (int at = 0; at < to; at += 8) {
            long word = Bytes.word(bytes, at) & Bytes.firstBytes(Math.min(8, to - at));
            long found = Bytes.equalBytes(word, quotes);
            long bounds = found | Bytes.equalBytes(word, delimiters) | Bytes.equalBytes(word, Bytes.repeated('\n'));
            // Multiplying adds each byte to all later ones, so a byte's lowest bit says whether it is inside.
            long counts = ((found >>> 7) + inside) * Bytes.ONES;
            strays |= found & (counts << 7) & ~(bounds << 8 | mayOpen);
            inside = counts >>> 56 & 1;
            mayOpen = bounds >>> 56;
        }
        return strays != 0 ? IRREGULAR : inside == 1 ? INSIDE : OUTSIDE;
    }
}
