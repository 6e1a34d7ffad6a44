package dev.samovar.step.keyed;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnName;
import dev.samovar.data.Conversion;
import dev.samovar.data.Field;
import dev.samovar.data.Keys;
import dev.samovar.data.RowErrors;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Words;
import dev.samovar.step.aggregate.Patch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Spells pairs of columns, one of our rows and one of theirs, so that values which are to match make the same {@link
 * Keys}. Text meets text as it is written. Where either side has a type, both are read as that type.
 *
 * <p>The cells of a workbook or JSON have types of their own. Their column counts as one of the first type other than
 * text among its first rows, and any value that is not of that type still matches as it is written.
 */
public final class Comparison {
    private static final int ROWS_LOOKED_AT = 1000;

    private final Stage stage;
    private final List<Ignore> ignored;
    private final Side ours;
    private final Side theirs;
    private boolean nullsMatch;

    /** The columns of one input. */
    public final class Side {
        private final Schema schema;
        private final int[] positions;
        private final Type[] types;

        private Side(Schema schema, int[] positions) {
            this.schema = schema;
            this.positions = positions;
            this.types = new Type[positions.length];
            Arrays.setAll(types, pair -> field(pair).type());
        }

        Field field(int pair) {
            return schema.field(positions[pair]);
        }

        /** Learns the types of marked cells. It comes before any {@link #spell}, on either side. */
        public Rows inspect(Rows rows) {
            BitSet open = new BitSet();
            for (int pair = 0; pair < types.length; pair++) {
                open.set(pair, types[pair] == Type.CELL && !isDeclared(pair));
            }
            AtomicLong seen = new AtomicLong();
            return open.isEmpty()
                    ? rows
                    : rows.peek(batch -> {
                        int count = (int) Math.min(batch.size(), ROWS_LOOKED_AT - seen.get());
                        for (int pair : open.stream().toArray()) {
                            open.set(
                                    pair,
                                    !learn(pair, batch.column(positions[pair]).asText(), count));
                        }
                        return seen.addAndGet(count) < ROWS_LOOKED_AT && !open.isEmpty();
                    });
        }

        /** An unmarked value shows a text file, in which there is no more to learn. */
        private boolean learn(int pair, TextColumn cells, int count) {
            for (int row = 0; row < count; row++) {
                if (!cells.isNull(row) && cells.typeAt(row) != Type.TEXT) {
                    types[pair] = cells.typeAt(row);
                    return true;
                }
            }
            return false;
        }

        /** A marked cell would change how both sides are spelt. Values that are bad fail later, when they are matched. */
        private @Nullable Keys keysUnlessMarked(Batch batch) {
            for (int pair = 0; pair < positions.length; pair++) {
                if (types[pair] == Type.CELL && !isDeclared(pair)) {
                    TextColumn cells = batch.column(positions[pair]).asText();
                    if (IntStream.range(0, cells.size())
                            .anyMatch(row -> !cells.typeAt(row).isText())) {
                        return null;
                    }
                }
            }
            RowErrors later = RowErrors.of((row, column, reason) -> {}, (row, column, reason) -> {});
            return Keys.of(spell(batch, later, true), batch.size());
        }

        /** A column of cells for each pair. Only with {@code strict} are values that cannot be compared an error. */
        public List<Column> spell(Batch batch, RowErrors errors, boolean strict) {
            List<Column> spelt = new ArrayList<>(positions.length);
            for (int pair = 0; pair < positions.length; pair++) {
                Column column = Ignore.fold(batch.column(positions[pair]), ignored);
                Type type = strict || Conversion.exists(ours.types[pair], theirs.types[pair])
                        ? commonType(pair)
                        : Type.TEXT;
                if (!type.isText() && !(type.isNumber() && column.type().isNumber())) {
                    Conversion conversion =
                            new Conversion(field(pair), type, stage.run().now().getZone());
                    column = strict && isDeclared(pair)
                            ? conversion.apply(column, errors)
                            : convertOrKeep(conversion, column, errors);
                }
                spelt.add(
                        nullsMatch
                                ? withoutNulls(column.asText().as(Type.CELL))
                                : column.asText().as(Type.CELL));
            }
            return spelt;
        }
    }

    /** Throws a Mistake if the types of a pair cannot be compared. */
    public Comparison(
            Schema our, int[] ourColumns, Schema their, int[] theirColumns, List<Ignore> ignored, Stage stage) {
        this.stage = stage;
        this.ignored = ignored;
        this.ours = new Side(our, ourColumns);
        this.theirs = new Side(their, theirColumns);
        for (int pair = 0; pair < size(); pair++) {
            if (!Conversion.exists(ours.types[pair], theirs.types[pair])) {
                throw new Mistake(stage.place(), clash(pair), "Give them one type with  cast  or  columns");
            }
        }
    }

