package dev.samovar.format.xml;

import dev.samovar.data.Batch;
import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.format.xml.Pieces.Piece;
import dev.samovar.problem.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A pass that finds the columns. Each piece learns by itself, and hands on the few records that taught it anything. */
final class Learning {
    private final Place place;
    private final Queries queries;
    private final Shape shape;
    private boolean reached;
    private boolean metOnlyRecords = true;

    Learning(XmlFile file, XmlQuery path) {
        place = file.place();
        shape = new Shape(place);
        queries = new Queries(path, Map.of());
        Pieces pieces = file.pieces(queries, Integer.MAX_VALUE);
        Schema none = new Schema(List.of());
        Rows.Producer tasks = () -> {
            Piece piece = pieces.next();
            return piece == null
                    ? null
                    : ledger -> {
                        XmlRecords cursor = queries.recordsOf(file.open(piece));
                        List<Element> lessons = piece.bounded() ? lessonsIn(cursor) : List.of();
                        ledger.later(() -> take(piece, lessons, cursor));
                        return Batch.empty(none);
                    };
        };
        new Rows(none, tasks).drain((batch, ledger) -> batch, batch -> {});
    }

    Queries queries() {
        return queries;
    }

    Shape shape() {
        return shape;
    }

    boolean hasReached() {
        return reached;
    }

    /** Whether the file holds nothing but the records and, once each, the elements that they lie within. */
    boolean metOnlyRecords() {
        return metOnlyRecords;
    }

    private List<Element> lessonsIn(XmlRecords cursor) {
        Shape own = new Shape(place);
        List<Element> lessons = new ArrayList<>();
        while (cursor.next()) {
            if (own.learn(cursor.element())) {
                lessons.add(cursor.element());
            }
        }
        return lessons;
    }

    private void take(Piece piece, List<Element> lessons, XmlRecords cursor) {
        lessons.forEach(shape::learn);
        while (!piece.bounded() && cursor.next()) {
            shape.learn(cursor.element());
        }
        reached |= cursor.hasReached();
        metOnlyRecords &= cursor instanceof RecordWalker walker
                && walker.others() == queries.levelsAbove()
                && (piece.reopened() == 0 || piece.reopened() == queries.levelsAbove());
    }
}
