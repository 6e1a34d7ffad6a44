package dev.samovar.format.csv;

import java.io.Serializable;

/** Whole records of a file, from one byte up to another, and the physical lines that they take. */
public record Extent(long from, long to, long lines) implements Serializable {}
