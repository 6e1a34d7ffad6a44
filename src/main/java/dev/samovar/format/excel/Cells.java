package dev.samovar.format.excel;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Conversion;
import dev.samovar.data.Field;
import dev.samovar.data.Inference;
import dev.samovar.data.IsoDates;
import dev.samovar.data.Numerals;
import dev.samovar.data.RowErrors;
import dev.samovar.data.Schema;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.data.Values;
import dev.samovar.format.excel.Book.Heading;
import dev.samovar.problem.Words;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;

/** Decides which kind of cell each value becomes. What a number of Excel's cannot hold exactly becomes text. */
final class Cells {
    /** The most characters of a cell. */
    static final int LONGEST_TEXT = 32_767;

    /** Excel's numbers end near 1E308 and 1E-307. */
    private static final int LONGEST_NUMBER = 300;

    private Cells() {}

    /** The headed columns as text whose {@link TextColumn#typeAt} is the kind of cell; never binary or an instant. */
    static Batch settle(Batch batch, Schema schema, List<Heading> headings, ZoneId zone, RowErrors errors) {
        Batch settled = batch;
        for (int position = 0; position < headings.size(); position++) {
            CellFormat format = headings.get(position).format();
            Field field = schema.field(position);
            Column column = batch.column(position);
            if (field.type() == Type.INSTANT) {
                column = new Conversion(field, Type.TIMESTAMP, zone).apply(column, errors);
            }
            TextColumn cells = format != null && format.isText()
                    ? column.asText().as(Type.TEXT)
                    : Inference.settle(column, field.notation(), true);
            settled = settled.with(position, allFit(cells) ? cells : fitted(cells, field, zone, errors));
        }
        return settled;
    }

    private static boolean allFit(TextColumn cells) {
        for (int row = 0; row < cells.size(); row++) {
            if (!fits(cells, row)) {
                return false;
            }
        }
        return true;
    }

    private static boolean fits(TextColumn cells, int row) {
        int length = cells.length(row);
        return switch (cells.typeAt(row)) {
            case CELL, BOOLEAN -> true;
            case TEXT -> length <= LONGEST_TEXT || cells.string(row).length() <= LONGEST_TEXT;
            case INTEGER, DECIMAL -> length <= Numerals.INFERRED_DIGITS || hasFewDigits(cells.string(row));
            case DOUBLE -> length <= LONGEST_NUMBER && cells.bytes()[cells.start(row) + length - 1] <= '9';
            case TIME -> length <= Serials.TIME_LENGTH + Serials.FRACTION_LENGTH;
            case DATE, TIMESTAMP ->
                length <= IsoDates.TIMESTAMP_LENGTH + Serials.FRACTION_LENGTH
                        && Serials.day(cells.bytes(), cells.start(row)) >= Serials.FIRST_SOUND_DAY;
            case INSTANT, BINARY -> false;
        };
    }

    /** Zeros at the end of a whole number count, so that one ID in a thousand does not become a number. */
    private static boolean hasFewDigits(String number) {
        if (number.length() > LONGEST_NUMBER) {
            return false;
        }
        BigDecimal value = new BigDecimal(number).stripTrailingZeros();
        return value.precision() - Math.min(0, value.scale()) <= Numerals.INFERRED_DIGITS;
    }

    private static TextColumn fitted(TextColumn cells, Field field, ZoneId zone, RowErrors errors) {
        TextBuilder fitted = new TextBuilder(Type.CELL, cells.size());
        for (int row = 0; row < cells.size(); row++) {
            if (fits(cells, row)) {
                fitted.add(cells, row);
                continue;
            }
            String text = cells.string(row);
            if (text.length() > LONGEST_TEXT) {
                errors.fail(row, field.name(), tooLong(text));
                fitted.addNull();
            } else if (cells.typeAt(row) == Type.INSTANT) {
                Object local = Values.convert(text, Type.TIMESTAMP, field.notation(), zone);
                fitted.add(fitted(Column.repeat(Type.TIMESTAMP, local, 1).asText(), field, zone, errors), 0);
            } else {
                fitted.add(text);
            }
        }
        return fitted.build();
    }

    static String tooLong(String text) {
        return Words.quote(text) + " has " + Words.number(text.length()) + " characters, and a cell of Excel holds "
                + Words.number(LONGEST_TEXT) + ". Shorten it, or write another format";
    }
}
