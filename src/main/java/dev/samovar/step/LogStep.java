package dev.samovar.step;

import dev.samovar.data.Batch;
import dev.samovar.data.Schema;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.problem.Words;
import dev.samovar.spec.AtLeast;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Shorthand;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Shows the first rows that pass among the run's messages, and changes nothing.",
        example = "log: {message: no city, columns: [id, name], level: warn}")
public record LogStep(
        @Doc("The words before each row; by default the step's name.") @Shorthand @Nullable
        String message,

        @Doc("The columns to show. A value is cut after 80 characters.") @Default("all")
        Columns columns,

        @Doc("How serious it is. Any level but `info` is named at the start of each line.") @Default("info")
        Level level,

        @Doc("The most rows to show.") @Default("20") @AtLeast(1)
        long rows)
        implements Step {
    public enum Level {
        DEBUG,
        INFO,
        WARN,
        ERROR
    }

    @Override
    public Rows bind(Rows input, Stage stage) {
        int[] positions = columns.positionsIn(input.schema());
        String lead = (level == Level.INFO ? "" : level.name().toLowerCase(Locale.ROOT) + ": ")
                + Words.printable(message == null ? stage.name() : message) + ": ";
        AtomicLong passed = new AtomicLong(stage.share().rowsBefore());
        return input.map(input.schema(), (batch, ledger) -> {
            ledger.later(() -> {
                long room = rows - passed.getAndAdd(batch.size());
                for (int row = 0; row < Math.min(room, batch.size()); row++) {
                    stage.run()
                            .say(lead + "row " + (rows - room + row + 1) + ": "
                                    + describe(input.schema(), positions, batch, row));
                }
                if (room >= 0 && room < batch.size()) {
                    stage.run().say(lead + "further rows are not shown (rows: " + rows + ").");
                }
            });
            return batch;
        });
    }

    private static String describe(Schema schema, int[] positions, Batch batch, int row) {
        StringJoiner line = new StringJoiner(", ");
        for (int position : positions) {
            String value = batch.column(position).text(row);
            line.add(Words.printable(schema.field(position).name()) + "="
                    + (value == null ? "null" : Words.quote(value)));
        }
        return line.toString();
    }

    @Override
    public Need need() {
        return Need.Plain.ROWS_BEFORE;
    }
}
