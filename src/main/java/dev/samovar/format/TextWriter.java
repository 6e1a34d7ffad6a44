package dev.samovar.format;

import dev.samovar.data.Batch;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Schema;
import dev.samovar.data.TextColumn;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Verdicts;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The writing of any text format: batches are rendered as UTF-8 on all cores, encoded, and written in order. */
public final class TextWriter {
    private static final String REMEDY = "Give the target an encoding that has it, such as  encoding: GB18030";

    private final Output output;
    private final Charset charset;
    private final Stage stage;
    private final Queue<ByteBuilder> spareBuffers = new ConcurrentLinkedQueue<>();
    private boolean begun;
    private long rowsWritten;

    private record Rendered(int rows, ByteBuilder bytes) {}

    /** Without an encoding, the project's is used. */
    public TextWriter(Output output, @Nullable Charset encoding, Stage stage) {
        this.output = output;
        this.charset = encoding != null ? encoding : stage.run().charset();
        this.stage = stage;
        this.begun = output.continued() != null || output.follows();
    }

    public Charset charset() {
        return charset;
    }

    /** Whether the file that is being added to lacks its last line break. */
    public boolean continuesMidLine() {
        Input continued = output.continued();
        if (continued == null) {
            return false;
        }
        ByteBuilder lineFeed = encoded(new ByteBuilder(4).add('\n'));
        try (RandomAccessFile file = new RandomAccessFile(continued.asFile().toFile(), "r")) {
            byte[] last = new byte[(int) Math.min(file.length(), lineFeed.size())];
            file.seek(file.length() - last.length);
            file.readFully(last);
            return !Arrays.equals(last, 0, last.length, lineFeed.array(), 0, lineFeed.size());
        } catch (IOException e) {
            throw continued.unreadable(e);
        }
    }

    /** Writes what stands before or after the rows. */
    public void write(String text) {
        String lacking = firstLacking(text, charset.newEncoder());
        if (lacking != null) {
            throw new Failure(new Place(output.name(), 0), lacks(lacking) + ".", REMEDY);
        }
        emit(encoded(new ByteBuilder(text.length()).add(text)));
    }

    /** Drains the rows, and returns how many were written. A character that the encoding lacks is a row error. */
    public long write(Rows rows, BiConsumer<Batch, ByteBuilder> renderer) {
        return write(rows, "", renderer);
    }

    /** The same, with a separator between any two batches that have rows. */
    public long write(Rows rows, String separator, BiConsumer<Batch, ByteBuilder> renderer) {
        Schema schema = rows.schema();
        Rows encodable = charset.contains(StandardCharsets.UTF_8)
                ? rows
                : stage.each(rows, schema, (batch, verdicts) -> checked(batch, schema, verdicts));
        encodable.drain(
                (batch, ledger) -> {
                    ByteBuilder spare = spareBuffers.poll();
                    ByteBuilder bytes = spare != null ? spare : new ByteBuilder(0);
                    bytes.setSize(0);
                    renderer.accept(batch, bytes);
                    return new Rendered(batch.size(), encoded(bytes));
                },
                rendered -> {
                    if (!separator.isEmpty() && rowsWritten > 0 && rendered.rows() > 0) {
                        write(separator);
                    }
                    emit(rendered.bytes());
                    rowsWritten += rendered.rows();
                    spareBuffers.add(rendered.bytes());
                });
        return rowsWritten;
    }

    private Batch checked(Batch batch, Schema schema, Verdicts verdicts) {
        CharsetEncoder encoder = charset.newEncoder();
        for (int position = 0; position < batch.width(); position++) {
            if (batch.column(position) instanceof TextColumn text && text.type().isText()) {
                for (int row = 0; row < text.size(); row++) {
                    String lacking = firstLacking(text.string(row), encoder);
                    if (lacking != null) {
                        String reason = lacks(lacking) + " in " + Words.quote(text.string(row)) + ". " + REMEDY;
                        verdicts.fail(row, schema.field(position).name(), reason);
                    }
                }
            }
        }
        return batch;
    }

    private String lacks(String character) {
        return "the encoding " + charset.name() + " lacks the character " + Words.quote(character);
    }

    private static @Nullable String firstLacking(String text, CharsetEncoder encoder) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) >= 0x80 && !encoder.canEncode(text.charAt(at))) {
                String character = Character.toString(text.codePointAt(at));
                if (!encoder.canEncode(character)) {
                    return character;
                }
                at++;
            }
        }
        return null;
    }

    /** UTF-16 would begin each piece with a byte order mark, so its pieces are encoded without one. */
    private ByteBuilder encoded(ByteBuilder utf8) {
        if (!charset.equals(StandardCharsets.UTF_8)) {
            byte[] bytes = utf8.toString().getBytes(isUtf16() ? StandardCharsets.UTF_16LE : charset);
            utf8.setSize(0);
            utf8.add(bytes);
        }
        return utf8;
    }

    private boolean isUtf16() {
        return charset.equals(StandardCharsets.UTF_16);
    }

    private void emit(ByteBuilder bytes) {
        try {
            if (!begun && isUtf16()) {
                output.stream().write("\uFEFF".getBytes(StandardCharsets.UTF_16LE));
            }
            begun = true;
            bytes.writeTo(output.stream());
        } catch (IOException e) {
            throw output.unwritable(e);
        }
    }
}
