package dev.samovar.spark.task;

import dev.samovar.data.Batch;
import dev.samovar.data.Schema;
import dev.samovar.engine.Diversion;
import dev.samovar.engine.OnError;
import dev.samovar.engine.Uncounted;
import dev.samovar.expression.Scope;
import dev.samovar.flow.BadRow;
import dev.samovar.flow.Bookmark;
import dev.samovar.flow.KeyMemory;
import dev.samovar.flow.Outlet;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Share;
import dev.samovar.flow.Source;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.flow.StreamName;
import dev.samovar.problem.Place;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A source, step or target within one task. */
final class TaskStage implements Stage, Share {
    private final TaskRun run;
    private final Role role;
    private final Outcome.Tally tally;
    private final Queue<Rows> sources = new ArrayDeque<>();
    private final Queue<Batch> branchRows = new ArrayDeque<>();
    private final Map<String, Schema> outlets = new HashMap<>();
    private Predicate<BadRow> diverter = bad -> false;
    private @Nullable String branch;
    private long rowsBefore;
    private long seed;

    TaskStage(TaskRun run, Role role) {
        this(run, role, new Outcome.Tally());
        run.outcome.tallies.put(role.number(), tally);
    }

    /** For work that prepares a stage's own, and so has no counts. */
    static Stage preparing(TaskRun run, Role role) {
        return new TaskStage(run, role, new Outcome.Tally()).uncounted();
    }

    private TaskStage(TaskRun run, Role role, Outcome.Tally tally) {
        this.run = run;
        this.role = role;
        this.tally = tally;
        this.seed = run.seedOf(role.number());
    }

    /** The step's output or, given a name, the rows that it sends down that branch. */
    Rows apply(Rows input, List<Rows> further, long before, @Nullable String wanted) {
        Step step = run.script.at(role.address(), Step.class);
        Diversion diversion = run.script.diversionOf(step);
        sources.addAll(further);
        rowsBefore = before;
        branch = wanted;
        if (diversion != null) {
            outlets.put(diversion.stream().name(), diversion.columnsAfter(input.schema()));
            diverter = bad -> divert(diversion, bad, input.schema());
        }
        Rows output = counted(step.bind(input, this));
        return wanted == null ? output : branchOf(output, Objects.requireNonNull(outlets.get(wanted)));
    }

    private boolean divert(Diversion diversion, BadRow bad, Schema input) {
        Batch row = diversion.rowsOf(List.of(bad), input);
        if (row != null && diversion.stream().name().equals(branch)) {
            branchRows.add(row);
        }
        return row != null;
    }

    /** The main rows are made and thrown away, since making them is what fills the branch. */
    private Rows branchOf(Rows output, Schema schema) {
        Iterator<Batch> main = output.iterator();
        return new Rows(schema, () -> {
            while (branchRows.isEmpty() && main.hasNext()) {
                main.next();
            }
            return branchRows.isEmpty() ? null : Rows.ready(branchRows.remove());
        });
    }

    Rows counted(Rows rows) {
        int most = run.script.batchRows;
        return (most == Integer.MAX_VALUE ? rows : rows.sliced(most)).map(rows.schema(), (batch, ledger) -> {
            ledger.later(() -> wrote(batch.size()));
            return batch;
        });
    }

    void wrote(long rows) {
        tally.out += rows;
    }

    @Override
    public Run run() {
        return run;
    }

    @Override
    public String name() {
        return role.name();
    }

    @Override
    public Place place() {
        return role.place();
    }

    @Override
    public void dropped(long rows) {
        tally.dropped += rows;
    }

    @Override
    public void added(long rows) {
        tally.added += rows;
    }

    /** The driver applies {@code on-error}; a task only stops once that is sure to end the run. */
    @Override
    public void reject(BadRow row) {
        if (diverter.test(row)) {
            tally.diverted++;
            return;
        }
        List<Outcome.Bad> all = run.outcome.badRows;
        all.add(new Outcome.Bad(
                role.number(), run.detour.placeOf(row.place()), row.column(), row.reason(), row.fatal(), row.text()));
        OnError onError = run.script.route().onError();
        if (row.fatal() || onError.reject() == null || (onError.limit() != null && all.size() > onError.limit())) {
            throw run.stop();
        }
    }

    @Override
    public Rows open(Source source) {
        return sources.remove();
    }

    @Override
    public Outlet outlet(StreamName stream, Schema schema) {
        outlets.put(stream.name(), schema);
        return stream.name().equals(branch)
                ? (batch, ledger) -> ledger.later(() -> branchRows.add(batch))
                : (batch, ledger) -> {};
    }

    @Override
    public boolean mayStopEarly() {
        return false;
    }

    @Override
    public KeyMemory keyMemory(@Nullable Duration within) {
        throw new IllegalStateException("only the driver remembers keys");
    }

    @Override
    public Bookmark bookmark(String subject) {
        throw new IllegalStateException("only the driver remembers");
    }

    @Override
    public Stage uncounted() {
        return new Uncounted(this);
    }

    @Override
    public Scope scope(Schema schema) {
        return new Scope(schema, run.parameters(), run.now(), () -> seed++);
    }

    @Override
    public Share share() {
        return this;
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public long rowsBefore() {
        return rowsBefore;
    }

    @Override
    public long[] sum(String what, Supplier<long[]> own) {
        return role.alone() ? own.get() : run.ask(new Question.Figure(role.address(), what, true), own);
    }

    @Override
    public int greatest(String what, int own) {
        return role.alone()
                ? own
                : (int) run.ask(new Question.Figure(role.address(), what, false), () -> new long[] {own})[0];
    }
}