    /** For two readings of the same rows, whose values are compared as {@link Keys} compares them. */
    static Comparison withItself(Schema schema, int[] columns, List<Ignore> ignored, Stage stage) {
        Comparison comparison = new Comparison(schema, columns, schema, columns, ignored, stage);
        for (int pair = 0; pair < columns.length; pair++) {
            comparison.asWritten(pair);
        }
        return comparison;
    }

    /** The keys by which both sides can be shared out so that rows which match stay together. */
    public static Need.MatchKeys keys(List<ColumnName> ourKey, List<ColumnName> theirKey, List<Ignore> ignored) {
        return (ourSide, ours, theirs, stage) -> {
            Comparison keys = new Comparison(
                    ours, ours.positionsOf(ourKey), theirs, theirs.positionsOf(theirKey), ignored, stage);
            return (ourSide ? keys.ours : keys.theirs)::keysUnlessMarked;
        };
    }

    /** Takes both columns of a pair for text. */
    void asWritten(int pair) {
        ours.types[pair] = Type.TEXT;
        theirs.types[pair] = Type.TEXT;
    }

    /** Makes nulls match each other, if that is wanted. */
    public Comparison matchingNulls(boolean wanted) {
        nullsMatch = wanted;
        return this;
    }

    /** Puts a byte that no text has in the place of each null. */
    private static Column withoutNulls(TextColumn cells) {
        int first = 0;
        while (first < cells.size() && !cells.isNull(first)) {
            first++;
        }
        if (first == cells.size()) {
            return cells;
        }
        TextBuilder filled = new TextBuilder(Type.CELL, cells.size());
        for (int row = 0; row < cells.size(); row++) {
            if (cells.isNull(row)) {
                filled.bytes().add(0xFF);
                filled.endValue(Type.TEXT);
            } else {
                filled.add(cells, row);
            }
        }
        return filled.build();
    }

    public Side ours() {
        return ours;
    }

    public Side theirs() {
        return theirs;
    }

    public int size() {
        return ours.positions.length;
    }

    /** Whether a value of theirs matches only if it equals ours, read as their type: then a database can find it. */
    boolean isPlainEquality() {
        return ignored.isEmpty()
                && !nullsMatch
                && IntStream.range(0, size())
                        .allMatch(pair -> !theirs.types[pair].isText()
                                || (theirs.types[pair] == Type.TEXT
                                        && commonType(pair).isText()));
    }

    /** One row's key, for a message. */
    public String describe(Batch batch, int row) {
        StringJoiner key = new StringJoiner(", ");
        for (int pair = 0; pair < size(); pair++) {
            String value = String.valueOf(batch.column(ours.positions[pair]).text(row));
            key.add(Words.printable(theirs.field(pair).name()) + " = " + Words.quote(value));
        }
        return key.toString();
    }

    private boolean isDeclared(int pair) {
        return !ours.field(pair).type().isText() || !theirs.field(pair).type().isText();
    }

    /** The widest of its kind, so that {@code 2.5} is no error beside integers, and only fails to match them. */
    private Type commonType(int pair) {
        Type our = ours.types[pair];
        Type their = theirs.types[pair];
        if (!Conversion.exists(our, their)) {
            throw new Failure(stage.place(), stage.name() + ": " + clash(pair), "Give them one type with  columns");
        }
        if (our.isNumber() || their.isNumber()) {
            return Type.DECIMAL;
        }
        if (our.hasDate() || their.hasDate()) {
            return our == Type.INSTANT || their == Type.INSTANT ? Type.INSTANT : Type.TIMESTAMP;
        }
        return our.isText() ? their : our;
    }

    private String clash(int pair) {
        return Words.quote(ours.field(pair).name()) + " (" + ours.types[pair] + ") cannot be compared with "
                + Words.quote(theirs.field(pair).name()) + " (" + theirs.types[pair] + ").";
    }

    private static Column convertOrKeep(Conversion conversion, Column column, RowErrors errors) {
        Selection strays = new Selection(column.size());
        Column converted =
                conversion.apply(column, RowErrors.of((row, name, reason) -> strays.add(row), errors::abort));
        int[] rows = strays.toArray();
        return Patch.put(converted.asText(), rows, column.take(rows));
    }
}
