package dev.samovar.format.excel;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Bytes;
import dev.samovar.data.Spill;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The table of texts that the cells of an .xlsx refer to by number. The first are held in memory. The rest lie in
 * pages on disk, which cells mostly ask for in order. Once read, it is safe for several threads.
 */
final class SharedStrings {
    private static final long ITEM = XmlCursor.name("si");
    private static final long TEXT = XmlCursor.name("t");
    private static final long PHONETIC = XmlCursor.name("rPh");
    private static final int MOST_IN_MEMORY = 64 << 20;
    private static final int PAGE_BYTES = 8 << 10;
    private static final int USUAL_BLOCK_TEXT = 512 << 10;
    private static final int MOST_BLOCK_TEXT = 16 << 20;
    private static final int CACHED_PAGES = 64;

    private final Spill spill;
    private final long allowance;
    private final Page held;
    private final List<Spill.Extent> extents = new ArrayList<>();
    private final Cached[] cache = new Cached[CACHED_PAGES];
    private Page filling;
    private int[] firstOfPage = new int[16];
    private int count;
    private int longest;
    private long totalBytes;

    /** Texts one after another; on disk they are followed by where each begins, and by where that list begins. */
    private static final class Page {
        private final ByteBuilder bytes;
        private int[] starts = new int[256];
        private int count;

        Page(int capacity) {
            bytes = new ByteBuilder(capacity);
        }

        void endText() {
            if (++count == starts.length) {
                starts = Arrays.copyOf(starts, 2 * count);
            }
            starts[count] = bytes.size();
        }

        long footprint() {
            return bytes.size() + 8L * count;
        }
    }

    private record Cached(int page, byte[] bytes, int listStart) {}

    SharedStrings(long xmlBytes, Spill spill) {
        this.spill = spill;
        this.allowance = Math.min(MOST_IN_MEMORY, spill.budget() / 4);
        this.held = new Page((int) Math.min(allowance, xmlBytes / 2));
        this.filling = held;
    }

    void read(InputStream xmlStream) {
        new XmlBlocks(xmlStream, "si", Long.MAX_VALUE).forEachTag(xml -> {
            if (xml.opens(ITEM)) {
                add(xml);
            }
        });
        if (filling != held) {
            turnPage();
        }
    }

    private void add(XmlCursor xml) {
        int start = filling.bytes.size();
        richText(xml, ITEM, filling.bytes);
        longest = Math.max(longest, filling.bytes.size() - start);
        totalBytes += filling.bytes.size() - start;
        filling.endText();
        if (++count == Integer.MAX_VALUE) {
            throw Damage.pastLimit("it has more texts than the limit of 2 billion.");
        }
        if (filling.footprint() >= (filling == held ? allowance : PAGE_BYTES)) {
            turnPage();
        }
    }

    /** Adds the text of all runs in the element that has just opened, without the readings that Japanese text has. */
    static void richText(XmlCursor xml, long element, ByteBuilder out) {
        boolean phonetic = false;
        for (boolean more = !xml.isEmpty(); more && xml.nextWithin(element); ) {
            if (xml.opens(TEXT) && !phonetic) {
                xml.text(out);
            } else if (xml.opens(PHONETIC) || xml.closes(PHONETIC)) {
                phonetic = xml.opens(PHONETIC) && !xml.isEmpty();
            }
        }
    }

    private void turnPage() {
        if (filling != held && filling.count > 0) {
            if (extents.size() == firstOfPage.length) {
                firstOfPage = Arrays.copyOf(firstOfPage, 2 * extents.size());
            }
            firstOfPage[extents.size()] = count - filling.count;
            // The last of these is also where the list begins.
            for (int text = 0; text <= filling.count; text++) {
                filling.bytes.addWord(filling.starts[text]);
            }
            extents.add(spill.write(filling.bytes.array(), 0, filling.bytes.size()));
        }
        filling = new Page(2 * PAGE_BYTES);
    }

    /** How many cells a block may have, since it holds a copy of the text of each. */
    int cellsPerBlock() {
        long average = totalBytes / Math.max(1, count);
        return 1 + (int) Math.min(USUAL_BLOCK_TEXT / (1 + average), MOST_BLOCK_TEXT / (1 + longest));
    }

    void copy(int index, ByteBuilder out) {
        if (index < held.count) {
            out.addValue(held.bytes.array(), held.starts[index], held.starts[index + 1] - held.starts[index]);
        } else {
            copyFromDisk(index, out);
        }
    }

    private void copyFromDisk(int index, ByteBuilder out) {
        if (index >= count) {
            throw new Damage("a cell refers to a text that it lacks");
        }
        int found = Arrays.binarySearch(firstOfPage, 0, extents.size(), index);
        int page = found >= 0 ? found : ~found - 1;
        // Threads may race for a slot, which at worst costs a read.
        Cached cached = cache[page % CACHED_PAGES];
        if (cached == null || cached.page() != page) {
            Spill.Extent extent = extents.get(page);
            byte[] bytes = spill.read(extent);
            cached = new Cached(page, bytes, (int) Bytes.word(bytes, extent.length() - 8));
            if (bytes.length <= 4 * PAGE_BYTES) {
                cache[page % CACHED_PAGES] = cached;
            }
        }
        int entry = cached.listStart() + 8 * (index - firstOfPage[page]);
        int start = (int) Bytes.word(cached.bytes(), entry);
        out.addValue(cached.bytes(), start, (int) Bytes.word(cached.bytes(), entry + 8) - start);
    }
}
