package dev.samovar.spark;

import dev.samovar.engine.RouteRun;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.problem.Problem;
import dev.samovar.spark.task.Label;
import dev.samovar.spark.task.Outcome;
import dev.samovar.spark.task.Parcel;
import dev.samovar.spark.task.Pulled;
import dev.samovar.spark.task.Question;
import dev.samovar.spark.task.Script;
import dev.samovar.spark.task.Work;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Tuple2;

/** Runs the segments of one run as Spark jobs, one at a time, and each to its end before another builds on it. */
final class Jobs {
    private static final long POLL_MILLIS = 50;

    /** So long a job goes on after a failure, which lets a small one name the very row that the local engine would. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final long MOST_FETCHED_BYTES = 128 << 20;

    private final JavaSparkContext context;
    private final Broadcast<Script> script;
    private final RouteRun run;
    private final Books books;

    /** A job under way, and what it leaves behind. */
    private record Started<R, T>(R product, JavaFutureAction<List<T>> action) {}

    private record Ended<R, T>(R product, List<T> results) {}

    Jobs(JavaSparkContext context, Script script, RouteRun run) {
        this.context = context;
        this.run = run;
        this.books = new Books(run);
        this.script = broadcast(script);
    }

    JavaSparkContext context() {
        return context;
    }

    RouteRun run() {
        return run;
    }

    Books books() {
        return books;
    }

    int addressOf(Object part) {
        return script.value().addressOf(part);
    }

    /** A partition has at least so many bytes of input, if there are so many. */
    long leastBytes() {
        return context.getConf().getSizeAsBytes("spark.samovar.minPartitionBytes", "8m");
    }

    long mostBytes() {
        return context.getConf().getSizeAsBytes("spark.samovar.maxPartitionBytes", "64m");
    }

    <T> Broadcast<T> broadcast(T value) {
        Broadcast<T> sent = context.broadcast(value);
        run.closeLater(() -> sent.destroy(false));
        return sent;
    }

    /** The results of all tasks, in order. */
    <T> List<T> collect(Segment segment, Work<T> work) {
        return complete(segment, work, rdd -> new Started<>(rdd, rdd.collectAsync()))
                .results();
    }

    /** The parcels where their labels send them. */
    JavaRDD<Parcel> shuffle(Segment segment, Work<Map.Entry<Label, Parcel>> work, int partitions) {
        return complete(segment, work, rdd -> {
                    JavaRDD<Parcel> arrived = rdd.mapToPair(sent -> new Tuple2<>(sent.getKey(), sent.getValue()))
                            .repartitionAndSortWithinPartitions(new Tasks.ByLabel(partitions + 1))
                            .values();
                    // Asking for one further partition, which is empty, runs the senders and nothing else.
                    return new Started<>(
                            part(arrived, 0, partitions),
                            part(arrived, partitions, partitions + 1).collectAsync());
                })
                .product();
    }

    private static <T> JavaRDD<T> part(JavaRDD<T> rdd, int from, int to) {
        Function1<Object, Object> wanted =
                (Function1<Object, Object> & Serializable) index -> (int) index >= from && (int) index < to;
        return JavaRDD.fromRDD(PartitionPruningRDD.create(rdd.rdd(), wanted), rdd.classTag());
    }

    /** The segment's rows, kept on the executors' disks. */
    JavaRDD<Parcel> keep(Segment segment) {
        return measured(segment).product();
    }

    private Ended<JavaRDD<Parcel>, Long> measured(Segment segment) {
        return complete(segment, Work.pack(segment.recipe()), rdd -> {
            JavaRDD<Parcel> kept = rdd.persist(StorageLevel.DISK_ONLY());
            run.closeLater(() -> kept.unpersist(false));
            return new Started<>(kept, kept.mapPartitions(Jobs::sizeOf).collectAsync());
        });
    }

    private static Iterator<Long> sizeOf(Iterator<Parcel> parcels) {
        long bytes = 0;
        while (parcels.hasNext()) {
            bytes += parcels.next().bytes().length;
        }
        return List.of(bytes).iterator();
    }

