package dev.samovar.format.excel;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.spec.Doc;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How Excel is to show the numbers or dates of a column. */
@Doc("a format such as yyyy-MM-dd or #,##0.00")
public final class CellFormat {
    private static final int LONGEST = 255;
    private static final Pattern PIECE = Pattern.compile(
            "(?i:General|AM/PM|A/P|E[+-])|\"[^\"]*\"|'[^']*'|\\[[^]]*]|[\\\\_*].|(?<=\\.)S+|(\\p{Alpha})\\1*|.");

    private final String code;

    private CellFormat(String code) {
        this.code = code;
    }

    /** Takes Excel's own codes, and the patterns of {@code java.time} that the other targets take. */
    public static CellFormat of(String text, Place place) {
        if (text.isBlank() || text.length() > LONGEST || text.chars().anyMatch(Character::isISOControl)) {
            throw new Mistake(place, "a format is one line of 1 to " + LONGEST + " characters.", "");
        }
        return new CellFormat(
                PIECE.matcher(text).replaceAll(piece -> Matcher.quoteReplacement(translate(piece, text, place))));
    }

    private static String translate(MatchResult match, String text, Place place) {
        String piece = match.group();
        char first = piece.charAt(0);
        if (first == '\'' && piece.length() > 1) {
            return '"' + piece.substring(1, piece.length() - 1).replace("\"", "\"\\\"\"") + '"';
        }
        if (first == 'S' && text.startsWith(".", match.start() - 1)) {
            return "0".repeat(Math.min(3, piece.length()));
        }
        if (match.group(1) == null && !piece.equals("\"") && !piece.equals("[")) {
            return first < 0x80 ? piece : '"' + piece + '"';
        }
        return switch (Character.toLowerCase(first)) {
            case 'y', 'u' -> "y".repeat(piece.length());
            case 'm', 'd', 'h', 's' ->
                String.valueOf(Character.toLowerCase(first)).repeat(piece.length());
            case 'e' -> piece.length() < 4 ? "ddd" : "dddd";
            case 'a' -> piece.length() == 1 ? "AM/PM" : piece;
            default ->
                throw new Mistake(
                        place,
                        "Excel does not understand " + Words.quote(piece) + " in the format " + Words.quote(text) + ".",
                        "Put text that is to be shown as it is between quotes.");
        };
    }

    /** As a workbook stores it. */
    String code() {
        return code;
    }

    /** Whether it is {@code @}, which makes every value a text cell. */
    boolean isText() {
        return code.equals("@");
    }
}
