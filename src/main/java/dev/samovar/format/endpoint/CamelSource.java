package dev.samovar.format.endpoint;

import dev.samovar.flow.Rows;
import dev.samovar.flow.Source;
import dev.samovar.flow.Stage;
import dev.samovar.format.FileSource;
import dev.samovar.format.Input;
import dev.samovar.format.Inputs;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Named;
import dev.samovar.spec.Node;
import dev.samovar.spec.Secret;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Reads what a Camel endpoint delivers, in any file format.",
        example = "{camel: \"https://example.com/orders\", format: csv, delimiter: \";\"}",
        details = "The options of the format stand beside `format`. HTTP(S), SFTP and FTP(S) are built in, and other"
                + " components load from `lib/`. HTTP is asked once. A folder gives all its files as one input, and"
                + " keeps them; with Camel's `move` or `delete` they go only when the run has committed. Other"
                + " endpoints give the messages that are waiting, up to 10,000 a run.")
public record CamelSource(
        @Doc("The endpoint's URI. Messages show only its host and the file's name.") @Secret
        Address camel,

        @Doc("The kind of source that reads the bytes, such as `csv`. By default the file's ending tells it.") @Nullable
        String format,

        @Doc("Headers of an HTTP request, such as `Authorization`.") @Secret @Default("{}")
        Map<String, String> headers,

        @Doc("How long to wait for a further message from a queue.") @Default("2s") @Named("wait")
        Duration patience,

        @Inline Source reader)
        implements Source {
    public CamelSource {
        FormatOption.require(reader, FileSource.class);
    }

    public static CamelSource read(Node node, Binder binder) {
        return binder.bindRecord(FormatOption.spelledOut(node, binder), CamelSource.class);
    }

    @Override
    public boolean passesRowsOnce() {
        return camel.has("move") || camel.has("delete");
    }

    @Override
    public Rows open(Stage stage) {
        // A further pass over the source must see the same bytes.
        Fetch fetch = stage.run().shared(this, Fetch.class, () -> new Fetch(this, stage));
        List<Input> inputs = new ArrayList<>();
        for (Fetch.Delivery delivery : fetch.deliveries()) {
            inputs.addAll(Inputs.in(delivery.file(), delivery.name(), (FileSource) reader, stage.run()));
        }
        return ((FileSource) reader).open(inputs, stage);
    }
}
