package dev.samovar.expression;

import dev.samovar.data.BadValue;
import dev.samovar.data.Numerals;
import dev.samovar.data.Type;
import dev.samovar.problem.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Functions of numbers. Those that give doubles use {@link StrictMath}, so that every machine gives the same digits. */
final class NumberFunctions {
    private NumberFunctions() {}

    @Usage(
            takes = "number[, places[, rounding]]",
            does =
                    "The number rounded half up (away from zero), with exactly so many places; negative places round to tens and hundreds. The rounding is one of `format_number`, or `half_ceiling`.",
            example = "round(2.345, 2)",
            gives = "2.35")
    static Expression round(Arguments call) {
        if (call.has(2) && call.constant(2, "the rounding").equals("half_ceiling")) {
            Expression negative = Comparison.of(Operator.LESS, call.number(0), Literal.of(0L), call.scope());
            return Choice.of(
                    List.of(negative),
                    List.of(rounded(call, RoundingMode.HALF_DOWN), rounded(call, RoundingMode.HALF_UP)),
                    call.scope());
        }
        return rounded(call, call.has(2) ? rounding(call, 2) : RoundingMode.HALF_UP);
    }

    static RoundingMode rounding(Arguments call, int position) {
        String name = call.constant(position, "the rounding");
        if (!name.matches("half_(up|down|even)|up|down|ceiling|floor")) {
            throw call.mistake(
                    "there is no rounding " + Words.quote(name),
                    "Write half_up, half_even, half_down, up, down, ceiling or floor.");
        }
        return RoundingMode.valueOf(name.toUpperCase(Locale.ROOT));
    }

    @Usage(
            takes = "number[, places]",
            does = "The number rounded, with a half going to the even neighbour.",
            example = "round_even(2.345, 2)",
            gives = "2.34")
    static Expression roundEven(Arguments call) {
        return rounded(call, RoundingMode.HALF_EVEN);
    }

    @Usage(
            takes = "number[, places]",
            does = "The number cut towards zero. Given a date and a unit, it is `date_trunc`.",
            example = "trunc(-2.789, 1)",
            gives = "-2.7")
    static Expression trunc(Arguments call) {
        if (call.any(0).type().hasDate() || DateUnit.isAt(call, 1)) {
            return DateFunctions.truncated(call, call.has(1) ? DateUnit.at(call, 1) : DateUnit.DAY, 0);
        }
        return rounded(call, RoundingMode.DOWN);
    }

    @Usage(takes = "number[, places]", does = "The number rounded down.", example = "floor(-2.1)", gives = "-3")
    static Expression floor(Arguments call) {
        return rounded(call, RoundingMode.FLOOR);
    }

    @Usage(takes = "number[, places]", does = "The number rounded up.", example = "ceil(2.1)", gives = "3")
    static Expression ceil(Arguments call) {
        return rounded(call, RoundingMode.CEILING);
    }

    private static Expression rounded(Arguments call, RoundingMode mode) {
        Expression number = call.number(0);
        Expression rounded = rounded(call.scope().convert(number, Type.DECIMAL), call.integer(1, 0), mode);
        return number.type() == Type.INTEGER ? call.scope().convert(rounded, Type.INTEGER) : rounded;
    }

    static Expression rounded(Expression decimal, Expression places, RoundingMode mode) {
        return RowWise.primitives(
                Type.DECIMAL,
                (row, out) -> {
                    int wanted = row.count(1);
                    long digits = Decimals.rescaled(row.unscaled(0), row.scale(0), wanted, mode);
                    if (digits != Decimals.LARGE) {
                        out.addDecimal(digits, wanted);
                    } else if (Math.abs(wanted) > Decimals.MOST_DIGITS) {
                        throw Decimals.tooLong();
                    } else {
                        out.addDecimal(row.decimal(0).setScale(wanted, mode));
                    }
                },
                decimal,
                places);
    }

    @Usage(takes = "number", does = "The number without its sign.", example = "abs(-1.50)", gives = "1.50")
    static Expression abs(Arguments call) {
        Expression number = call.number(0);
        Type type = number.type();
        return RowWise.primitives(
                type,
                (row, out) -> {
                    if (type == Type.INTEGER) {
                        out.addLong(Math.absExact(row.integer(0)));
                    } else if (type == Type.DOUBLE) {
                        out.addDouble(Math.abs(row.real(0)));
                    } else if (row.unscaled(0) == Decimals.LARGE) {
                        out.addDecimal(row.decimal(0).abs());
                    } else {
                        out.addDecimal(Math.abs(row.unscaled(0)), row.scale(0));
                    }
                },
                number);
    }

    @Usage(takes = "number", does = "-1, 0 or 1.", example = "sign(-0.5)", gives = "-1")
    static Expression sign(Arguments call) {
        return RowWise.primitives(
                Type.INTEGER,
                (row, out) -> out.addLong(
                        row.unscaled(0) == Decimals.LARGE ? row.decimal(0).signum() : Long.signum(row.unscaled(0))),
                call.as(0, Type.DECIMAL));
    }

    @Usage(
            takes = "number, divisor",
            does = "The remainder, with the sign of the number. The same as `%`.",
            example = "mod(-7, 3)",
            gives = "-1")
    static Expression mod(Arguments call) {
        return Arithmetic.of(Operator.REMAINDER, call.any(0), call.any(1), call.scope());
    }

