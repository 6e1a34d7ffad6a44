package dev.samovar.spark.task;

import dev.samovar.format.Input;
import dev.samovar.format.csv.CsvSource;
import dev.samovar.format.csv.Extent;
import dev.samovar.problem.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;

/**
 * The search for the ends of records in a part of a delimited file. Whether a line break lies between quotes cannot be
 * told without all that comes before it; so each task guesses that its last one before {@code from} does not, and the
 * driver has it search again where the part before turns out to end elsewhere.
 *
 * @param known whether a record is taken to start at {@code from} itself
 */
public record Cut(Piece file, long from, boolean known, long limit) implements Serializable {
    private static final int LOOKED_BACK = 64 << 10;

    /** The end of an extent whose records cannot be read. */
    public static final long BROKEN = -1;

    public static Work<Extent> measure(Role role, List<Cut> cuts) {
        return run -> List.of(cuts.get(run.partition()).measure(role, run)).iterator();
    }

    private Extent measure(Role role, TaskRun run) {
        Input input = file.input(run);
        long start = known ? from : guess(input);
        try {
            return run.script
                    .at(role.address(), CsvSource.class)
                    .measure(input, start, limit, TaskStage.preparing(run, role));
        } catch (Failure failure) {
            if (failure.isPassing()) {
                throw failure;
            }
            // Either the guess was wrong, or reading the rows will find the same and name its line.
            return new Extent(start, BROKEN, 0);
        }
    }

    private long guess(Input input) {
        long first = Math.max(0, from - LOOKED_BACK);
        try (InputStream text = input.open(first, from)) {
            byte[] before = text.readAllBytes();
            int at = before.length;
            while (at > 0 && before[at - 1] != '\n' && (before[at - 1] != '\r' || at == before.length)) {
                at--;
            }
            return first + at;
        } catch (IOException e) {
            throw input.unreadable(e);
        }
    }
}
