package dev.samovar.step;

import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Shorthand;
import dev.samovar.spec.Verbatim;

@Kind(
        summary = "Marks something that is left to do. A route that has one is refused.",
        details = "`samovar import` writes one for each step that it cannot translate.",
        example = "todo: look up the customer")
public record Todo(
        @Doc("What is left to do.") @Shorthand @Verbatim String what) implements Step {
    public Mistake mistake(Place place) {
        return new Mistake(
                place,
                "this is left to do: " + Words.printable(what) + ".",
                "Put steps that do it in the place of the  todo");
    }

    @Override
    public Rows bind(Rows input, Stage stage) {
        throw mistake(stage.place());
    }
}
