package dev.samovar.expression;

import dev.samovar.data.BadValue;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.DecimalColumn;
import dev.samovar.data.PrimitiveBuilder;
import dev.samovar.data.Type;
import java.math.BigDecimal;
import java.util.Objects;

/** The five operations. Integers stay integers but for {@code /}, text is read as a decimal, and a double makes doubles. */
final class Arithmetic {
    private Arithmetic() {}

    /** The type in which a value is computed with. */
    static Type numberType(Expression value) {
        Type type = value.type();
        return type == Type.BOOLEAN ? Type.INTEGER : type.isNumber() ? type : Type.DECIMAL;
    }

    static Expression of(Operator operator, Expression one, Expression other, Scope scope) {
        Expression left = Literal.inferred(one);
        Expression right = Literal.inferred(other);
        Type type = Objects.requireNonNull(CommonType.wider(numberType(left), numberType(right)));
        if (type == Type.INTEGER && operator == Operator.DIVIDE) {
            type = Type.DECIMAL;
        }
        return RowWise.primitives(type, kernel(operator, type), scope.convert(left, type), scope.convert(right, type));
    }

    private static RowWise.Primitives kernel(Operator operator, Type type) {
        if (type == Type.INTEGER) {
            return (row, out) -> out.addLong(ofIntegers(operator, row));
        } else if (type == Type.DOUBLE) {
            return (row, out) -> out.addDouble(ofDoubles(operator, row));
        }
        return (row, out) -> {
            if (!addSmall(operator, row, out)) {
                out.addDecimal(Decimals.limited(ofLarge(operator, row)));
            }
        };
    }

    private static long ofIntegers(Operator operator, Row row) {
        long one = row.integer(0);
        long other = row.integer(1);
        requireDivisor(operator, other != 0, row);
        try {
            return switch (operator) {
                case ADD -> Math.addExact(one, other);
                case SUBTRACT -> Math.subtractExact(one, other);
                case MULTIPLY -> Math.multiplyExact(one, other);
                default -> one % other;
            };
        } catch (ArithmeticException overflow) {
            throw new BadValue(one + " " + operator + " " + other + " is past the limit of an integer, "
                    + Long.MAX_VALUE + ". Cast one of them to decimal");
        }
    }

    private static double ofDoubles(Operator operator, Row row) {
        double one = row.real(0);
        double other = row.real(1);
        requireDivisor(operator, other != 0, row);
        double result = switch (operator) {
            case ADD -> one + other;
            case SUBTRACT -> one - other;
            case MULTIPLY -> one * other;
            case DIVIDE -> one / other;
            default -> one % other;
        };
        if (!Double.isFinite(result) && Double.isFinite(one) && Double.isFinite(other)) {
            throw new ArithmeticException();
        }
        return result;
    }

    private static boolean addSmall(Operator operator, Row row, PrimitiveBuilder out) {
        long one = row.unscaled(0);
        long other = row.unscaled(1);
        requireDivisor(operator, other != 0, row);
        if (one == Decimals.LARGE || other == Decimals.LARGE) {
            return false;
        }
        if (operator == Operator.DIVIDE) {
            return Decimals.addQuotient(one, row.scale(0), other, row.scale(1), out);
        }
        int scale = operator == Operator.MULTIPLY ? row.scale(0) + row.scale(1) : Math.max(row.scale(0), row.scale(1));
        long result = operator == Operator.MULTIPLY
                ? Decimals.product(one, other)
                : ofAligned(
                        operator,
                        Decimals.shifted(one, scale - row.scale(0)),
                        Decimals.shifted(other, scale - row.scale(1)));
        if (result == Decimals.LARGE || scale > DecimalColumn.SMALL_DIGITS) {
            return false;
        }
        out.addDecimal(result, scale);
        return true;
    }

    private static long ofAligned(Operator operator, long one, long other) {
        if (one == Decimals.LARGE || other == Decimals.LARGE) {
            return Decimals.LARGE;
        }
        return Decimals.small(
                operator == Operator.ADD ? one + other : operator == Operator.SUBTRACT ? one - other : one % other);
    }

    private static BigDecimal ofLarge(Operator operator, Row row) {
        BigDecimal one = row.decimal(0);
        BigDecimal other = row.decimal(1);
        requireDivisor(operator, other.signum() != 0, row);
        return switch (operator) {
            case ADD -> one.add(other);
            case SUBTRACT -> one.subtract(other);
            case MULTIPLY -> one.multiply(other);
            case DIVIDE -> Decimals.quotient(one, other);
            default -> one.remainder(other).setScale(Math.max(one.scale(), other.scale()));
        };
    }

    private static void requireDivisor(Operator operator, boolean nonZero, Row row) {
        if (!nonZero && (operator == Operator.DIVIDE || operator == Operator.REMAINDER)) {
            throw byZero(row);
        }
    }

    static BadValue byZero(Row row) {
        ByteBuilder dividend = new ByteBuilder(24);
        row.write(0, dividend);
        return new BadValue(dividend + " is divided by zero. To get null there, divide by  nullif(divisor, 0)");
    }
}
