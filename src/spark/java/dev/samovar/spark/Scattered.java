package dev.samovar.spark;

import dev.samovar.data.PackedRows;
import dev.samovar.flow.Rows;
import dev.samovar.spark.task.Heads;
import dev.samovar.spark.task.Parcel;
import dev.samovar.spark.task.Recipe;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.spark.broadcast.Broadcast;

/**
 * Rows that the driver has read, in chunks that executors fetch when they need them. Spark keeps on the driver's disk
 * what its memory cannot hold, and so can feed a task again.
 */
record Scattered(List<Broadcast<Parcel[]>> chunks, long bytes) implements Supplier<Iterator<Parcel>>, Serializable {
    /** Chunks grow with what has been read, since the size of the whole is not known. */
    static Scattered of(Rows rows, Jobs jobs) {
        PackedRows packing = jobs.run().packing(rows.schema());
        long least = jobs.leastBytes();
        long most = jobs.mostBytes();
        List<Broadcast<Parcel[]>> chunks = new ArrayList<>();
        List<Parcel> open = new ArrayList<>();
        AtomicLong sent = new AtomicLong();
        AtomicLong held = new AtomicLong();
        Runnable send = () -> {
            chunks.add(jobs.broadcast(open.toArray(new Parcel[0])));
            open.clear();
            sent.addAndGet(held.getAndSet(0));
        };
        rows.drain((batch, ledger) -> Parcel.of(batch, packing), parcel -> {
            if (parcel.rows() > 0) {
                open.add(parcel);
                if (held.addAndGet(parcel.bytes().length) >= Math.min(most, Math.max(least, sent.get() / 2))) {
                    send.run();
                }
            }
        });
        if (!open.isEmpty() || chunks.isEmpty()) {
            send.run();
        }
        return new Scattered(chunks, sent.get());
    }

    /** A partition for each chunk. */
    Segment segment(Heads heads, Jobs jobs) {
        return new Segment(
                List.of(jobs.context()
                        .parallelize(chunks, chunks.size())
                        .flatMap(chunk -> Arrays.asList(chunk.value()).iterator())),
                chunks.size(),
                Recipe.fed(heads),
                bytes);
    }

    @Override
    public Iterator<Parcel> get() {
        return chunks.stream().flatMap(chunk -> Arrays.stream(chunk.value())).iterator();
    }
}
