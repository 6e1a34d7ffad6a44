package dev.samovar.format.json;

import dev.samovar.data.ByteBuilder;
import dev.samovar.format.csv.BlockReader;
import java.util.ArrayList;
import java.util.List;

/** Some records as JSON text, to be parsed on any thread. */
final class Block {
    private final ByteBuilder bytes;
    private final boolean lines;
    private final List<Piece> pieces = new ArrayList<>();

    /**
     * Values with commas between them, followed by a NUL, which no JSON has.
     *
     * @param line where it starts, or 0 if that is not known
     * @param stop how its cutting ended, which tells why a last value may be incomplete
     */
    record Piece(int start, int end, long line, Cutter.Stop stop) {}

    /** Where each line is a record, one that is not valid is a bad row and does not end the run. */
    Block(ByteBuilder bytes, boolean lines) {
        this.bytes = bytes;
        this.lines = lines;
    }

    /** Small enough that a block of very short records with very many columns does not make too many cells. */
    static int bytesFor(int columns) {
        return Math.min(BlockReader.BLOCK_BYTES, (4 << 20) / Math.max(1, columns));
    }

    ByteBuilder bytes() {
        return bytes;
    }

    boolean isLines() {
        return lines;
    }

    List<Piece> pieces() {
        return pieces;
    }

    /** Makes a piece of the bytes that were added from {@code start} on. */
    void endPiece(int start, long line, Cutter.Stop stop) {
        pieces.add(new Piece(start, bytes.size(), line, stop));
        bytes.add(0);
    }
}
