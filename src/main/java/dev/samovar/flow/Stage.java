package dev.samovar.flow;

import dev.samovar.data.Batch;
import dev.samovar.data.Schema;
import dev.samovar.expression.Scope;
import dev.samovar.problem.Place;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One source, step or target within one run. The engine counts the rows that go in and out; the stage accounts for the
 * difference, and a run whose counts do not add up publishes nothing.
 */
public interface Stage {
    /** Works on one batch, on any thread. The result has the input's rows; the verdicts say which of them go on. */
    @FunctionalInterface
    interface Work {
        Batch apply(Batch batch, Verdicts verdicts);
    }

    Run run();

    /** The {@code name} in the route, or else the kind; no two stages of a route have the same. */
    String name();

    /** Where the route has it. */
    Place place();

    /** Counts rows that go no further here: filtered out, sent down a branch, or merged into another row. */
    void dropped(long rows);

    /** Counts rows that come out beyond those that went in. */
    void added(long rows);

    /** Applies {@code on-error} to a row at once, so it is for work that is in order already; else see {@link #judge}. */
    void reject(BadRow row);

    /** The same for some rows of one batch, of which all or none are fatal. */
    default void reject(List<BadRow> rows) {
        rows.forEach(this::reject);
    }

    /** Opens a further source of a step, such as a lookup's. It is counted as a stage of its own. */
    Rows open(Source source);

    /** Starts one of the step's {@link Step#outlets}. */
    Outlet outlet(StreamName stream, Schema schema);

    /** Whether the input may be left unread, which it may not if a branch leaves it on the way here. */
    boolean mayStopEarly();

    /** The keys that this stage has let through in earlier runs: within a duration, or if that is null, ever. */
    KeyMemory keyMemory(@Nullable Duration within);

    /** What this stage remembers about something that it reads, such as {@code table orders on shop}. */
    Bookmark bookmark(String subject);

    /** This stage for a further pass over rows that are counted already: it counts and rejects nothing. */
    Stage uncounted();

    /** Which of the rows this stage has. */
    default Share share() {
        return Share.WHOLE;
    }

    /** What the names in an expression over these columns stand for. */
    default Scope scope(Schema schema) {
        return new Scope(schema, run().parameters(), run().now(), run()::nextSeed);
    }

    /** Starts the verdicts on a batch, which take effect when its ledger is settled. */
    default Verdicts judge(Batch batch, Ledger ledger) {
        return new Verdicts(this, batch, ledger);
    }

    /** The whole of a step that works row by row. */
    default Rows each(Rows input, Schema output, Work work) {
        return each(input, output, null, work);
    }

    /** The same, with the dropped rows going down a branch, as they came in. */
    default Rows each(Rows input, Schema output, @Nullable StreamName otherwise, Work work) {
        return each(input, output, otherwise, false, work);
    }

    /** The same; {@code inOrder} is for work that must see one batch after another, as random values do. */
    default Rows each(Rows input, Schema output, @Nullable StreamName otherwise, boolean inOrder, Work work) {
        Outlet outlet = otherwise == null ? null : outlet(otherwise, input.schema());
        BiFunction<Batch, Ledger, Batch> judged = (batch, ledger) -> {
            Verdicts verdicts = judge(batch, ledger);
            Batch result = work.apply(batch, verdicts);
            if (outlet != null) {
                outlet.send(batch.select(verdicts.dropped()), ledger);
            }
            return verdicts.apply(result);
        };
        return inOrder
                ? input.inOrder(output, (batch, ledger) -> batch, (batch, same, ledger) -> judged.apply(batch, ledger))
                : input.map(output, judged);
    }
}
