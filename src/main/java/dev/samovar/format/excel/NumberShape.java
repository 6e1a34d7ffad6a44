package dev.samovar.format.excel;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a cell's format says that its number is.
 *
 * @param digits for a format like {@code 00000}, which keeps the zeros in front of a code; else 0
 */
record NumberShape(Meaning meaning, int digits) {
    static final NumberShape PLAIN = new NumberShape(Meaning.NUMBER, 0);

    private static final int LONGEST_CODE = 1024;

    /** What is shown as it stands, colours and locales, and words whose letters mean no part of a date. */
    private static final Pattern DECORATION =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|standard|am/pm|(?<=s)[.,]0+");

    enum Meaning {
        NUMBER,
        DATE,
        TIMESTAMP,
        TIME,
        /** Hours that go on past 24. */
        DURATION
    }

    /** Takes the code if the workbook spells it out; built-in formats are known by their number alone. */
    static NumberShape of(int id, @Nullable String code) {
        if (code == null) {
            return new NumberShape(builtIn(id), 0);
        }
        if (code.length() > LONGEST_CODE) {
            return PLAIN;
        }
        if (code.length() > 1 && code.equals("0".repeat(code.length()))) {
            return new NumberShape(Meaning.NUMBER, code.length());
        }
        String letters = DECORATION.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("");
        return new NumberShape(meaningOf(letters.split(";", -1)[0]), 0);
    }

    /** 27 to 36 and 50 to 58 are East Asian, 71 to 81 Thai. Some are a date in Japan and a time in China. */
    private static Meaning builtIn(int id) {
        return switch (id) {
            case 14, 15, 16, 17, 27, 28, 29, 30, 31, 34, 35, 36, 71, 72, 73, 74, 81 -> Meaning.DATE;
            case 50, 51, 52, 53, 54, 55, 56, 57, 58 -> Meaning.DATE;
            case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> Meaning.TIME;
            case 22, 77 -> Meaning.TIMESTAMP;
            case 46, 79 -> Meaning.DURATION;
            default -> Meaning.NUMBER;
        };
    }

    private static Meaning meaningOf(String letters) {
        if (letters.contains("0") || letters.contains("#") || letters.contains("?")) {
            return Meaning.NUMBER;
        }
        if (letters.contains("[")) {
            return Meaning.DURATION;
        }
        boolean day = letters.contains("y") || letters.contains("d") || letters.contains("aaa");
        if (letters.contains("h") || letters.contains("s")) {
            return day ? Meaning.TIMESTAMP : Meaning.TIME;
        }
        return day || letters.contains("m") ? Meaning.DATE : Meaning.NUMBER;
    }
}