    @Usage(
            takes = "number, divisor",
            does = "The whole part of the quotient, as an integer.",
            example = "div(7, 2)",
            gives = "3")
    static Expression div(Arguments call) {
        return RowWise.primitives(
                Type.INTEGER,
                (row, out) -> {
                    long number = Decimals.shifted(row.unscaled(0), row.scale(1));
                    long divisor = Decimals.shifted(row.unscaled(1), row.scale(0));
                    if (row.unscaled(1) == 0
                            || (divisor == Decimals.LARGE && row.decimal(1).signum() == 0)) {
                        throw Arithmetic.byZero(row);
                    }
                    boolean large = number == Decimals.LARGE || divisor == Decimals.LARGE;
                    out.addLong(
                            large
                                    ? row.decimal(0)
                                            .divideToIntegralValue(row.decimal(1))
                                            .longValueExact()
                                    : number / divisor);
                },
                call.as(0, Type.DECIMAL),
                call.as(1, Type.DECIMAL));
    }

    @Usage(
            takes = "number, exponent",
            does = "The power: exact for a whole exponent, and else to a double's precision.",
            example = "power(1.1, 2)",
            gives = "1.21")
    static Expression power(Arguments call) {
        if (call.any(0).type() == Type.DOUBLE || call.any(1).type() == Type.DOUBLE) {
            return real(call, row -> StrictMath.pow(row.real(0), row.real(1)));
        }
        return RowWise.boxed(
                Type.DECIMAL, row -> exactPower(row, call), call.as(0, Type.DECIMAL), call.as(1, Type.DECIMAL));
    }

    private static BigDecimal exactPower(Row row, Arguments call) {
        BigDecimal base = row.decimal(0);
        BigDecimal exponent = row.decimal(1);
        double digits = Math.max(base.precision(), base.scale()) * Math.abs(exponent.doubleValue());
        boolean exact = digits <= Decimals.MOST_DIGITS
                && (exponent.scale() == 0 || exponent.stripTrailingZeros().scale() <= 0);
        if (!exact || base.signum() == 0) {
            return Numerals.decimalOf(finite(StrictMath.pow(base.doubleValue(), exponent.doubleValue()), row, call));
        }
        BigDecimal power = base.pow(Math.abs(exponent.intValue()));
        return exponent.signum() >= 0 ? power : Decimals.quotient(BigDecimal.ONE, power);
    }

    @Usage(takes = "number", does = "The square root, as a double.", example = "sqrt(2.25)", gives = "1.5")
    static Expression sqrt(Arguments call) {
        return real(call, row -> Math.sqrt(row.real(0)));
    }

    @Usage(takes = "number", does = "e to this power, as a double.", example = "round(exp(1), 4)", gives = "2.7183")
    static Expression exp(Arguments call) {
        return real(call, row -> StrictMath.exp(row.real(0)));
    }

    @Usage(takes = "number", does = "The natural logarithm, as a double.", example = "ln(1)", gives = "0")
    static Expression ln(Arguments call) {
        return real(call, row -> StrictMath.log(row.real(0)));
    }

    @Usage(
            takes = "base[, number]",
            does = "The logarithm to a base; of one argument, to base 10.",
            example = "log(2, 1024)",
            gives = "10")
    static Expression log(Arguments call) {
        return !call.has(1)
                ? log10(call)
                : real(call, row -> {
                    double logarithm =
                            row.real(0) > 0 ? StrictMath.log(row.real(1)) / StrictMath.log(row.real(0)) : Double.NaN;
                    // The quotient alone would make log(10, 1000) a hair less than 3.
                    return StrictMath.pow(row.real(0), Math.rint(logarithm)) == row.real(1)
                            ? Math.rint(logarithm)
                            : logarithm;
                });
    }

    @Usage(takes = "number", does = "The logarithm to base 10, as a double.", example = "log10(1000)", gives = "3")
    static Expression log10(Arguments call) {
        return real(call, row -> StrictMath.log10(row.real(0)));
    }

    @Usage(takes = "", does = "π, as a double.", example = "round(pi(), 5)", gives = "3.14159")
    static Expression pi(Arguments call) {
        return real(call, row -> Math.PI);
    }

    @Usage(takes = "radians", does = "The sine.", example = "sin(pi() / 2)", gives = "1")
    static Expression sin(Arguments call) {
        return real(call, row -> StrictMath.sin(row.real(0)));
    }

    @Usage(takes = "radians", does = "The cosine.", example = "cos(0)", gives = "1")
    static Expression cos(Arguments call) {
        return real(call, row -> StrictMath.cos(row.real(0)));
    }

    @Usage(takes = "y, x", does = "The angle of a point, in radians.", example = "atan2(1, 1) / pi()", gives = "0.25")
    static Expression atan2(Arguments call) {
        return real(call, row -> StrictMath.atan2(row.real(0), row.real(1)));
    }

    private static Expression real(Arguments call, ToDoubleFunction<Row> function) {
        List<Expression> arguments = CommonType.convert(call.from(0), Type.DOUBLE, call.scope());
        return RowWise.primitives(
                Type.DOUBLE,
                (row, out) -> out.addDouble(finite(function.applyAsDouble(row), row, call)),
                arguments.toArray(new Expression[0]));
    }

    private static double finite(double result, Row row, Arguments call) {
        if (!Double.isFinite(result)) {
            throw new BadValue(call.name() + " has no finite result for " + row.describe());
        }
        return result;
    }
}
