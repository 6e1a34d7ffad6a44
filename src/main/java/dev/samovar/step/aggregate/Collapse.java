package dev.samovar.step.aggregate;

import dev.samovar.data.Batch;
import dev.samovar.data.Keys;
import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.step.keyed.Partitions;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes one row of each group of numbered rows. The groups that fit in memory appeared before all the others, so they
 * come out first, and only the rows of the others are partitioned.
 */
final class Collapse {
    private final Grouping grouping;
    private final Rows input;
    private final int depth;
    private final boolean counted;
    private final Schema output;
    private @Nullable Partitions others;

    Collapse(Grouping grouping, Rows numbered, int depth, boolean counted) {
        this.grouping = grouping;
        this.input = numbered;
        this.depth = depth;
        this.counted = counted;
        this.output = grouping.numbered(numbered.schema(), grouping.by());
    }

    Rows rows() {
        return Rows.concat(
                output,
                List.<Supplier<Rows>>of(this::inMemory, this::partitioned).iterator());
    }

    private Rows inMemory() {
        Summarised groups = new Summarised(grouping, input, depth, this::setAside);
        if (counted) {
            grouping.stage().dropped(groups.rows() - groups.table().size());
        }
        if (grouping.by().length == 0 && groups.rows() == 0) {
            groups.addEmptyGroup();
            grouping.stage().added(1);
        }
        return groups.results().atEnd(groups.table()::close);
    }

    private void setAside(Batch batch, Keys keys, int[] rows) {
        if (others == null) {
            others = new Partitions(input.schema(), grouping.stage().run(), depth);
        }
        others.add(others.pack(batch, keys, rows));
    }

    private Rows partitioned() {
        return others == null
                ? Rows.of(output, List.of())
                : others.merge(output, partition -> new Collapse(grouping, partition, depth + 1, counted).rows());
    }
}
