package dev.samovar.job;

import dev.samovar.engine.Heading;
import dev.samovar.engine.Trigger;
import dev.samovar.problem.Mistake;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Node;
import dev.samovar.spec.NotEmpty;
import java.util.List;

@Doc("A job: a file under routes/ that lists tasks, such as running routes, in the order in which they are done.")
public record Job(
        @Inline Heading heading,

        @Doc("The tasks. The first that fails ends the job.") @NotEmpty
        List<Node> tasks) {
    public Job {
        Trigger trigger = heading.trigger();
        if (trigger != null && trigger.watch()) {
            throw new Mistake(
                    trigger.place(),
                    "a job has no source to watch.",
                    "Give it  every  or  cron, with a  wait-for  task or a  run  of a route that watches.");
        }
    }
}
