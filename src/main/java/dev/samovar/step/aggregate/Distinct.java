package dev.samovar.step.aggregate;

import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.Type;
import dev.samovar.flow.Stage;

/** Hands another accumulator each different value of a group once. */
final class Distinct extends Deferred {
    private final Accumulator inner;

    Distinct(Accumulator inner, Type read, Stage stage) {
        super(read, stage);
        this.inner = inner;
    }

    @Override
    public void grow(int groups) {
        inner.grow(groups);
    }

    @Override
    public void finish() {
        tally().forEach(batch -> inner.add(groupsOf(batch), new Operand(batch.column(VALUE))));
        inner.finish();
    }

    @Override
    public void write(int group, ColumnBuilder out) {
        inner.write(group, out);
    }

    @Override
    public long footprint() {
        return inner.footprint();
    }
}
