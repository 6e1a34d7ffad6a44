package dev.samovar.routetest;

import dev.samovar.spec.Binder;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Node;

/** Rows that must come out. */
public record Expected(
        @Inline Sample sample,

        @Doc("Whether the rows may come in any order.") @Default("false")
        boolean anyOrder,

        @Doc("Whether there may be further columns.") @Default("false")
        boolean moreColumns) {
    public static final String DESCRIPTION = Sample.DESCRIPTION;

    public static Expected read(Node node, Binder binder) {
        return binder.bindRecord(Sample.spelledOut(node), Expected.class);
    }
}
