package dev.samovar.expression;

import dev.samovar.data.Column;
import dev.samovar.data.Conversion;
import dev.samovar.data.DecimalColumn;
import dev.samovar.data.DoubleColumn;
import dev.samovar.data.Field;
import dev.samovar.data.Notation;
import dev.samovar.data.RowErrors;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.data.Values;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.time.ZoneId;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pattern of {@link DecimalFormat}. In {@code #.##0,00} and {@code 0,00} the comma is the decimal mark. */
final class NumberPattern extends TextFormat {
    private static final int MOST_DIGITS = 1000;
    private static final Pattern DECIMAL_COMMA = Pattern.compile("[#0]\\.[#0]+,[#0]|^[^.,]*[#0],[#0]{1,2}(?![#0,.])");

    private final boolean exactDoubles;

    /** Cloned for each use, since it is not safe for threads. */
    private final DecimalFormat prototype;

    /** Finds a thousands mark in the wrong place, which DecimalFormat passes over: it would read 1,5 as 15. */
    private final Pattern strayMark;

    private final @Nullable PlainNumberPattern plain;

    NumberPattern(String pattern, Place place) {
        this(pattern, null, place);
    }

    /** With a rounding, a double is rounded by its exact value, and not by its shortest spelling. */
    NumberPattern(String pattern, @Nullable RoundingMode rounding, Place place) {
        super(pattern);
        exactDoubles = rounding != null;
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(Locale.ROOT);
        if (DECIMAL_COMMA.matcher(pattern).find()) {
            symbols.setDecimalSeparator(',');
            symbols.setGroupingSeparator('.');
        }
        prototype = new DecimalFormat("", symbols);
        try {
            prototype.applyLocalizedPattern(pattern);
        } catch (IllegalArgumentException malformed) {
            throw notAPattern(place);
        }
        if (pattern.indexOf('0') < 0 && pattern.indexOf('#') < 0) {
            throw notAPattern(place);
        }
        prototype.setRoundingMode(rounding == null ? RoundingMode.HALF_UP : rounding);
        prototype.setParseBigDecimal(true);
        plain = PlainNumberPattern.of(prototype, pattern);
        strayMark = Pattern.compile(
                "\\d[" + symbols.getGroupingSeparator() + "](?!\\d{" + prototype.getGroupingSize() + "}(?!\\d))\\d");
    }

    private Mistake notAPattern(Place place) {
        return mistake(place, "is not a number pattern", "Write 0 for a digit and # for an optional one: #,##0.00");
    }

    @Override
    public TextColumn apply(Column column, Field from, ZoneId zone, RowErrors errors) {
        if (exactDoubles && column instanceof DoubleColumn doubles) {
            return new DoubleWriter(pattern(), (DecimalFormat) prototype.clone()).write(doubles);
        }
        DecimalColumn numbers = (DecimalColumn) new Conversion(from, Type.DECIMAL, zone).apply(column, errors);
        DecimalFormat format = (DecimalFormat) prototype.clone();
        TextBuilder result = new TextBuilder(Type.TEXT, numbers.size());
        for (int row = 0; row < numbers.size(); row++) {
            if (numbers.isNull(row)) {
                result.addNull();
            } else if (plain != null
                    && !numbers.isLarge(row)
                    && plain.write(numbers.unscaled(row), numbers.scale(row), result.bytes())) {
                result.endValue(Type.TEXT);
            } else {
                result.add(write(numbers.value(row), format));
            }
        }
        return result.build();
    }

    /** DecimalFormat would write -0.001 as -0.00. */
    private static String write(BigDecimal number, DecimalFormat format) {
        String text = format.format(number);
        boolean signedZero =
                number.signum() < 0 && format.format(number.negate()).equals(format.format(0));
        return signedZero ? format.format(0) : text;
    }

    @Override
    void requireReads(Type type, Place place) {
        if (!type.isNumber()) {
            throw mistake(place, "is for numbers, but the type is " + type, "");
        }
    }

    @Override
    boolean isReadAlready(Type type) {
        return type.isNumber();
    }

    @Override
    Object read(String text, Type to, ZoneId zone) {
        ParsePosition position = new ParsePosition(0);
        Number parsed = text.length() > MOST_DIGITS ? null : parse(text, position);
        if (parsed instanceof BigDecimal number
                && position.getIndex() == text.length()
                && Math.abs((long) number.scale()) <= MOST_DIGITS
                && !strayMark.matcher(text).find()) {
            return Values.convert(number, to, Notation.UNPROVEN, zone);
        }
        throw mismatch(text, to);
    }

    private @Nullable Number parse(String text, ParsePosition position) {
        try {
            return ((DecimalFormat) prototype.clone()).parse(text, position);
        } catch (NumberFormatException hugeExponent) {
            return null;
        }
    }
}
