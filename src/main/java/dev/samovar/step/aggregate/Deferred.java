package dev.samovar.step.aggregate;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.LongColumn;
import dev.samovar.data.Origins;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Spool;
import dev.samovar.flow.Stage;
import java.util.Arrays;
import java.util.List;

/** An accumulator that must see all values of a group together. They wait in a spool, each with its group's number. */
abstract class Deferred implements Accumulator {
    static final int GROUP = 0;
    static final int VALUE = 1;
    static final int TIMES = 2;

    private final Stage stage;
    private final Spool spool;

    Deferred(Type read, Stage stage) {
        this.stage = stage;
        this.spool =
                new Spool(new Schema(List.of(new Field("group", Type.INTEGER), new Field("value", read))), stage.run());
    }

    @Override
    public void add(int[] groups, Operand values) {
        long[] numbers = new long[groups.length];
        Selection present = new Selection(groups.length);
        for (int row = 0; row < groups.length; row++) {
            numbers[row] = groups[row];
            present.addIf(row, !values.read().isNull(row));
        }
        List<Column> columns = List.of(new LongColumn(Type.INTEGER, numbers, null), values.read());
        Batch batch = Batch.of(groups.length, columns, Origins.at(new long[groups.length]));
        spool.add(spool.pack(present.size() == groups.length ? batch : batch.select(present.toArray())));
    }

    /** The group and the value of each row whose value was not null. It can be read once. */
    final Rows values() {
        return spool.rows().atEnd(spool::close);
    }

    /** Each different value of each group once, in order of first appearance, and then how often it came. */
    final Rows tally() {
        Aggregate count = new Aggregate(AggregateFunction.COUNT_ROWS, "times", GROUP);
        Operands operands = new Operands(values(), new int[] {GROUP, VALUE}, List.of(count), stage);
        return operands.grouping(GROUP, VALUE).collapse(operands.rows(), false);
    }

    static int[] groupsOf(Batch batch) {
        LongColumn numbers = (LongColumn) batch.column(GROUP);
        int[] groups = new int[batch.size()];
        Arrays.setAll(groups, row -> (int) numbers.value(row));
        return groups;
    }
}
