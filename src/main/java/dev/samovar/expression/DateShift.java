package dev.samovar.expression;

import dev.samovar.data.BadValue;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Bytes;
import dev.samovar.data.IsoDates;
import dev.samovar.data.Type;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** Dates moved by an amount of a unit. A date stays a date under whole days, and so does text that has no time. */
final class DateShift {
    private static final int LAST_YEAR = 9999;

    private DateShift() {}

    /** What {@code +} and {@code -} make of dates, or null if they have none. */
    static @Nullable Expression ofOperator(Operator operator, Expression left, Expression right, Scope scope) {
        if (operator == Operator.ADD && right.type().hasDate()) {
            return of(right, left, DateUnit.DAY, scope);
        }
        boolean dateFromDate =
                right.type().hasDate() || (left.type().hasDate() && CellOrder.isDate(Literal.textOf(right)));
        if (operator == Operator.SUBTRACT && dateFromDate) {
            return DateFunctions.difference(DateUnit.DAY, right, left, scope);
        }
        if (!left.type().hasDate()) {
            return null;
        }
        if (operator == Operator.SUBTRACT && right.type().isText() && !(right instanceof Literal)) {
            throw new Mistake(
                    Place.NOWHERE,
                    "what is subtracted from a date could be a date or a number of days.",
                    "Write  date_diff(later, earlier)  or  date_add(date, -days)");
        }
        return of(left, operator == Operator.ADD ? right : negated(right, scope), DateUnit.DAY, scope);
    }

    static Expression negated(Expression amount, Scope scope) {
        return Literal.folded(Arithmetic.of(Operator.SUBTRACT, Literal.of(0L), amount, scope));
    }

    static Expression of(Expression date, Expression by, DateUnit unit, Scope scope) {
        Expression amount = scope.convert(by, Type.INTEGER);
        if (date.type() == Type.INSTANT) {
            return RowWise.boxed(
                    Type.INSTANT,
                    row -> {
                        ZonedDateTime moved = Instant.ofEpochSecond(row.seconds(0), row.nanos(0))
                                .atZone(scope.zone())
                                .plus(row.integer(1), unit.unit());
                        requireYear(moved.getYear());
                        return moved.toInstant();
                    },
                    date,
                    amount);
        }
        if (date.type() == Type.DATE && unit.isWholeDays()) {
            return RowWise.primitives(
                    Type.DATE, (row, out) -> out.addLong(movedDay(row.integer(0), row, unit)), date, amount);
        }
        if (date.type().isText() && unit.isWholeDays()) {
            return Once.with(
                    date,
                    text -> RowWise.cells(
                            (row, out) -> writeMoved(row, unit, out),
                            scope.convert(text, Type.TIMESTAMP),
                            amount,
                            text));
        }
        return RowWise.primitives(
                Type.TIMESTAMP,
                (row, out) -> {
                    LocalDateTime moved = row.timestamp(0).plus(row.integer(1), unit.unit());
                    requireYear(moved.getYear());
                    out.addMoment(moved.toEpochSecond(ZoneOffset.UTC), moved.get(ChronoField.NANO_OF_SECOND));
                },
                scope.convert(date, Type.TIMESTAMP),
                amount);
    }

    private static long movedDay(long day, Row row, DateUnit unit) {
        LocalDate moved = LocalDate.ofEpochDay(day).plus(row.integer(1), unit.unit());
        requireYear(moved.getYear());
        return moved.toEpochDay();
    }

    private static void writeMoved(Row row, DateUnit unit, ByteBuilder out) {
        IsoDates.writeDate(movedDay(row.day(0), row, unit), out);
        int second = Math.floorMod(row.seconds(0), IsoDates.SECONDS_PER_DAY);
        if (second != 0 || Bytes.indexOf(row.bytes(2), row.start(2), row.end(2), ':') >= 0) {
            IsoDates.writeTime(second, row.nanos(0), out.add(' '));
        }
    }

    static int requireYear(int year) {
        if (year < 1 || year > LAST_YEAR) {
            throw new BadValue("the result would be in the year " + year + ", and the limits are 1 and " + LAST_YEAR);
        }
        return year;
    }
}
