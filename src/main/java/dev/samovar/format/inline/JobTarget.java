package dev.samovar.format.inline;

import dev.samovar.data.Batch;
import dev.samovar.flow.Handover;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Target;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Words;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

@Kind(
        summary = "Hands rows, or the values of one row, to the job that runs the route.",
        details =
                "With `rows`, later tasks get them from the source `job` or through `for-each`; they are held in memory, up to"
                        + " 1,000,000. With `params`, each column of the only row sets the job's parameter of its name.",
        example = "{job: rows}")
public record JobTarget(
        @Doc("What the job gets.") What job,

        @Doc("For `params`: values for where there is no row, or a null.") @Default("{}")
        Map<String, String> defaults,

        @Doc("For `params`: up to which of the jobs that run each other they are set.") @Default("parent")
        Handover.Reach reach)
        implements Target {
    private static final long MOST_ROWS = 1_000_000;

    /** What a job takes from a route. */
    public enum What {
        ROWS,
        PARAMS
    }

    @Override
    public long write(Rows rows, Stage stage) {
        List<Batch> batches = new ArrayList<>();
        AtomicLong count = new AtomicLong();
        long most = job == What.ROWS ? MOST_ROWS : 1;
        rows.forEach(batch -> {
            if (count.addAndGet(batch.size()) > most) {
                throw new Failure(
                        stage.place(),
                        "the job takes no more than " + Words.count(most, "row") + " here.",
                        "Narrow them, or write them to a table.");
            }
            if (batch.size() > 0) {
                batches.add(batch);
            }
        });
        Handover handover = stage.run().handover();
        stage.run().publication().afterCommit(() -> {
            if (job == What.ROWS) {
                handover.leave(new Handover.Table(rows.schema(), batches));
                return;
            }
            for (int position = 0; position < rows.schema().size(); position++) {
                String name = rows.schema().field(position).name();
                String value = batches.isEmpty()
                        ? null
                        : batches.get(0).column(position).text(0);
                handover.set(name, value == null || value.isEmpty() ? defaults.getOrDefault(name, "") : value, reach);
            }
        });
        return count.get();
    }

    @Override
    public boolean overwrites() {
        return false;
    }
}
