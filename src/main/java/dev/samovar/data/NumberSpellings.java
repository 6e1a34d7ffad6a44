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
    private static final Pattern POINT_NOISE = Pattern.compile("[, ']");
    private static final Pattern COMMA_NOISE = Pattern.compile("[. ']");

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
            case POINT -> new BigDecimal(POINT_NOISE.matcher(tidy).replaceAll(""));
            case COMMA ->
                new BigDecimal(COMMA_NOISE.matcher(tidy).replaceAll("").replace(',', '.'));
            case UNKNOWN, MIXED ->
                throw BadValue.ambiguous(Words.quote(text) + " could have a decimal mark or a thousands mark, and no"
                        + " other value settles it. Give the source  decimal: \",\"  or  decimal: \".\"");
        };
    }

    private static boolean contradictsComma(DecimalMark mark) {
        return mark == DecimalMark.POINT || mark == DecimalMark.MIXED;
    }

    private static String tidy(String text) {
        if (text.length() > MOST_DIGITS) {
            return "";
        }
        return Normalizer.normalize(text, Normalizer.Form.NFKC)
                .strip()
                .replace('−', '-')
                .replace('’', '\'');
    }
}
