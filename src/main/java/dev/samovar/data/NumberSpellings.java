package dev.samovar.data;

import dev.samovar.data.Notation.DecimalMark;
import dev.samovar.problem.Words;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as people type them: with decimal commas, thousands marks, signs, exponents or full-width digits. */
public final class NumberSpellings {
    private static final int MOST_DIGITS = 1000;
    private static final String EXPONENT = "([eE][-+]?\\d{1,3})?";
    private static final Pattern WITH_POINT = spelling("\\.", "[, ']");
    private static final Pattern WITH_COMMA = spelling(",", "[. ']");
    private static final ByShape<@Nullable DecimalMark> EVIDENCE = new ByShape<>(NumberSpellings::markIn);
    private static final ByShape<@Nullable DecimalMark> AFTER_ZERO = new ByShape<>(NumberSpellings::markIn);

    private NumberSpellings() {}

    private static Pattern spelling(String decimal, String thousands) {
        String grouped = "[1-9]\\d{0,2}(" + thousands + ")\\d{3}(\\2\\d{3})*";
        String whole = "(" + grouped + "|\\d+)(" + decimal + "\\d*)?";
        return Pattern.compile("[-+]?(?:" + whole + "|" + decimal + "\\d+)" + EXPONENT);
    }

    /** The decimal mark that this text proves: unknown if it reads both ways, and null if it is no number. */
    public static @Nullable DecimalMark evidence(String text) {
        if (!text.isEmpty() && Character.isLetter(text.charAt(0))) {
            return null;
        }
        String tidy = tidy(text);
        // The patterns tell one digit from another only at the start, where a 0 rules out thousands marks.
        int first = tidy.startsWith("-") || tidy.startsWith("+") ? 1 : 0;
        return (tidy.startsWith("0", first) ? AFTER_ZERO : EVIDENCE).get(tidy);
    }

    private static @Nullable DecimalMark markIn(String tidy) {
        boolean point = WITH_POINT.matcher(tidy).matches();
        boolean comma = WITH_COMMA.matcher(tidy).matches();
        if (point == comma) {
            return point ? DecimalMark.UNKNOWN : null;
        }
        return point ? DecimalMark.POINT : DecimalMark.COMMA;
    }

    /** Reads text that a step needs as a number, or throws {@link BadValue}. */
    public static BigDecimal read(String text, Notation notation) {
        DecimalMark proven = evidence(text);
        if (proven == null) {
            throw BadValue.notA(Type.DECIMAL, text);
        }
        String tidy = tidy(text);
        boolean hasComma = tidy.indexOf(',') >= 0;
        DecimalMark mark = proven;
        if (proven == DecimalMark.UNKNOWN) {
            boolean plain = !hasComma && (tidy.indexOf('.') < 0 || notation.pointIsDecimal());
            mark = plain ? DecimalMark.POINT : notation.decimalMark();
        } else if (proven == DecimalMark.COMMA && contradictsComma(notation.decimalMark())) {
            throw new BadValue(Words.quote(text) + " has a decimal comma, but this column has decimal points. If the"
                    + " comma is right, give the source  decimal: \",\"");
        }
        return switch (mark) {
            case POINT -> valueOf(tidy, '.');
            case COMMA -> valueOf(tidy, ',');
            case UNKNOWN, MIXED ->
                throw BadValue.ambiguous(Words.quote(text) + " could have a decimal mark or a thousands mark, and no"
                        + " other value settles it. Give the source  decimal: \",\"  or  decimal: \".\"");
        };
    }

    private static BigDecimal valueOf(String tidy, char decimalMark) {
        char[] plain = new char[tidy.length()];
        int length = 0;
        for (int at = 0; at < plain.length; at++) {
            char character = tidy.charAt(at);
            if (character == decimalMark) {
                plain[length++] = '.';
            } else if (character >= '0' || character == '-' || character == '+') {
                plain[length++] = character;
            }
        }
        return new BigDecimal(plain, 0, length);
    }

    private static boolean contradictsComma(DecimalMark mark) {
        return mark == DecimalMark.POINT || mark == DecimalMark.MIXED;
    }

    /** Without the spaces around it, and with full-width and other variant characters made plain. */
    static String normalized(String text) {
        int bits = 0;
        for (int at = 0; at < text.length(); at++) {
            bits |= text.charAt(at);
        }
        return (bits < 0x80 ? text : Normalizer.normalize(text, Normalizer.Form.NFKC)).strip();
    }

    private static String tidy(String text) {
        if (text.length() > MOST_DIGITS) {
            return "";
        }
        return normalized(text).replace('−', '-').replace('’', '\'');
    }
}
