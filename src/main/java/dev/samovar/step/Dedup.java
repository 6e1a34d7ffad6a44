package dev.samovar.step;

import dev.samovar.data.Keys;
import dev.samovar.flow.Outlet;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.flow.StreamName;
import dev.samovar.flow.Verdicts;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Named;
import dev.samovar.spec.Shorthand;
import dev.samovar.step.keyed.FirstRows;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Kind(summary = "Drops rows that repeat an earlier row, wholly or in some columns.", example = "dedup: [name, phone]")
public record Dedup(
        @Doc("The columns in which rows must agree to be duplicates. Nulls equal each other.")
        @Shorthand
        @Default("all")
        Columns by,

        @Doc("The stream that gets the dropped rows.") @Named("else") @Nullable
        StreamName otherwise,

        @Doc("Whether to drop rows whose key an earlier run has let through, too.") @Default("false")
        boolean remember)
        implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        int[] positions = by.positionsIn(input.schema());
        Outlet outlet = otherwise == null ? null : stage.outlet(otherwise, input.schema());
        return FirstRows.judge(
                input,
                batch -> Keys.of(batch, positions),
                (batch, firsts, ledger) -> {
                    Verdicts verdicts = stage.judge(batch, ledger);
                    verdicts.keepOnly(
                            remember
                                    ? stage.keyMemory().admit(Keys.of(batch, positions), firsts, batch.origins())
                                    : firsts);
                    if (outlet != null) {
                        outlet.send(batch.select(verdicts.dropped()), ledger);
                    }
                    return verdicts.apply(batch);
                },
                stage.run());
    }

    @Override
    public List<StreamName> outlets() {
        return otherwise == null ? List.of() : List.of(otherwise);
    }

    @Override
    public boolean passesRowsOnce() {
        return remember;
    }
}
