package dev.samovar.spark.task;

import dev.samovar.data.Batch;
import dev.samovar.data.Origins;
import dev.samovar.flow.BadRow;
import dev.samovar.problem.Problem;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a task reports to the driver. Any attempt at a task reports the same, so the driver keeps one of them. */
public final class Outcome implements Serializable {
    private static final long serialVersionUID = 1L;

    public final int partition;

    /** By the number of the role. */
    public final Map<Integer, Tally> tallies = new LinkedHashMap<>();

    public final List<Bad> badRows = new ArrayList<>();
    public final Set<String> messages = new LinkedHashSet<>();

    /** Those of each file that the task has read. */
    public final Map<String, Heads> columns = new LinkedHashMap<>();

    /** Whether the task gave up: for a problem, a question, or a bad row that ends the run. */
    public boolean stopped;

    public @Nullable Problem problem;
    public @Nullable Question question;

    /** The task's own part of the figure that it asks for. */
    public long[] part = new long[0];

    /** The rows of one stage within one task. */
    public static final class Tally implements Serializable {
        private static final long serialVersionUID = 1L;

        public long out;
        public long added;
        public long dropped;
        public long diverted;
    }

    /** A {@link BadRow} without its batch. */
    public record Bad(int role, long place, String column, String reason, boolean fatal, String text)
            implements Serializable {
        public BadRow asRow() {
            return new BadRow(Batch.of(1, List.of(), Origins.ofRow(place, text)), 0, column, reason, fatal);
        }
    }

    Outcome(int partition) {
        this.partition = partition;
    }
}
