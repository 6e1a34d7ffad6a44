package dev.samovar.step.aggregate;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.KeyTable;
import dev.samovar.data.Keys;
import dev.samovar.data.Origins;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Spool;
import dev.samovar.step.keyed.Numbered;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The groups of numbered rows that fit in memory together: their table, their summary and the key of each. */
final class Summarised {
    private final Grouping grouping;
    private final Summary summary;
    private final GroupTable table;
    private final int[] keyAndNumber;
    private final Spool keys;
    private long rows;

    /** Takes the rows that belong to other groups, in order. */
    interface Overflow {
        void add(Batch numbered, Keys keys, int[] rows);
    }

    /** Reads the input to its end. */
    Summarised(Grouping grouping, Rows numbered, int depth, Overflow overflow) {
        Run run = grouping.stage().run();
        this.grouping = grouping;
        summary = grouping.summaries().get();
        table = new GroupTable(grouping.by(), summary, run, depth);
        keyAndNumber = Arrays.copyOf(grouping.by(), grouping.by().length + 1);
        keyAndNumber[grouping.by().length] = numbered.schema().size() - 1;
        keys = new Spool(numbered.schema().project(keyAndNumber), run);
        numbered.drain((batch, ledger) -> table.search(batch), search -> add(search, overflow));
    }

    private void add(GroupTable.Search search, Overflow overflow) {
        Batch batch = search.batch();
        int before = table.size();
        int[] groups = table.number(search);
        if (table.size() > before) {
            keepKeys(batch, groups, before);
        }
        if (table.isFull() && GroupTable.anyAbsent(groups)) {
            Selection known = new Selection(groups.length);
            Selection others = new Selection(groups.length);
            for (int row = 0; row < groups.length; row++) {
                (groups[row] == KeyTable.ABSENT ? others : known).add(row);
            }
            overflow.add(batch, search.keys(), others.toArray());
            batch = batch.select(known.toArray());
            groups = Arrays.stream(groups)
                    .filter(group -> group != KeyTable.ABSENT)
                    .toArray();
        }
        summary.add(groups, batch);
        rows += groups.length;
    }

    private void keepKeys(Batch batch, int[] groups, int firstNew) {
        int[] firsts = new int[table.size() - firstNew];
        long[] places = new long[firsts.length];
        for (int row = 0, found = 0; found < firsts.length; row++) {
            if (groups[row] == firstNew + found) {
                places[found] = batch.origins().placeAt(row);
                firsts[found++] = row;
            }
        }
        List<Column> columns = batch.project(keyAndNumber).select(firsts).columns();
        keys.add(keys.pack(Batch.of(firsts.length, columns, Origins.at(places))));
    }

    /** Makes the one group that there is even without rows, if there is no key. */
    void addEmptyGroup() {
        summary.grow(1);
        keys.add(keys.pack(Numbered.batch(Batch.of(1, List.of(), Origins.at(new long[1])), 0)));
    }

    /** How many rows have gone into these groups. */
    long rows() {
        return rows;
    }

    GroupTable table() {
        return table;
    }

    /** A row for each group: its key, its results, and the number of its first row. It can be called once. */
    Rows results() {
        summary.finish();
        AtomicInteger written = new AtomicInteger();
        Schema output = grouping.numbered(keys.schema(), Selection.range(0, grouping.by().length));
        return keys.rows()
                .expand(output, batch -> {
                    int first = written.getAndAdd(batch.size());
                    Rows.Task task = ledger -> insert(batch, grouping.write(summary, first, batch));
                    return List.of(task).iterator();
                })
                .atEnd(keys::close);
    }

    /** Puts columns between a numbered batch's own and its numbers. */
    static Batch insert(Batch numbered, List<Column> columns) {
        int last = numbered.width() - 1;
        Batch widened = numbered.project(Selection.range(0, last)).plus(columns);
        return widened.with(widened.width(), numbered.column(last));
    }

    /** Frees the memory of groups whose results are not wanted. */
    void discard() {
        table.close();
        keys.close();
    }
}
