package dev.samovar.format.parquet;

import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.format.FileTarget;
import dev.samovar.format.Output;
import dev.samovar.format.WriteOptions;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Kind;

@Kind(
        summary = "Writes a Parquet file.",
        example = "{parquet: data-out/orders.parquet, compression: zstd}",
        details = "Columns keep their types. A column of undeclared cells gets the type that fits all its values, and"
                + " is text if one of them strays. Decimals take the largest scale of their column, and are text past"
                + " 38 digits.")
public record ParquetTarget(
        @Doc("The file.") String parquet,
        @Doc("How pages are compressed.") @Default("snappy") Compression compression,
        @Inline WriteOptions options)
        implements FileTarget {
    /** The codecs that every reader has. */
    public enum Compression {
        SNAPPY,
        ZSTD,
        GZIP,
        NONE
    }

    @Override
    public String path() {
        return parquet;
    }

    @Override
    public long write(Rows rows, Output output, Stage stage) {
        if (rows.schema().size() == 0) {
            throw new Failure(new Place(output.name(), 0), "a Parquet file needs at least one column.", "");
        }
        return new ParquetWriting(output, compression, stage.run()).write(rows);
    }

    /** The type of cells and the size of decimals follow from their values. */
    @Override
    public boolean writesPartsAlike(Schema schema) {
        return schema.fields().stream().noneMatch(field -> field.type() == Type.CELL || field.type() == Type.DECIMAL);
    }
}
