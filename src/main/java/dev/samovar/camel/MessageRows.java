package dev.samovar.camel;

import dev.samovar.data.Batch;
import dev.samovar.engine.Flow;
import dev.samovar.engine.RunStage;
import dev.samovar.engine.Safeguards;
import dev.samovar.flow.Rows;
import dev.samovar.format.inline.RowsSource;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * The body of a message between Samovar's source and its target. No row moves until something takes them, which can be
 * done once, before the exchange completes. Iterating gives a map for each row, so Camel can {@code split} them.
 */
public final class MessageRows implements Iterable<Map<String, @Nullable Object>> {
    private final ExchangeRun run;
    private final Flow flow;
    private final RunStage last;
    private final Rows rows;
    private final AtomicBoolean taken = new AtomicBoolean();

    MessageRows(ExchangeRun run, Flow flow, RunStage last, Rows rows) {
        this.run = run;
        this.flow = flow;
        this.last = last;
        this.rows = rows;
    }

    /** The values of a list of maps are inferred like the cells of a text file. */
    static MessageRows of(@Nullable Object body, Exchange exchange, Runner runner) {
        if (body instanceof MessageRows rows) {
            return rows;
        }
        if (!(body instanceof List<?> list) || !list.stream().allMatch(Map.class::isInstance)) {
            throw new Mistake(
                    Place.NOWHERE,
                    "the body is neither rows nor a list of maps.",
                    "Read it first, as in  unmarshal(samovar.format(\"csv\"))");
        }
        List<RowsSource.Row> written = new ArrayList<>();
        for (Object row : list) {
            List<String> names = new ArrayList<>();
            List<@Nullable String> values = new ArrayList<>();
            ((Map<?, ?>) row).forEach((name, value) -> {
                names.add(String.valueOf(name));
                values.add(value == null ? null : Messages.textOf(value));
            });
            written.add(new RowsSource.Row(names, values, new Place("message", written.size() + 1)));
        }
        return ExchangeRun.of(exchange, runner)
                .read(new Flow.From(new RowsSource(written, null), new Place("message", 0)));
    }

    public List<String> columns() {
        return rows.schema().names();
    }

    MessageRows then(Flow.Then step, Exchange exchange) {
        return run.attempt(() -> {
            List<Flow.Then> steps = new ArrayList<>(flow.steps());
            steps.add(step);
            Flow longer = checked(new Flow(flow.from(), steps, List.of()));
            RunStage stage = run.stageFor(step, exchange);
            return new MessageRows(run, longer, stage, stage.apply(step.step(), last, take()));
        });
    }

    /** Returns how many rows the target has written. */
    long writeTo(Flow.To to) {
        return run.attempt(() -> {
            checked(new Flow(flow.from(), flow.steps(), List.of(to)));
            RunStage stage = run.stageFor(to);
            stage.prepare(to.target(), last, rows.schema());
            stage.write(to.target(), take(), true);
            return stage.counts().out();
        });
    }

    private static Flow checked(Flow flow) {
        if (!flow.outlets().isEmpty()) {
            throw new Mistake(
                    flow.outlets().get(0).place(),
                    "a message has no branches, so the rows of the stream would be lost.",
                    "Write the flows in a route file, and run that with  samovar.route");
        }
        Safeguards.check(flow);
        return flow;
    }

    /** A second reader, such as a redelivery, would get only the rows that the first has left. */
    private Rows take() {
        if (taken.getAndSet(true)) {
            throw new Mistake(
                    Place.NOWHERE,
                    "the rows of a message can be taken only once.",
                    "Marshal them first, or give a route file several targets.");
        }
        return rows;
    }

    /** Values are a String, Long, BigDecimal, Double, Boolean, byte[] or of {@code java.time}. Undeclared cells are text. */
    @Override
    public Iterator<Map<String, @Nullable Object>> iterator() {
        Iterator<Batch> batches = run.attempt(() -> take().iterator());
        List<String> names = columns();
        run.readerStarted();
        return new Iterator<>() {
            private Batch batch = Batch.empty(rows.schema());
            private int row;
            private boolean ended;

            @Override
            public boolean hasNext() {
                while (row == batch.size() && !ended) {
                    ended = !run.attempt(batches::hasNext);
                    if (ended) {
                        run.readerEnded();
                    } else {
                        batch = run.attempt(batches::next);
                        row = 0;
                    }
                }
                return !ended;
            }

            @Override
            public Map<String, @Nullable Object> next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                Map<String, @Nullable Object> values = new LinkedHashMap<>();
                for (int column = 0; column < names.size(); column++) {
                    values.put(names.get(column), batch.column(column).get(row));
                }
                row++;
                return values;
            }
        };
    }

    @Override
    public String toString() {
        return "rows of " + String.join(", ", columns());
    }
}
