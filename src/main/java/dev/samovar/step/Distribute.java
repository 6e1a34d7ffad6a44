package dev.samovar.step;

import dev.samovar.flow.Need;
import dev.samovar.flow.Outlet;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.flow.StreamName;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Whole;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

@Kind(
        summary = "Deals the rows out in turn: one goes on, and one to each of these streams.",
        example = "distribute: [second, third]")
public record Distribute(
        @Doc("The streams, in their turn.") @Whole @NotEmpty List<StreamName> streams) implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        List<Outlet> outlets = streams.stream()
                .map(stream -> stage.outlet(stream, input.schema()))
                .toList();
        AtomicLong seen = new AtomicLong(stage.share().rowsBefore());
        return input.inOrder(input.schema(), stage::judge, (batch, verdicts, ledger) -> {
            long before = seen.getAndAdd(batch.size());
            for (int i = 0; i < outlets.size(); i++) {
                outlets.get(i).send(batch.select(share(i + 1, before, batch.size())), ledger);
            }
            verdicts.keepOnly(share(0, before, batch.size()));
            return verdicts.apply(batch);
        });
    }

    private int[] share(int turn, long rowsBefore, int size) {
        int turns = streams.size() + 1;
        return IntStream.iterate(Math.floorMod(turn - rowsBefore, turns), row -> row < size, row -> row + turns)
                .toArray();
    }

    @Override
    public List<StreamName> outlets() {
        return streams;
    }

    @Override
    public Need need() {
        return Need.Plain.ROWS_BEFORE;
    }
}
