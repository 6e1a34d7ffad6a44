package dev.samovar.engine;

import dev.samovar.flow.Rows;
import dev.samovar.flow.Source;
import dev.samovar.flow.Stage;
import dev.samovar.flow.StreamName;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;

@Kind(
        summary = "Reads the rows of a flow, or of a branch that `else`, `switch` or `on-error` starts.",
        example = "{stream: rejected}",
        details = "Every reader of a stream gets all its rows.")
public record StreamSource(@Doc("The stream's name.") StreamName stream) implements Source {
    @Override
    public Rows open(Stage stage) {
        return stage.open(this);
    }
}
