package dev.samovar.expression;

import dev.samovar.data.BadValue;
import dev.samovar.data.DecimalColumn;
import dev.samovar.data.Numerals;
import dev.samovar.data.PrimitiveBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Exact arithmetic. Digits that fit a long stay in one; {@link #LARGE} stands for those that do not. */
public final class Decimals {
    static final long LARGE = Long.MIN_VALUE;
    static final int MOST_DIGITS = 1000;

    private static final int QUOTIENT_SCALE = 10;
    private static final int SMALL_DIGITS = DecimalColumn.SMALL_DIGITS;
    private static final long SMALL_LIMIT = Numerals.powerOfTen(SMALL_DIGITS);

    private Decimals() {}

    static long small(long unscaled) {
        return unscaled > -SMALL_LIMIT && unscaled < SMALL_LIMIT ? unscaled : LARGE;
    }

    /** Multiplies by a power of ten. */
    static long shifted(long unscaled, int places) {
        if (places > SMALL_DIGITS) {
            return LARGE;
        }
        long limit = Numerals.powerOfTen(SMALL_DIGITS - places);
        return unscaled > -limit && unscaled < limit ? unscaled * Numerals.powerOfTen(places) : LARGE;
    }

    /** The digits at another scale, or {@link #LARGE} if they or the scale do not fit a small decimal. */
    static long rescaled(long unscaled, int scale, int places, RoundingMode mode) {
        if (unscaled == LARGE || places < 0 || places > SMALL_DIGITS) {
            return LARGE;
        }
        return places >= scale
                ? shifted(unscaled, places - scale)
                : divided(unscaled, Numerals.powerOfTen(scale - places), mode);
    }

    static long product(long one, long other) {
        long low = one * other;
        boolean fits = one != LARGE && other != LARGE && Math.multiplyHigh(one, other) == low >> 63;
        return fits ? small(low) : LARGE;
    }

    static int compare(long one, int scale, long other, int otherScale) {
        if (scale == otherScale) {
            return Long.compare(one, other);
        }
        int common = Math.max(scale, otherScale);
        long left = shifted(one, common - scale);
        long right = shifted(other, common - otherScale);
        return left == LARGE || right == LARGE
                ? BigDecimal.valueOf(one, scale).compareTo(BigDecimal.valueOf(other, otherScale))
                : Long.compare(left, right);
    }

    /** Exact where the quotient ends, and else rounded half up to ten places. */
    public static BigDecimal quotient(BigDecimal dividend, BigDecimal divisor) {
        BigInteger odd = divisor.unscaledValue().abs();
        odd = odd.shiftRight(odd.getLowestSetBit());
        BigInteger five = BigInteger.valueOf(5);
        while (odd.mod(five).signum() == 0) {
            odd = odd.divide(five);
        }
        boolean ends = dividend.unscaledValue().mod(odd).signum() == 0;
        return ends ? dividend.divide(divisor) : dividend.divide(divisor, QUOTIENT_SCALE, RoundingMode.HALF_UP);
    }

    /** Adds the {@link #quotient} of two small decimals, the divisor not zero, unless it is too large. */
    public static boolean addQuotient(long dividend, int scale, long divisor, int divisorScale, PrimitiveBuilder out) {
        int places = Math.max(0, scale - divisorScale);
        long digits = shifted(dividend, places - scale + divisorScale);
        if (digits == LARGE || divisor == LARGE) {
            return false;
        }
        long odd = divisor >> Long.numberOfTrailingZeros(divisor);
        while (odd % 5 == 0) {
            odd /= 5;
        }
        if (digits % odd != 0) {
            digits = places > QUOTIENT_SCALE ? LARGE : shifted(digits, QUOTIENT_SCALE - places);
            places = QUOTIENT_SCALE;
        } else {
            for (; digits != LARGE && digits % divisor != 0; places++) {
                digits = shifted(digits, 1);
            }
        }
        if (digits == LARGE || places > SMALL_DIGITS) {
            return false;
        }
        out.addDecimal(divided(digits, divisor, RoundingMode.HALF_UP), places);
        return true;
    }

    /** Divides two small numbers, rounding half up, half even, down, or to the floor or ceiling. */
    static long divided(long dividend, long divisor, RoundingMode mode) {
        long whole = dividend / divisor;
        long twiceRest = 2 * Math.abs(dividend - whole * divisor);
        int sign = (dividend ^ divisor) < 0 ? -1 : 1;
        boolean away = switch (mode) {
            case HALF_UP -> twiceRest >= Math.abs(divisor);
            case HALF_EVEN -> twiceRest + (whole & 1) > Math.abs(divisor);
            case FLOOR -> twiceRest != 0 && sign < 0;
            case CEILING -> twiceRest != 0 && sign > 0;
            default -> false;
        };
        return away ? whole + sign : whole;
    }

    /** The number, unless it has grown past the limit. */
    static BigDecimal limited(BigDecimal number) {
        if (number.precision() - Math.min(0, number.scale()) > MOST_DIGITS || number.scale() > MOST_DIGITS) {
            throw tooLong();
        }
        return number;
    }

    static BadValue tooLong() {
        return new BadValue("the result is longer than the limit of 1,000 digits");
    }
}
