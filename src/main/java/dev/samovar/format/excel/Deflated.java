package dev.samovar.format.excel;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Spill;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/**
 * A piece of a zip entry, packed on its own. Each piece ends on a byte boundary and refers to no other, so pieces can be
 * packed on any thread and then be joined as they are.
 *
 * @param length of the bytes before they were packed
 */
record Deflated(Supplier<byte[]> packed, int packedLength, int length, int checksum) {
    /** An empty last block. */
    private static final Deflated END = new Deflated(() -> new byte[] {3, 0}, 2, 0, 0);

    private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 12, 0);
    private static final int CRC_POLYNOMIAL = 0xEDB88320;

    static Deflated of(String text) {
        return of(new ByteBuilder(text.length()).add(text));
    }

    static Deflated of(ByteBuilder bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes.array(), 0, bytes.size());
        ByteBuilder packed = new ByteBuilder(bytes.size() / 4 + 64);
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        try {
            deflater.setInput(bytes.array(), 0, bytes.size());
            for (int room = bytes.size() / 4 + 64, made = room; made == room; packed.setSize(packed.size() + made)) {
                made = deflater.deflate(packed.reserve(room), packed.size(), room, Deflater.SYNC_FLUSH);
            }
        } finally {
            deflater.end();
        }
        byte[] exact = Arrays.copyOf(packed.array(), packed.size());
        return new Deflated(() -> exact, packed.size(), bytes.size(), (int) checksum.getValue());
    }

    /** The same piece, waiting on disk. */
    Deflated movedTo(Spill spill) {
        Spill.Extent extent = spill.write(packed.get(), 0, packedLength);
        return new Deflated(() -> spill.read(extent), packedLength, length, checksum);
    }

    /** Adds an entry made of these pieces. Its sizes are known beforehand, so it has Zip64 fields only if it must. */
    static void addEntry(String name, List<Deflated> pieces, ZipArchiveOutputStream zip) throws IOException {
        long length = 0;
        long packedLength = END.packedLength;
        int checksum = 0;
        for (Deflated piece : pieces) {
            length += piece.length;
            packedLength += piece.packedLength;
            checksum = shifted(checksum, piece.length) ^ piece.checksum;
        }
        ZipArchiveEntry entry = new ZipArchiveEntry(name);
        entry.setMethod(ZipArchiveEntry.DEFLATED);
        entry.setTimeLocal(FIXED_TIME);
        entry.setSize(length);
        entry.setCompressedSize(packedLength);
        entry.setCrc(Integer.toUnsignedLong(checksum));
        zip.addRawArchiveEntry(entry, new SequenceInputStream(oneByOne(pieces), END.stream()));
    }

    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else
    private static InputStream oneByOne(List<Deflated> pieces) {
        Iterator<Deflated> remaining = pieces.iterator();
        return new SequenceInputStream(new Enumeration<InputStream>() {
            @Override
            public boolean hasMoreElements() {
                return remaining.hasNext();
            }

            @Override
            public InputStream nextElement() {
                return remaining.next().stream();
            }
        });
    }

    private InputStream stream() {
        return new ByteArrayInputStream(packed.get(), 0, packedLength);
    }

    /** What a CRC-32 contributes once so many more bytes have followed: it is multiplied by x^8 for each. */
    private static int shifted(int checksum, int bytes) {
        int result = checksum;
        int power = 1 << (31 - 8);
        for (int rest = bytes; rest != 0; rest >>>= 1) {
            if ((rest & 1) != 0) {
                result = product(result, power);
            }
            power = product(power, power);
        }
        return result;
    }

    /** Of two polynomials whose highest bit is x^0, modulo that of CRC-32. */
    private static int product(int one, int other) {
        int product = 0;
        for (int bits = one, term = other; bits != 0; bits <<= 1) {
            product ^= bits < 0 ? term : 0;
            term = (term >>> 1) ^ ((term & 1) == 0 ? 0 : CRC_POLYNOMIAL);
        }
        return product;
    }
}
