package dev.samovar.format;

import dev.samovar.data.Bytes;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Text formats read UTF-8 alone. Other encodings are transcoded on the way in, where a byte that is wrong becomes a
 * NUL. So one check, in the format, finds bad bytes of any encoding, and at a place where their line is known. It also
 * catches UTF-16 and binary files that are read as UTF-8, whose NULs no text file has.
 */
public final class Utf8 {
    private static final byte[] BOM = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private Utf8() {}

    static InputStream from(InputStream bytes, Charset charset) throws IOException {
        PushbackInputStream text = new PushbackInputStream(
                charset.equals(StandardCharsets.UTF_8) ? bytes : new Transcoder(bytes, charset), 3);
        byte[] start = text.readNBytes(BOM.length);
        if (!Arrays.equals(start, BOM)) {
            text.unread(start);
        }
        return text;
    }

    /** The position of the first byte that is not text, or -1. The array ends in {@link Bytes#SLACK}. */
    public static int firstBadByte(byte[] bytes, int from, int to) {
        if (isPlainlyText(bytes, from, to)) {
            return -1;
        }
        ByteBuffer remaining = ByteBuffer.wrap(bytes, from, to - from);
        StandardCharsets.UTF_8.newDecoder().decode(remaining, CharBuffer.allocate(to - from), true);
        int nul = Bytes.indexOf(bytes, from, remaining.position(), 0);
        return nul >= 0 || !remaining.hasRemaining() ? nul : remaining.position();
    }

    /** Whether a value that is not from a text file, and so may hold NUL, is UTF-8. */
    public static boolean isValid(byte[] bytes, int from, int to) {
        return isPlainlyText(bytes, from, to)
                || !StandardCharsets.UTF_8
                        .newDecoder()
                        .decode(ByteBuffer.wrap(bytes, from, to - from), CharBuffer.allocate(to - from), true)
                        .isError();
    }

    /**
     * Proves a word at a time that every character is of one to three bytes and in no range that has exceptions, which
     * holds for Latin, Cyrillic and Chinese. Anything else is left to the JDK, which is several times slower.
     */
    private static boolean isPlainlyText(byte[] bytes, int from, int to) {
        long doubts = 0;
        long owed = 0;
        for (int at = afterAscii(bytes, from, to); at < to; at += 8) {
            long word = Bytes.word(bytes, at);
            if (to - at < 8) {
                long inside = Bytes.firstBytes(to - at);
                word = (word & inside) | (Bytes.ONES & ~inside);
            }
            long high = word & Bytes.HIGH_BITS;
            long leads = high & (word << 1);
            long longLeads = leads & (word << 2);
            doubts |= (owed | leads << 8 | longLeads << 16) ^ (high ^ leads);
            owed = leads >>> 56 | longLeads >>> 48;
            // Leads of four bytes; then C0, C1, E0 and E1; then ED and NUL.
            doubts |= longLeads & (word << 3);
            doubts |= anyZero((word & Bytes.repeated(0xDE)) ^ Bytes.repeated(0xC0));
            doubts |= anyZero(word ^ Bytes.repeated(0xED)) | anyZero(word);
        }
        return (doubts | owed) == 0;
    }

    /** Skips ASCII other than NUL, which is all that many files have, until shortly before anything else. */
    private static int afterAscii(byte[] bytes, int from, int to) {
        int at = from;
        for (; at < to - 32; at += 32) {
            long doubts = 0;
            for (int offset = 0; offset < 32; offset += 8) {
                long word = Bytes.word(bytes, at + offset);
                doubts |= word | (word - Bytes.ONES);
            }
            if ((doubts & Bytes.HIGH_BITS) != 0) {
                break;
            }
        }
        return at;
    }

    /** Is 0 unless some byte is. */
    private static long anyZero(long word) {
        return (word - Bytes.ONES) & ~word & Bytes.HIGH_BITS;
    }

    /** The failure for a bad byte; the column may be empty. */
    public static Failure notText(Place place, String column, Charset charset) {
        String where = column.isEmpty() ? "" : "column " + Words.quote(column) + ": ";
        String other = charset.equals(StandardCharsets.UTF_8) ? "GB18030" : "UTF-8";
        return new Failure(
                place,
                where + "these bytes are not " + charset.name() + " text.",
                "Give the source the file's encoding, as in  encoding: " + other + "  (GB18030 covers GBK; Excel's"
                        + " \"Unicode text\" is UTF-16; Western Windows files are windows-1252)");
    }
}
