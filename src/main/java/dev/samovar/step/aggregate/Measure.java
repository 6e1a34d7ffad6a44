package dev.samovar.step.aggregate;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.Conversion;
import dev.samovar.data.DecimalColumn;
import dev.samovar.data.Field;
import dev.samovar.data.Notation;
import dev.samovar.data.RowErrors;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.data.Values;
import dev.samovar.flow.Share;
import dev.samovar.flow.Stage;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.concurrent.atomic.AtomicInteger;

/** A column whose values are read as numbers for a statistic, which is then rounded to the largest scale among them. */
public final class Measure {
    private final Field field;
    private final int position;
    private final ZoneId zone;
    private final Share share;
    private final AtomicInteger scale = new AtomicInteger();

    /** Throws a Mistake if the column cannot hold numbers, which {@code purpose} needs. */
    public Measure(Schema schema, int position, String purpose, Stage stage) {
        this.field = schema.field(position);
        this.position = position;
        this.zone = stage.run().now().getZone();
        this.share = stage.share();
        Aggregate.requireNumbers(field, purpose);
    }

    public int position() {
        return position;
    }

    /** The numbers of a batch, on any thread. */
    public DecimalColumn read(Batch batch, RowErrors errors) {
        DecimalColumn numbers =
                (DecimalColumn) new Conversion(field, Type.DECIMAL, zone).apply(batch.column(position), errors);
        int largest = 0;
        for (int row = 0; row < numbers.size(); row++) {
            if (!numbers.isNull(row)) {
                largest = Math.max(
                        largest, numbers.isLarge(row) ? numbers.value(row).scale() : numbers.scale(row));
            }
        }
        scale.accumulateAndGet(largest, Math::max);
        return numbers;
    }

    /** The largest scale, once all rows have been read. Every share must ask, even one that rounds nothing. */
    int scale() {
        return share.greatest(field.name(), scale.get());
    }

    /** A quotient as a statistic of this column. Doubles have no scale, so they get all their digits. */
    BigDecimal round(BigDecimal dividend, long divisor, int places) {
        return field.type() == Type.DOUBLE
                ? dividend.divide(BigDecimal.valueOf(divisor), MathContext.DECIMAL128)
                : dividend.divide(BigDecimal.valueOf(divisor), places, RoundingMode.HALF_UP);
    }

    /** The batch with number {@code i}, which must fit the column's type, in row {@code rows[i]}. */
    public Batch put(Batch batch, int[] rows, Column numbers) {
        Type type = field.type();
        Column values = numbers;
        if (!type.isText() && type != numbers.type()) {
            ColumnBuilder typed = ColumnBuilder.of(type, rows.length);
            for (int i = 0; i < rows.length; i++) {
                Object number = numbers.get(i);
                typed.add(number == null ? null : Values.convert(number, type, Notation.UNPROVEN, zone));
            }
            values = typed.build();
        }
        return batch.with(position, Patch.put(batch.column(position), rows, values));
    }

    /** Whether the column can hold no fraction. */
    public boolean isWhole() {
        return field.type() == Type.INTEGER || field.type() == Type.BOOLEAN;
    }
}
