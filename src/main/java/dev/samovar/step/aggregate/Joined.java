package dev.samovar.step.aggregate;

import dev.samovar.data.BadValue;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values of each group that are not null, as one text with a separator between them. */
final class Joined implements Fold {
    private static final int BUILDER_BYTES = 64;

    private final byte[] separator;
    private @Nullable ByteBuilder[] texts = new ByteBuilder[0];
    private long textBytes;

    Joined(String separator) {
        this.separator = separator.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public void grow(int groups) {
        texts = Arrays.copyOf(texts, groups);
    }

    @Override
    public void add(int group, Operand values, int row) {
        ByteBuilder text = texts[group];
        if (values.given().isNull(row) || (text != null && text.size() > TextColumn.LONGEST)) {
            return;
        }
        if (text == null) {
            text = new ByteBuilder(0);
            texts[group] = text;
            textBytes += BUILDER_BYTES;
        } else {
            textBytes -= text.array().length;
            text.add(separator);
        }
        values.given().write(row, text);
        textBytes += text.array().length;
    }

    @Override
    public void write(int group, ColumnBuilder out) {
        ByteBuilder text = texts[group];
        if (text == null) {
            out.addNull();
        } else if (text.size() > TextColumn.LONGEST) {
            throw new BadValue("the text is longer than the limit of 256 MiB");
        } else {
            TextBuilder joined = (TextBuilder) out;
            joined.bytes().add(text.array(), 0, text.size());
            joined.endValue(Type.TEXT);
        }
    }

    @Override
    public long footprint() {
        return 4L * texts.length + textBytes;
    }
}