    /** The segment's rows, brought to the driver a bounded part at a time. */
    Iterator<Parcel> fetch(Segment segment) {
        Ended<JavaRDD<Parcel>, Long> kept = measured(segment);
        books.rejectBadRows();
        List<JavaRDD<Parcel>> parts = new ArrayList<>();
        for (int partition = 0; partition < segment.partitions(); partition++) {
            for (long from = 0; from < kept.results().get(partition); from += MOST_FETCHED_BYTES) {
                long start = from;
                parts.add(part(kept.product(), partition, partition + 1)
                        .mapPartitions(parcels -> startingAt(start, parcels)));
            }
        }
        Iterator<JavaRDD<Parcel>> remaining = parts.iterator();
        return new Pulled<>() {
            private Iterator<Parcel> fetched = Collections.emptyIterator();

            @Override
            protected @Nullable Parcel pull() {
                while (!fetched.hasNext() && remaining.hasNext()) {
                    fetched = Objects.requireNonNull(await(remaining.next().collectAsync(), () -> false))
                            .iterator();
                }
                return fetched.hasNext() ? fetched.next() : null;
            }
        };
    }

    private static Iterator<Parcel> startingAt(long start, Iterator<Parcel> parcels) {
        List<Parcel> wanted = new ArrayList<>();
        for (long at = 0; at < start + MOST_FETCHED_BYTES && parcels.hasNext(); ) {
            Parcel parcel = parcels.next();
            if (at >= start) {
                wanted.add(parcel);
            }
            at += parcel.bytes().length;
        }
        return wanted.iterator();
    }

    private <W, R, T> Ended<R, T> complete(Segment segment, Work<W> work, Function<JavaRDD<W>, Started<R, T>> start) {
        while (true) {
            CollectionAccumulator<Outcome> outcomes = context.sc().collectionAccumulator();
            Started<R, T> job = start.apply(new Tasks<>(script, books.answers(), work, outcomes).on(segment, context));
            long began = System.nanoTime();
            List<T> results = await(job.action(), () -> isFutile(inOrder(outcomes), hasPassed(GRACE, began)));
            if (books.settle(inOrder(outcomes).values())) {
                return new Ended<>(job.product(), Objects.requireNonNull(results));
            }
        }
    }

    /** One for each partition that has reported, however often its task has run. */
    private static Map<Integer, Outcome> inOrder(CollectionAccumulator<Outcome> outcomes) {
        Map<Integer, Outcome> byPartition = new TreeMap<>();
        outcomes.value().forEach(outcome -> byPartition.putIfAbsent(outcome.partition, outcome));
        return byPartition;
    }

    /** Whether the job must run again anyway, or has failed in a row that no earlier partition can come before. */
    private static boolean isFutile(Map<Integer, Outcome> outcomes, boolean graceIsOver) {
        int reported = 0;
        for (Outcome outcome : outcomes.values()) {
            boolean first = outcome.partition == reported++;
            if (outcome.question == null
                    ? outcome.stopped && first && graceIsOver
                    : !(outcome.question instanceof Question.Figure)) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasPassed(Duration time, long since) {
        return System.nanoTime() - since > time.toNanos();
    }

    /** The job's results, or null if it was given up. */
    private <T> @Nullable List<T> await(JavaFutureAction<List<T>> action, java.util.function.BooleanSupplier futile) {
        long began = System.nanoTime();
        try {
            while (!futile.getAsBoolean()) {
                try {
                    return action.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException running) {
                    run.stopIfCancelled();
                    if (hasPassed(PATIENCE, began)
                            && !context.isLocal()
                            && context.sc().getExecutorMemoryStatus().size() <= 1) {
                        run.say("Waiting for " + context.master()
                                + " to grant an executor. Its workers may be busy or too small.");
                    }
                }
            }
            return null;
        } catch (ExecutionException e) {
            throw explained(e.getCause() == null ? e : e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.passing(Place.NOWHERE, "the run was interrupted. Nothing was written.", "", e);
        } finally {
            if (!action.isDone()) {
                action.cancel(true);
            }
        }
    }

    private static Problem explained(Throwable abort) {
        for (Throwable cause = abort; cause != null; cause = cause.getCause()) {
            if (cause instanceof Problem problem) {
                return problem;
            }
        }
        String reason = String.valueOf(abort.getMessage()).lines().findFirst().orElse("");
        return Failure.passing(
                Place.NOWHERE, "Spark gave up: " + reason, "Nothing was written. The executors' logs say more.", abort);
    }

    /** How much of an input of this size one task reads. */
    long partitionBytes(long all) {
        return Math.max(
                leastBytes(), Math.min(mostBytes(), all / (2L * context().defaultParallelism()) + 1));
    }
}
