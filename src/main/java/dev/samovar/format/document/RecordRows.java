package dev.samovar.format.document;

import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.format.Input;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Words;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes rows of the records of one file, and notices the fields that no record has, which may be misspelt. */
public final class RecordRows {
    private final Schema schema;
    private final Input input;
    private final Stage stage;
    private final Set<String> unmatched;
    private boolean anyRecord;

    /** Hands out, in order, the work that fills each batch of records; that work runs on any thread. */
    @FunctionalInterface
    public interface Producer {
        @Nullable
        Supplier<Records> next();
    }

    private RecordRows(Schema schema, Input input, Stage stage) {
        this.schema = schema;
        this.input = input;
        this.stage = stage;
        this.unmatched = new LinkedHashSet<>(schema.names());
    }

    /** Rows of all that the records hold. */
    public static Rows of(List<String> names, Producer producer, Stage stage) {
        return new Rows(Schema.ofCells(names), () -> {
            Supplier<Records> work = producer.next();
            return work == null ? null : ledger -> work.get().toBatch(stage, ledger);
        });
    }

    /** Rows of the fields that a route asks for. */
    public static Rows ofFields(List<String> names, Producer producer, Input input, Stage stage) {
        RecordRows watch = new RecordRows(Schema.ofCells(names), input, stage);
        Producer watched = () -> {
            Supplier<Records> work = producer.next();
            return work == null ? null : () -> watch.note(work.get());
        };
        return of(names, watched, stage).then(watch::report);
    }

    private synchronized Records note(Records records) {
        anyRecord |= records.size() > records.faults().size();
        unmatched.removeIf(name -> records.hasMatched(schema.find(name)));
        return records;
    }

    private synchronized Rows report() {
        if (anyRecord && unmatched.size() == schema.size()) {
            throw new Failure(
                    input.at(0),
                    "no record has any of the fields " + schema + ".",
                    "A field's path starts at the record, not at the top of the file.");
        }
        if (anyRecord && !unmatched.isEmpty()) {
            stage.run().say(input.name() + ": no record has a value for " + Words.list(unmatched) + ".");
        }
        return Rows.of(schema, List.of());
    }
}
