package dev.samovar.format.parquet;

import dev.samovar.data.BadValue;
import dev.samovar.data.Column;
import dev.samovar.flow.Workers;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Walks the pages of one column within a row group. Each is decoded once, by the first thread that needs it. */
final class Chunk {
    private final ParquetFile file;
    private final PageDecoder decoder;
    private final long end;
    private long position;
    private @Nullable FutureTask<Column> dictionary;
    private @Nullable FutureTask<PageDecoder.Decoded> page;
    private int pageRows;
    private int taken;

    /** Some rows of one page. */
    record Slice(FutureTask<PageDecoder.Decoded> page, int from, int to) {
        void decodeUnlessBegun() {
            page.run();
        }

        Column column() {
            PageDecoder.Decoded decoded = Workers.join(page);
            return decoded.values().take(Arrays.copyOfRange(decoded.rows(), from, to));
        }
    }

    Chunk(ParquetFile file, Leaf leaf, ColumnChunk chunk) {
        ColumnMetaData stored = chunk.getMeta_data();
        if (stored == null || chunk.isSetCrypto_metadata()) {
            throw file.unsupported("column " + Words.quote(leaf.field().name()) + " is encrypted", "");
        }
        if (stored.getCodec() == CompressionCodec.LZO) {
            throw file.unsupported("it is compressed with LZO", "Have it written with Snappy or Zstandard.");
        }
        this.file = file;
        this.decoder = new PageDecoder(leaf, stored.getCodec());
        long dictionaryOffset = stored.getDictionary_page_offset();
        position = dictionaryOffset > 0 && dictionaryOffset < stored.getData_page_offset()
                ? dictionaryOffset
                : stored.getData_page_offset();
        end = position + stored.getTotal_compressed_size();
    }

    /** At least 1: it goes on to the next page if this one is used up. */
    int leftInPage() {
        while (taken >= pageRows) {
            if (position >= end) {
                throw file.damaged();
            }
            ParquetFile.Page stored = file.pageAt(position);
            position = stored.end();
            if (stored.header().getType() == PageType.DICTIONARY_PAGE) {
                dictionary = guarded(() -> decoder.dictionary(stored));
            } else {
                FutureTask<Column> known = dictionary;
                page = guarded(() -> decoder.data(stored, () -> {
                    Objects.requireNonNull(known).run();
                    return Workers.join(known);
                }));
                pageRows = ParquetFile.valuesIn(stored.header());
                taken = 0;
            }
        }
        return pageRows - taken;
    }

    Slice take(int rows) {
        taken += rows;
        return new Slice(Objects.requireNonNull(page), taken - rows, taken);
    }

    /** Damaged bytes show as whatever a codec or an array access happens to throw. */
    private <T> FutureTask<T> guarded(Callable<T> decoding) {
        return new FutureTask<>(() -> {
            try {
                return decoding.call();
            } catch (BadValue bad) {
                throw file.unsupported(String.valueOf(bad.getMessage()), "");
            } catch (IOException | RuntimeException e) {
                throw e instanceof Failure failure ? failure : file.damaged();
            }
        });
    }
}
