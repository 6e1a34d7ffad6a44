package dev.samovar.format;

import dev.samovar.data.Batch;
import dev.samovar.data.Origins;
import dev.samovar.data.Selection;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.util.Locale;
import java.util.Set;

/** Notices a table that ends in a line of totals. That could be data, so it stays, but it would double every sum. */
final class Totals {
    private static final Set<String> WORDS = Set.of("total", "totals", "grand total", "sum", "合计", "总计", "共计", "合計");

    private Totals() {}

    static Rows noticing(Rows rows, String name, Run run) {
        return rows.map(rows.schema(), (batch, ledger) -> {
            // A batch does not know whether it is the last, and a line of totals elsewhere is worth a word too.
            Batch last = batch.select(Selection.range(Math.max(0, batch.size() - 1), batch.size()));
            String label = last.size() == 0 ? null : last.column(0).text(0);
            if (label != null
                    && WORDS.contains(
                            label.replace(":", "").replace("：", "").strip().toLowerCase(Locale.ROOT))) {
                Place place = new Place(name, Origins.lineOf(last.origins().placeAt(0)));
                ledger.later(() -> run.say(place.say(Words.quote(label) + " looks like a line of totals, and is read as"
                        + " a row. To leave it out, give the source  skip-last: 1")));
            }
            return batch;
        });
    }
}
