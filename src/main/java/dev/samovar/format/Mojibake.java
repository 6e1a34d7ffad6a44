package dev.samovar.format;

import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/**
 * Most Chinese in UTF-8 is valid GBK too, where 工号 reads as 宸ュ彿, so strict decoding does not notice a wrong
 * {@code encoding}. The reverse is all but impossible, and that tells the two apart.
 */
final class Mojibake {
    private static final int SAMPLE_BYTES = 1 << 16;

    /** One could be chance: two rare characters of GBK can be one and a bit in UTF-8. */
    private static final int FEWEST_IDEOGRAPHS = 2;

    private Mojibake() {}

    /** The same bytes, unless they start as UTF-8 with Chinese in it while the encoding is another. */
    static InputStream refuse(InputStream bytes, Charset charset, Place place) throws IOException {
        if (charset.name().startsWith("UTF-")
                || !charset.canEncode()
                || charset.newEncoder().maxBytesPerChar() < 2) {
            return bytes;
        }
        PushbackInputStream again = new PushbackInputStream(bytes, SAMPLE_BYTES);
        byte[] sample = again.readNBytes(SAMPLE_BYTES);
        CharBuffer text = CharBuffer.allocate(sample.length);
        boolean isUtf8 = !StandardCharsets.UTF_8
                .newDecoder()
                .decode(ByteBuffer.wrap(sample), text, sample.length < SAMPLE_BYTES)
                .isError();
        if (isUtf8 && text.flip().chars().filter(Character::isIdeographic).count() >= FEWEST_IDEOGRAPHS) {
            throw new Failure(
                    place,
                    "this file is UTF-8, and would be garbled if it were read as " + charset.name() + ".",
                    "Give the source  encoding: UTF-8  or save the file as " + charset.name() + ".");
        }
        again.unread(sample);
        return again;
    }
}
