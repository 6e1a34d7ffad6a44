package dev.samovar.format.inline;

import dev.samovar.data.Batch;
import dev.samovar.data.Origins;
import dev.samovar.data.Schema;
import dev.samovar.flow.Handover;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Source;
import dev.samovar.flow.Stage;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import java.util.List;

@Kind(
        summary = "Reads the rows that an earlier task of the job has left with the target `job`.",
        details = "Within a `for-each` over these rows, it reads that round's row. Outside a job there are none.",
        example = "{job: rows, columns: [id, name]}")
public record JobSource(
        @Doc("What to read.") What job,

        @Doc("The columns that there are even when no task has left rows.") @Default("[]")
        List<String> columns)
        implements Source {
    /** What a route takes from its job, besides parameters. */
    public enum What {
        ROWS
    }

    @Override
    public Rows open(Stage stage) {
        Handover.Table left = stage.run().handover().rows();
        if (left.schema().size() == 0 && left.batches().isEmpty()) {
            return Rows.of(Schema.ofCells(columns), List.of());
        }
        // The rows' origins are numbered within the run that made them.
        return Rows.of(
                left.schema(),
                left.batches().stream()
                        .map(batch -> Batch.of(batch.size(), batch.columns(), Origins.at(new long[batch.size()])))
                        .toList());
    }
}
