package dev.samovar.format;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;

/** Text of another encoding as UTF-8. Unlike a general adapter it converts in large pieces, which is much faster. */
final class Transcoder extends InputStream {
    private final Reader text;
    private final char[] characters = new char[1 << 13];
    private ByteArrayInputStream piece = new ByteArrayInputStream(new byte[0]);

    /** A byte that is wrong becomes a NUL. */
    Transcoder(InputStream bytes, Charset charset) {
        CharsetDecoder decoder = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith("\0");
        text = new InputStreamReader(new BufferedInputStream(bytes, 1 << 16), decoder);
    }

    @Override
    public int read() throws IOException {
        return fill().read();
    }

    @Override
    public int read(byte[] bytes, int start, int length) throws IOException {
        return length == 0 ? 0 : fill().read(bytes, start, length);
    }

    /** A decoder gives both halves of a surrogate pair at once, so no piece ends within a character. */
    private ByteArrayInputStream fill() throws IOException {
        if (piece.available() == 0) {
            int count = Math.max(0, text.read(characters));
            piece = new ByteArrayInputStream(new String(characters, 0, count).getBytes(StandardCharsets.UTF_8));
        }
        return piece;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
