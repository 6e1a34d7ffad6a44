package dev.samovar.step.keyed;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.RowErrors;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.Type;
import dev.samovar.flow.KeyedSource;
import dev.samovar.flow.Ledger;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Source;
import dev.samovar.flow.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Brings our rows together with theirs by key: the work under lookup, join and diff. Theirs are held in memory while
 * ours stream past. If they do not fit, both sides are partitioned, and the result is the same.
 */
public final class Matching {
    private final Comparison keys;
    private final int[] taken;
    private final Pairing pairing;
    private final Stage stage;

    /** Of their rows, the {@code taken} columns are kept. */
    public Matching(Comparison keys, int[] taken, Pairing pairing, Stage stage) {
        this.keys = keys;
        this.taken = taken;
        this.pairing = pairing;
        this.stage = stage;
        if (pairing.looseKeys() > 0) {
            keys.asWritten(keys.size() - 1);
        }
    }

    /** The step's output, which {@code finish} makes of the pairs, on any thread. No row moves until it is read. */
    public Rows run(Rows ours, Rows theirs, Schema output, BiFunction<Pairs, Ledger, Batch> finish) {
        return Rows.later(output, () -> start(keys.ours().inspect(ours), theirs, output, finish));
    }

    /** The same, where their rows come from a source that may be able to fetch just those that ours need. */
    public Rows run(Rows ours, Source source, Rows theirs, Schema output, BiFunction<Pairs, Ledger, Batch> finish) {
        if (!(source instanceof KeyedSource keyed)
                || pairing.looseKeys() > 0
                || stage.share().isRemote()) {
            return run(ours, theirs, output, finish);
        }
        return Rows.later(output, () -> {
            Narrowing.Inputs inputs =
                    new Narrowing(keyed, keys, stage).apply(keys.ours().inspect(ours), theirs);
            return start(inputs.ours(), inputs.theirs(), output, finish);
        });
    }

    private Rows start(Rows ours, Rows theirs, Schema output, BiFunction<Pairs, Ledger, Batch> finish) {
        int width = ours.schema().size();
        int[] all = Selection.range(0, width);
        Rows ourKeyed = stage.each(
                ours,
                keyed(ours.schema(), all),
                (batch, verdicts) -> keyed(keys.ours().spell(batch, verdicts, true), batch, all));
        Rows theirKeyed =
                stage.each(keys.theirs().inspect(theirs), keyed(theirs.schema(), taken), (batch, verdicts) -> {
                    // Were one of their rows set aside, ours would quietly lose their match.
                    RowErrors fatal = RowErrors.of(verdicts::abort, verdicts::abort);
                    return keyed(keys.theirs().spell(batch, fatal, true), batch, taken);
                });
        return match(ourKeyed, Numbered.rows(theirKeyed), 0)
                .map(output, (batch, ledger) -> finish.apply(new Pairs(batch, width), ledger));
    }

    private Schema keyed(Schema schema, int[] kept) {
        List<Field> fields = new ArrayList<>(Collections.nCopies(keys.size(), new Field("", Type.CELL)));
        Arrays.stream(kept).forEach(position -> fields.add(schema.field(position)));
        return unnamed(fields);
    }

    private static Batch keyed(List<Column> key, Batch batch, int[] kept) {
        int[] order = new int[key.size() + kept.length];
        for (int i = 0; i < order.length; i++) {
            order[i] = i < key.size() ? batch.width() + i : kept[i - key.size()];
        }
        return batch.plus(key).project(order);
    }

    /** Fields under names that cannot clash. */
    static Schema unnamed(List<Field> fields) {
        List<Field> renamed = new ArrayList<>();
        for (Field field : fields) {
            renamed.add(field.renamed(Integer.toString(renamed.size())));
        }
        return new Schema(renamed);
    }

    /** Below depth 0 our rows are numbered, and so is the result. */
    private Rows match(Rows ours, Rows theirs, int depth) {
        Index index = new Index(theirs, keys.size(), keys.size() - pairing.looseKeys(), stage.run(), depth);
        Partitions theirParts = index.overflow();
        if (theirParts == null) {
            Rows pairs = pairing.pair(ours, index).atEnd(index::release);
            return depth == 0 ? pairs : pairs.project(numberLast(ours.schema(), pairs.schema()));
        }
        Rows numbered = depth == 0 ? Numbered.rows(ours) : ours;
        Partitions ourParts = new Partitions(numbered.schema(), stage.run(), depth);
        numbered.drain((batch, ledger) -> ourParts.pack(batch, index.exactKeys(batch)), ourParts::add);
        Schema paired = index.paired(numbered.schema());
        Rows merged = ourParts.mergeEach(
                paired.project(numberLast(numbered.schema(), paired)),
                part -> ourParts.isEmpty(part) && theirParts.isEmpty(part)
                        ? null
                        : match(ourParts.rows(part), theirParts.rows(part), depth + 1));
        return depth == 0 ? Numbered.plain(merged) : merged;
    }

    /** The order that moves our number from the midst of the pairs to their end. */
    private int[] numberLast(Schema ours, Schema paired) {
        int number = ours.size() - keys.size() - 1;
        int[] order = Arrays.copyOf(paired.positionsExcept(number), paired.size());
        order[order.length - 1] = number;
        return order;
    }
}
