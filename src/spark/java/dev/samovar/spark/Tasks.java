package dev.samovar.spark;

import dev.samovar.spark.task.Label;
import dev.samovar.spark.task.Outcome;
import dev.samovar.spark.task.Parcel;
import dev.samovar.spark.task.Question;
import dev.samovar.spark.task.Script;
import dev.samovar.spark.task.TaskRun;
import dev.samovar.spark.task.Work;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.TaskCompletionListener;

/** The tasks of one job, as they are sent to the executors. */
record Tasks<T>(
        Broadcast<Script> script, Map<Question, long[]> answers, Work<T> work, CollectionAccumulator<Outcome> outcomes)
        implements Serializable {

    /** Of an executor's heap, what Spark by default leaves to the tasks' own objects, less a margin. */
    private static final double HEAP_SHARE = 0.3;

    /** Takes parcels to the partitions that their labels name. */
    static final class ByLabel extends Partitioner {
        private static final long serialVersionUID = 1L;

        private final int partitions;

        ByLabel(int partitions) {
            this.partitions = partitions;
        }

        @Override
        public int numPartitions() {
            return partitions;
        }

        @Override
        public int getPartition(Object label) {
            return ((Label) label).partition();
        }
    }

    JavaRDD<T> on(Segment segment, JavaSparkContext context) {
        List<JavaRDD<Parcel>> feeds = segment.feeds();
        if (feeds.size() == 2) {
            return feeds.get(0)
                    .zipPartitions(
                            feeds.get(1),
                            (ours, theirs) -> perform(TaskContext.getPartitionId(), List.of(ours, theirs)));
        }
        JavaRDD<Parcel> feed = feeds.isEmpty() ? context.parallelize(List.of(), segment.partitions()) : feeds.get(0);
        return feed.mapPartitionsWithIndex((partition, parcels) -> perform(partition, List.of(parcels)), false);
    }

    private Iterator<T> perform(int partition, List<Iterator<Parcel>> feeds) {
        int cores = SparkEnv.get()
                .conf()
                .getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
        long memory = (long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE / cores);
        TaskRun run = new TaskRun(
                script.value(),
                answers,
                new TaskRun.Lot(partition, feeds, memory, Path.of(SparkFiles.getRootDirectory())));
        TaskCompletionListener closing = ended -> run.close();
        TaskContext.get().addTaskCompletionListener(closing);
        return run.perform(work, outcomes::add);
    }
}
