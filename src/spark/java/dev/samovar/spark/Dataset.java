package dev.samovar.spark;

import dev.samovar.data.Schema;
import dev.samovar.engine.Placement;
import dev.samovar.flow.Rows;
import dev.samovar.spark.task.Parcel;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A stream that lies on the cluster. Asking for its segment runs the jobs up to its last shuffle, once. */
final class Dataset implements Placement.Remote {
    private final Schema schema;
    private final Supplier<Segment> segment;
    private final Jobs jobs;
    private Rows.@Nullable Producer fetching;

    Dataset(Schema schema, Supplier<Segment> segment, Jobs jobs) {
        this.schema = schema;
        this.segment = once(segment);
        this.jobs = jobs;
    }

    static <T> Supplier<T> once(Supplier<T> maker) {
        return new Supplier<>() {
            private @Nullable T made;

            @Override
            public synchronized T get() {
                if (made == null) {
                    made = maker.get();
                }
                return made;
            }
        };
    }

    Schema schema() {
        return schema;
    }

    Segment segment() {
        return segment.get();
    }

    @Override
    public Rows again() {
        return new Rows(schema, new Dataset(schema, segment, jobs));
    }

    @Override
    public void prepare() {
        segment();
    }

    @Override
    public Rows.@Nullable Task next() {
        if (fetching == null) {
            fetching = Parcel.rows(jobs.fetch(segment()), schema, jobs.run()).producer();
        }
        return fetching.next();
    }
}
