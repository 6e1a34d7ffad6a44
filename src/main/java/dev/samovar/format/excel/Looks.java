package dev.samovar.format.excel;

import dev.samovar.data.Bytes;
import dev.samovar.data.IsoDates;
import dev.samovar.data.TextColumn;
import java.util.ArrayList;
import java.util.List;

/** The number formats that cells get where the route gives none, so that Excel shows each value as it was spelt. */
final class Looks {
    static final int GENERAL = 0;
    static final int TEXT = 1;

    private static final int DATE = 2;
    private static final int TIMESTAMP = 3;
    private static final int TIME = 5;

    /** Followed by the formats for 1 to {@link #MOST_PLACES} decimal places. */
    private static final int WHOLE = 7;

    private static final int MOST_PLACES = 20;

    /** With more digits, Excel's general format turns to scientific notation. */
    private static final int GENERAL_DIGITS = 11;

    /** Older versions of Excel show longer text in the text format as ####. */
    private static final int LONGEST_IN_TEXT_FORMAT = 255;

    /** The format code of each look. */
    static final List<String> CODES = codes();

    private Looks() {}

    private static List<String> codes() {
        List<String> codes = new ArrayList<>(List.of("General", "@", "yyyy-mm-dd"));
        codes.addAll(List.of("yyyy-mm-dd hh:mm:ss", "yyyy-mm-dd hh:mm:ss.000", "hh:mm:ss", "hh:mm:ss.000", "0"));
        for (int places = 1; places <= MOST_PLACES; places++) {
            codes.add("0.".concat("0".repeat(places)));
        }
        return List.copyOf(codes);
    }

    /** The position in {@link #CODES} for a settled cell. */
    static int of(TextColumn cells, int row) {
        int start = cells.start(row);
        int length = cells.length(row);
        return switch (cells.typeAt(row)) {
            case TEXT ->
                length > 0 && length <= LONGEST_IN_TEXT_FORMAT && changesIfRetyped(cells.bytes()[start])
                        ? TEXT
                        : GENERAL;
            case INTEGER -> length > GENERAL_DIGITS ? WHOLE : GENERAL;
            case DECIMAL -> {
                int point = Bytes.indexOf(cells.bytes(), start, start + length, '.');
                yield WHOLE + (point < 0 ? 0 : Math.min(MOST_PLACES, start + length - point - 1));
            }
            case DATE -> DATE;
            case TIMESTAMP -> length > IsoDates.TIMESTAMP_LENGTH ? TIMESTAMP + 1 : TIMESTAMP;
            case TIME -> length > Serials.TIME_LENGTH ? TIME + 1 : TIME;
            default -> GENERAL;
        };
    }

    /** Without the text format, editing such a cell would make a number or a formula of it. */
    private static boolean changesIfRetyped(byte first) {
        return (first >= '0' && first <= '9') || first == '=' || first == '+' || first == '-' || first == '@';
    }
}
