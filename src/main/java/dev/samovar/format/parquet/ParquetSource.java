package dev.samovar.format.parquet;

import dev.samovar.flow.Run;
import dev.samovar.flow.Stage;
import dev.samovar.format.FileSource;
import dev.samovar.format.Input;
import dev.samovar.format.ReadOptions;
import dev.samovar.format.Table;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Kind;
import java.util.List;

@Kind(
        summary = "Reads Parquet files.",
        example = "{parquet: data-in/orders/*.parquet}",
        details = "Columns keep their types. The fields of a struct become columns such as `address.city`. Lists, maps"
                + " and intervals cannot be read, and must be left out with `without`. Snappy, Zstandard, gzip, LZ4"
                + " and Brotli are understood. A row's `line` is its number.")
public record ParquetSource(
        @Doc("The file, or a pattern of files.") String parquet,
        @Doc("Columns that are not read.") @Default("[]") List<String> without,
        @Inline ReadOptions options)
        implements FileSource {
    @Override
    public String files() {
        return parquet;
    }

    @Override
    public List<Table> read(Input input, Stage stage) {
        return List.of(new Table(null, () -> new ParquetReading(input, without, stage.run()).rows()));
    }

    @Override
    public Parting parting(Run run) {
        return Parting.BYTES;
    }
}
