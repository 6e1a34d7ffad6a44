package dev.samovar.step.aggregate;

import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.LongColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.Stage;
import java.util.Arrays;

/** The most frequent value of each group; of several, the one that appeared first. */
final class Modes extends Deferred {
    private final Slots values;
    private long[] times = new long[0];

    Modes(Type type, Stage stage) {
        super(type, stage);
        values = new Slots(type);
    }

    @Override
    public void grow(int groups) {
        values.grow(groups);
        times = Arrays.copyOf(times, groups);
    }

    @Override
    public void finish() {
        tally().forEach(batch -> {
            int[] groups = groupsOf(batch);
            LongColumn counts = (LongColumn) batch.column(TIMES);
            for (int row = 0; row < groups.length; row++) {
                if (counts.value(row) > times[groups[row]]) {
                    times[groups[row]] = counts.value(row);
                    values.set(groups[row], batch.column(VALUE), row);
                }
            }
        });
    }

    @Override
    public void write(int group, ColumnBuilder out) {
        values.write(group, out);
    }

    @Override
    public long footprint() {
        return 8L * times.length + values.footprint();
    }
}
