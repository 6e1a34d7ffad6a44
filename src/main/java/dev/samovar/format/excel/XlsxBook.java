package dev.samovar.format.excel;

import dev.samovar.data.Batch;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Spill;
import dev.samovar.flow.Run;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/**
 * A new .xlsx. Rows are rendered and packed on all cores and wait as packed pieces, since the top of a sheet, which
 * holds its size and the widths of its columns, is known only after the last row.
 */
final class XlsxBook implements Book {
    private static final int HELD_IN_MEMORY = 4 << 20;

    private final Store store;
    private final List<String> formats = new ArrayList<>(Looks.CODES);
    private final Map<String, PackedSheet> sheets = new HashMap<>();

    /** The memory that all workbooks of a run share, since {@code split-by} may keep thousands waiting for the commit. */
    private record Store(Spill spill, AtomicLong packedBytes, Queue<ByteBuilder> spareBuffers) {
        ByteBuilder buffer() {
            ByteBuilder spare = spareBuffers.poll();
            return spare != null ? spare : new ByteBuilder(0);
        }

        Deflated keep(Deflated piece) {
            return packedBytes.addAndGet(piece.packedLength()) > HELD_IN_MEMORY ? piece.movedTo(spill) : piece;
        }
    }

    XlsxBook(Run run) {
        store = run.shared(
                Store.class,
                Store.class,
                () -> new Store(run.spill(), new AtomicLong(), new ConcurrentLinkedQueue<>()));
    }

    @Override
    public synchronized Sheet startSheet(String name, Plan plan) {
        List<Heading> headings = plan.headings();
        PackedSheet sheet = new PackedSheet(
                headings, headings.stream().mapToInt(this::styleOf).toArray());
        sheets.put(name, sheet);
        return sheet;
    }

    private int styleOf(Heading heading) {
        if (heading.format() == null) {
            return Looks.GENERAL;
        }
        String code = heading.format().code();
        if (!formats.contains(code)) {
            formats.add(code);
        }
        return formats.indexOf(code);
    }

    @Override
    public synchronized void write(List<String> sheetOrder, OutputStream stream) throws IOException {
        OutputStream buffered = new BufferedOutputStream(stream, 1 << 16);
        ZipArchiveOutputStream zip = new ZipArchiveOutputStream(buffered);
        for (Map.Entry<String, String> part :
                XlsxParts.around(sheetOrder, formats).entrySet()) {
            Deflated.addEntry(part.getKey(), List.of(Deflated.of(part.getValue())), zip);
        }
        for (int index = 0; index < sheetOrder.size(); index++) {
            PackedSheet sheet = Objects.requireNonNull(sheets.get(sheetOrder.get(index)));
            Deflated.addEntry(XlsxParts.sheetPath(index), sheet.whole(index == 0), zip);
        }
        zip.finish();
        buffered.flush();
    }

    private final class PackedSheet implements Sheet {
        private final List<Heading> headings;
        private final RowRenderer renderer;
        private final Widths widths;
        private final List<Deflated> pieces = new ArrayList<>();
        private int lastRow = 1;

        PackedSheet(List<Heading> headings, int[] styles) {
            this.headings = headings;
            this.renderer = new RowRenderer(styles);
            this.widths = new Widths(headings);
        }

        @Override
        public int capacity() {
            return CellNames.LAST_ROW - 1;
        }

        @Override
        public Runnable prepare(Batch rows, int before) {
            widths.measure(rows);
            ByteBuilder xml = store.buffer();
            List<Deflated> packed = new ArrayList<>();
            for (int row = 0; row < rows.size(); ) {
                xml.setSize(0);
                row = renderer.render(rows, row, before + 2, xml);
                packed.add(store.keep(Deflated.of(xml)));
            }
            store.spareBuffers().add(xml);
            return () -> {
                pieces.addAll(packed);
                lastRow += rows.size();
            };
        }

        List<Deflated> whole(boolean selected) {
            List<Deflated> whole = new ArrayList<>();
            whole.add(Deflated.of(XlsxParts.sheetTop(headings, widths, lastRow, selected, formats.size())));
            whole.addAll(pieces);
            whole.add(Deflated.of(XlsxParts.SHEET_END));
            return whole;
        }
    }
}
