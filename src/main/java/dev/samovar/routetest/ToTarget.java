package dev.samovar.routetest;

import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Target;
import dev.samovar.format.FileTarget;
import java.util.concurrent.atomic.AtomicLong;

/** Stands in for a target, and writes nothing. Messages call it {@code to}, after its name. */
record ToTarget(Target real) implements Target {
    /** Only a file's options can be checked without a connection. */
    @Override
    public void check(Schema schema, Stage stage) {
        if (real instanceof FileTarget file) {
            file.check(schema, stage);
        }
    }

    @Override
    public long write(Rows rows, Stage stage) {
        AtomicLong count = new AtomicLong();
        rows.forEach(batch -> count.addAndGet(batch.size()));
        return count.get();
    }

    @Override
    public boolean overwrites() {
        return false;
    }
}
