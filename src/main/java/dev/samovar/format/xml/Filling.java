package dev.samovar.format.xml;

import dev.samovar.data.ByteBuilder;
import dev.samovar.format.document.RecordRows;
import dev.samovar.format.document.Records;
import dev.samovar.format.xml.Pieces.Piece;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The pass that makes the rows: of a piece on any thread, and of a rest that could not be cut on the reading one. */
final class Filling implements RecordRows.Producer {
    private final XmlFile file;
    private final Queries queries;
    private final int width;
    private final BiConsumer<XmlRecords, Records> fill;
    private final int source;
    private @Nullable Pieces pieces;
    private @Nullable XmlRecords rest;
    private volatile boolean reached;

    Filling(XmlFile file, Queries queries, int width, BiConsumer<XmlRecords, Records> fill) {
        this.file = file;
        this.source = file.sourceNumber();
        this.queries = queries;
        this.width = width;
        this.fill = fill;
    }

    @Override
    public @Nullable Supplier<Records> next() {
        if (pieces == null) {
            pieces = file.pieces(queries, Records.perBatch(width));
        }
        Piece piece = pieces.next();
        if (piece != null && piece.bounded()) {
            return () -> read(queries.recordsOf(file.open(piece)), true);
        }
        if (piece != null) {
            rest = queries.recordsOf(file.open(piece));
        }
        Records records = rest == null ? null : read(rest, false);
        return records == null || records.size() == 0 ? null : () -> records;
    }

    boolean hasReached() {
        return reached;
    }

    private Records read(XmlRecords cursor, boolean all) {
        Records records = new Records(width, source, new ByteBuilder(0));
        while ((all || !records.isFull()) && cursor.next()) {
            records.begin(cursor.line());
            fill.accept(cursor, records);
        }
        if (cursor.hasReached()) {
            reached = true;
        }
        return records;
    }
}
