package dev.samovar.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Bytes;
import dev.samovar.data.Lanes;
import dev.samovar.format.csv.BlockReader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class Utf8Test {
    private static final List<String> PIECES = List.of("a", "\n", "\r", "\r\n", "é", "北", "，", "plain text ");

    @Property(seed = "1", tries = 1500)
    void findsTheBadByteThatTheJdkFinds(@ForAll long seed, @ForAll @IntRange(max = 20_000) int length) {
        Random random = new Random(seed);
        byte[] bytes = text(random, length);
        int from = random.nextInt(Math.min(4, length + 1));
        // The ends of the text and of its pieces are where a mistake would hide.
        int[] spots = {
            from, length - 1, length - 2, from + Lanes.PIECE - 1, from + Lanes.PIECE, random.nextInt(length + 1)
        };
        bytes[Math.max(0, Math.min(length, spots[random.nextInt(spots.length)]))] = (byte) (1 + random.nextInt(255));
        ByteBuffer rest = ByteBuffer.wrap(bytes, from, length - from);
        StandardCharsets.UTF_8.newDecoder().decode(rest, CharBuffer.allocate(length), true);
        assertThat(Utf8.firstBadByte(bytes, from, length)).isEqualTo(rest.hasRemaining() ? rest.position() : -1);
    }

    @Example
    void judgesEveryFirstAndSecondByteAsTheJdkDoes() {
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        for (int pair = 0x8000; pair <= 0xFFFF; pair++) {
            for (int length = 2; length <= 4; length++) {
                int at = pair % 11;
                byte[] bytes = "x".repeat(at + length + Bytes.SLACK).getBytes(StandardCharsets.UTF_8);
                Arrays.fill(bytes, at, at + length, (byte) 0x80);
                bytes[at] = (byte) (pair >> 8);
                bytes[at + 1] = (byte) pair;
                boolean valid = !decoder.reset()
                        .decode(ByteBuffer.wrap(bytes, 0, at + length), CharBuffer.allocate(16), true)
                        .isError();
                assertThat(Utf8.isValid(bytes, 0, at + length))
                        .as("%x of %d bytes", pair, length)
                        .isEqualTo(valid);
            }
        }
    }

    @Property(seed = "2", tries = 60)
    void countsEveryKindOfLineBreak(@ForAll long seed, @ForAll @IntRange(max = 600_000) int length) {
        byte[] bytes = seed % 4 == 0
                ? "\n".repeat(length + Bytes.SLACK).getBytes(StandardCharsets.UTF_8)
                : text(new Random(seed), length);
        long expected = (new String(bytes, 0, length, StandardCharsets.ISO_8859_1) + "x")
                        .lines()
                        .count()
                - 1;
        assertThat(BlockReader.countLines(bytes, 0, length)).isEqualTo(expected);
    }

    private static byte[] text(Random random, int length) {
        ByteBuilder text = new ByteBuilder(length);
        while (text.size() < length + Bytes.SLACK) {
            text.add(PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.array();
    }
}
