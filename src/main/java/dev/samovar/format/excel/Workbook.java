package dev.samovar.format.excel;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A workbook that is being read, in any of Excel's formats. Whatever it does may throw {@link Damage}. */
interface Workbook {
    /** A sheet of cells, which is read only when it is opened. */
    record Tab(String name, boolean hidden, Supplier<Reader> opener) {}

    /** One reading of a sheet, from its top. */
    interface Reader {
        List<Area> merged();

        /**
         * The next rows, whose cells can be got on any thread, or null at the end.
         *
         * @param cells about how many it should hold at most
         */
        @Nullable
        Supplier<CellBlock> next(int cells);
    }

    List<Tab> tabs();
}
