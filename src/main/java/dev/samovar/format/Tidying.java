package dev.samovar.format;

import dev.samovar.data.Batch;
import dev.samovar.data.Bytes;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;

/** Applies the options {@code trim} and {@code nulls}. */
final class Tidying {
    private final boolean trim;
    private final TextColumn nulls;

    Tidying(ReadOptions options) {
        trim = options.trim();
        TextBuilder spellings = new TextBuilder(Type.TEXT, options.nulls().size());
        options.nulls().forEach(spellings::add);
        nulls = spellings.build();
    }

    Batch apply(Batch batch) {
        if (!trim && nulls.size() == 0) {
            return batch;
        }
        Batch tidy = batch;
        for (int position = 0; position < batch.width(); position++) {
            if (batch.column(position) instanceof TextColumn text && text.type().isText()) {
                tidy = tidy.with(position, apply(text));
            }
        }
        return tidy;
    }

    private TextColumn apply(TextColumn text) {
        long[] spans = new long[text.size()];
        for (int row = 0; row < spans.length; row++) {
            long span = trim ? text.strippedSpan(row) : text.spanAt(row);
            spans[row] = spellsNull(text.bytes(), span) ? 0 : span;
        }
        return new TextColumn(text.type(), text.bytes(), spans);
    }

    private boolean spellsNull(byte[] bytes, long span) {
        int length = TextColumn.lengthOf(span);
        for (int i = 0; i < nulls.size(); i++) {
            if (nulls.length(i) == length
                    && Bytes.equal(bytes, TextColumn.startOf(span), nulls.bytes(), nulls.start(i), length)) {
                return true;
            }
        }
        return false;
    }
}
