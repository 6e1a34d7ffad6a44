package dev.samovar.format.excel;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One reading of a sheet of an .xlsx. */
final class XlsxSheet implements Workbook.Reader {
    private static final long ROWS = XmlCursor.name("sheetData");
    private static final long MERGE = XmlCursor.name("mergeCell");

    /** Of the XML of a short cell. */
    private static final int CELL_BYTES = 16;

    private final Outline outline;
    private final XmlBlocks blocks;
    private final SheetParser.Context context;
    private final LongConsumer progress;
    private long position;

    /** What must be known before the first row. Merged areas stand after the last, so this costs a pass of its own. */
    static final class Outline {
        private final List<Area> merged = new ArrayList<>();
        private long offset;
        private long rowsEnd = -1;

        Outline(InputStream xmlStream) {
            XmlBlocks all = new XmlBlocks(xmlStream, "", Long.MAX_VALUE);
            for (XmlBlocks.Block block; (block = all.next(XmlBlocks.USUAL_BYTES)) != null; offset += block.length()) {
                if (rowsEnd >= 0 || block.has('t', 'D')) {
                    block.parse(this::take);
                } else {
                    block.discard();
                }
            }
            if (rowsEnd < 0) {
                throw new Damage("the rows of a sheet have no end");
            }
        }

        private boolean take(XmlCursor xml) {
            while (xml.next()) {
                if (xml.closes(ROWS) || (xml.opens(ROWS) && xml.isEmpty())) {
                    rowsEnd = offset + xml.tagStart();
                } else if (xml.opens(MERGE)) {
                    add(Area.parse(xml.attributes("ref").getOrDefault("ref", "")));
                }
            }
            return true;
        }

        private void add(@Nullable Area area) {
            if (area != null && area.bottom() != Area.OPEN && area.right() != Area.OPEN) {
                Merges.add(area, merged);
            }
        }
    }

    /** The progress is told how many bytes of XML have been read. */
    XlsxSheet(Outline outline, InputStream xmlStream, SheetParser.Context context, LongConsumer progress) {
        this.outline = outline;
        this.blocks = new XmlBlocks(xmlStream, "row", outline.rowsEnd);
        this.context = context;
        this.progress = progress;
    }

    @Override
    public List<Area> merged() {
        return outline.merged;
    }

    @Override
    public @Nullable Supplier<CellBlock> next(int cells) {
        int allowed = Math.min(cells, context.strings().cellsPerBlock());
        XmlBlocks.Block block = blocks.next(allowed * CELL_BYTES);
        if (block == null) {
            return null;
        }
        position += block.length();
        progress.accept(position);
        return () -> block.parse(xml -> new SheetParser(context, xml, allowed / 2).parse());
    }
}
