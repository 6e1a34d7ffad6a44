package dev.samovar.job;

import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Node;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Whole;
import java.util.List;

@Kind(
        summary = "Does several tasks as one, so that they share an `if`, a timeout or retries.",
        example = "do: [{log: first}, {log: second}]")
public record DoTask(@Doc("The tasks.") @Whole @NotEmpty List<Node> tasks) implements Task {
    @Override
    public void check(Rehearsal rehearsal) {
        rehearsal.check(List.of(), tasks);
    }

    @Override
    public void run(Context context) {
        context.perform(tasks);
    }
}
