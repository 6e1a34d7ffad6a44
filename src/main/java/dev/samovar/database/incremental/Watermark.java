package dev.samovar.database.incremental;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.time.ZoneOffset;

/** The keys of an incremental source's bookmark. They are part of the state's format. */
public final class Watermark {
    /** The latest cursor value that was delivered, as it is written. */
    public static final String VALUE = "watermark";

    /** The name of the cursor column. */
    public static final String COLUMN = "column";

    /** The position from which delivered rows are remembered. A watermark that was set by hand has none. */
    static final String FLOOR = "floor";

    /** What was read, in SQL. */
    static final String RELATION = "relation";

    /** The names of the columns that the remembered rows had. */
    static final String CONTENT = "content";

    /** Numbered pages with the digests of the delivered rows that have a cursor. */
    static final String PLACED = "rows ";

    /** The same for the rows that have none. */
    static final String UNPLACED = "unplaced ";

    private Watermark() {}

    /** Whether an entry stays when the watermark is set by hand, which says nothing about rows without a cursor. */
    public static boolean outlivesSetting(String key) {
        return key.equals(CONTENT) || key.startsWith(UNPLACED);
    }

    /** Throws a Mistake unless the text is an id or a time. */
    public static void requireValid(String text) {
        if (!Scale.isNumber(text) && Scale.TEXT.parse(text, ZoneOffset.UTC) == Scale.NOWHERE) {
            throw new Mistake(
                    Place.NOWHERE,
                    Words.quote(text) + " is neither an id nor a time.",
                    "Write one such as 1200 or \"2024-05-01 10:00:00\".");
        }
    }
}
