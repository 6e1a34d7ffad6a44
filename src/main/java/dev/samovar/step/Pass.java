package dev.samovar.step;

import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.spec.Kind;

@Kind(summary = "Changes nothing. It gives a point of the route a name, for previews and counts.", example = "pass: {}")
public record Pass() implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        return input;
    }

    @Override
    public Need need() {
        return Need.Plain.ANY_ROWS;
    }
}
