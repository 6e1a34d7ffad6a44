package dev.samovar.format;

import java.io.Serializable;

/**
 * The part of a big file that one task reads: the rows that start from one byte up to another.
 *
 * @param firstLine of a text file, the physical line that starts at {@code from}
 */
public record Slice(long from, long to, long firstLine) implements Serializable {}
