package dev.samovar.job;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Shorthand;

@Kind(
        summary = "Marks a gap, as `import` does where it cannot translate an entry. A job with one does not start.",
        example = "todo: fetch the export")
public record TodoTask(@Doc("What is missing.") @Shorthand String what) implements Task {
    @Override
    public void check(Rehearsal rehearsal) {
        throw unfinished();
    }

    @Override
    public void run(Context context) {
        throw unfinished();
    }

    private Mistake unfinished() {
        return new Mistake(
                Place.NOWHERE,
                "the job is not finished: " + Words.printable(what) + ".",
                "Put tasks in the place of this one.");
    }
}
