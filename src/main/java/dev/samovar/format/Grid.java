package dev.samovar.format;

import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of cells as they lie in a text file, a sheet or a web page, before {@link Layout} finds the table in them. */
public interface Grid {
    /** How many rows {@link #head} gives, if there are so many. */
    int HEAD_ROWS = 100;

    /**
     * One of the first rows; an empty cell is null.
     *
     * @param number its physical line or row, from 1
     * @param cells as many as the row has; a sheet pads its rows to one length
     * @param filled how many of them held something, before merged cells were filled
     */
    record Line(long number, List<@Nullable String> cells, int filled) {
        public Line(long number, List<@Nullable String> cells) {
            this(number, cells, countFilled(cells));
        }

        private static int countFilled(List<@Nullable String> cells) {
            int filled = 0;
            for (String cell : cells) {
                filled += cell == null || cell.isBlank() ? 0 : 1;
            }
            return filled;
        }
    }

    /** The first rows that are not wholly empty, after the first {@code skip} physical lines. It is called once. */
    List<Line> head(long skip);

    /**
     * The rows from the one at {@code firstLine} on, empty ones too. Each batch has the schema's columns, which are the
     * first cells of each row, followed by the columns of {@link Faults}; a row with a value beyond them is a fault.
     */
    Rows rows(Schema schema, long firstLine);
}
