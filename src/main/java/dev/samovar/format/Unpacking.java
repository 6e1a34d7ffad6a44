package dev.samovar.format;

import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** The limit on what a packed file unpacks to. It is a ratio, so a large honest file passes and a bomb soon fails. */
public final class Unpacking {
    private static final long ALWAYS_ALLOWED = 512L << 20;
    private static final int MOST_TIMES = 200;

    private Unpacking() {}

    /** Fails if so many packed bytes may not give so many unpacked ones. */
    public static void check(long packed, long unpacked, String name) {
        if (unpacked > ALWAYS_ALLOWED && unpacked / MOST_TIMES > packed) {
            throw new Failure(
                    new Place(name, 0),
                    "the file unpacks to more than the limit of " + (ALWAYS_ALLOWED >> 20) + " MiB or " + MOST_TIMES
                            + " times its size, whichever is more.",
                    "If you trust it, unpack it yourself.");
        }
    }

    /** The bytes of an entry. The limit was checked against its stated size, so it must not outgrow that. */
    public static InputStream verified(InputStream bytes, ZipEntry stored) {
        CRC32 checksum = new CRC32();
        return new ProxyInputStream(new CheckedInputStream(bytes, checksum)) {
            private long size;

            @Override
            protected void afterRead(int count) throws IOException {
                size += Math.max(0, count);
                if (size > stored.getSize() || (count < 0 && checksum.getValue() != stored.getCrc())) {
                    throw new ZipException("the content is not what the archive's directory says");
                }
            }
        };
    }

    static InputStream gunzip(InputStream file, String name) throws IOException {
        BoundedInputStream packed =
                BoundedInputStream.builder().setInputStream(file).get();
        GZIPInputStream unpacking;
        try {
            unpacking = new GZIPInputStream(packed, 1 << 16);
        } catch (ZipException notGzip) {
            file.close();
            throw new Failure(
                    new Place(name, 0),
                    "this is not a gzip file.",
                    "If it is unpacked already, take .gz off its name.");
        }
        return new ProxyInputStream(unpacking) {
            private long unpacked;

            @Override
            protected void afterRead(int count) {
                unpacked += Math.max(0, count);
                check(packed.getCount(), unpacked, name);
            }
        };
    }

    /** An archive does not say how its names are encoded: Chinese Windows writes GBK, and most others UTF-8. */
    public static String nameOf(ZipArchiveEntry stored) {
        boolean utf8 = stored.getNameSource() != ZipArchiveEntry.NameSource.NAME
                || Arrays.equals(stored.getRawName(), stored.getName().getBytes(StandardCharsets.UTF_8));
        return utf8 ? stored.getName() : new String(stored.getRawName(), Charset.forName("GB18030"));
    }
}
