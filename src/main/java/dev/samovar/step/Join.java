package dev.samovar.step;

import dev.samovar.data.Batch;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Source;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.step.keyed.AllMatches;
import dev.samovar.step.keyed.Comparison;
import dev.samovar.step.keyed.Ignore;
import dev.samovar.step.keyed.Matching;
import dev.samovar.step.keyed.Pairing;
import dev.samovar.step.keyed.Pairs;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Combines each row with every matching row of another source.",
        details = "Rows keep their order, each with its matches in theirs; the other source's unmatched rows come last."
                + " Keys match as in `lookup`, and a null matches nothing. The other source is held in memory as far as"
                + " it fits, so it is best the smaller one.",
        example = "join: {with: {csv: data-in/payments.csv}, match: {id: order}, type: left}")
public record Join(
        @Doc("The other source, which is the right side.") Source with,

        @Doc("The key: each of our columns with theirs, or a list of names that both have. A cross join has none.")
        @Nullable
        ColumnPairs match,

        @Doc("Whose rows are kept when they have no match: nobody's (`inner`), ours (`left`), theirs (`right`) or"
                + " everybody's (`full`). `cross` combines every row with every row.")
        @Default("inner")
        Sides type,

        @Doc("Their columns to add, or a mapping that gives them new names. By default all, but a key column that has"
                + " the same name on both sides appears once. " + Taken.CLASH)
        @Nullable
        ColumnPairs take,

        @Doc(Ignore.DOC) @Default("[]") List<Ignore> ignore,

        @Doc("Whether a null in the key matches a null.") @Default("false")
        boolean matchNulls,

        @Doc("Whether a key column with the same name on both sides appears twice.") @Default("false")
        boolean bothKeys)
        implements Step {
    /** The types of join. */
    public enum Sides {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        CROSS
    }

    public Join {
        if (match == null && type != Sides.CROSS) {
            throw new Mistake(Place.NOWHERE, "the option \"match\" is missing.", "Name the key, or write  type: cross");
        }
        if (match != null && type == Sides.CROSS) {
            throw new Mistake(Place.NOWHERE, "a cross join takes no \"match\".", "Remove it, or choose another type.");
        }
    }

    @Override
    public boolean needsAllRows() {
        return type == Sides.RIGHT || type == Sides.FULL;
    }

    @Override
    public Rows bind(Rows input, Stage stage) {
        Rows other = stage.open(with);
        Schema ours = input.schema();
        Schema theirs = other.schema();
        int[] ourKey = match == null ? new int[0] : ours.positionsOf(match.keys());
        int[] theirKey = match == null ? new int[0] : theirs.positionsOf(match.values());
        int[] namesakes = IntStream.range(0, ourKey.length)
                .filter(pair -> !bothKeys
                        && ours.field(ourKey[pair])
                                .name()
                                .equalsIgnoreCase(theirs.field(theirKey[pair]).name()))
                .toArray();
        Taken taken = Taken.of(
                take,
                ours,
                theirs,
                Arrays.stream(namesakes).map(pair -> theirKey[pair]).toArray());

        // In a row that is only theirs, a key column that appears once holds their value.
        boolean keepTheirs = type == Sides.RIGHT || type == Sides.FULL;
        int[] shared = keepTheirs ? namesakes : new int[0];
        int[] kept = IntStream.concat(
                        Arrays.stream(taken.positions()), Arrays.stream(shared).map(pair -> theirKey[pair]))
                .toArray();
        Schema output = ours.plus(taken.fields());
        for (int pair : shared) {
            output = output.with(ourKey[pair], Pairs.shared(ours.field(ourKey[pair]), theirs.field(theirKey[pair])));
        }
        int width = output.size();
        Comparison keys = new Comparison(ours, ourKey, theirs, theirKey, ignore, stage).matchingNulls(matchNulls);
        Pairing pairing = new AllMatches(type == Sides.LEFT || type == Sides.FULL, keepTheirs, stage);
        return new Matching(keys, kept, pairing, stage).run(input, other, output, (pairs, ledger) -> {
            Batch joined = pairs.batch();
            for (int i = 0; i < shared.length; i++) {
                int position = ourKey[shared[i]];
                int[] onlyTheirs = pairs.rows(Pairs.Outcome.ONLY_THEIRS);
                joined = joined.with(
                        position, Pairs.shared(joined.column(position), joined.column(width + i), onlyTheirs));
            }
            return joined.project(Selection.range(0, width));
        });
    }

    @Override
    public List<Source> sources() {
        return List.of(with);
    }

    @Override
    public Need need() {
        return match == null
                ? Need.Plain.ANY_ROWS
                : new Need.Matches(
                        Comparison.keys(match.keys(), match.values(), ignore),
                        type == Sides.INNER || type == Sides.LEFT);
    }
}
