package dev.samovar.job;

import dev.samovar.expression.Formula;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Problem;
import dev.samovar.problem.Words;
import dev.samovar.spec.AtLeast;
import dev.samovar.spec.Catalog;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Named;
import dev.samovar.spec.Node;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("A task, with the options that may stand beside any.")
public record Turn(
        @Doc("What messages call the task.") @Nullable String name,

        @Doc("A condition on parameters. Unless it is true, the task is passed over.") @Named(Turn.IF) @Nullable
        Formula condition,

        @Doc("How many more times the task is tried if it fails.") @AtLeast(0) @Default("0")
        int retries,

        @Doc("The wait before the first retry. It doubles with each, up to 32 times this.") @Default("5s")
        Duration retryDelay,

        @Doc("Stops a try that takes longer, which then has failed.") @AtLeast(1) @Nullable
        Duration timeout,

        @Doc("Tasks to do when the last try has failed.") @Default("[]")
        List<Node> onFailure,

        @Doc("Whether the job goes on after this task has failed.") @Default("false")
        boolean carryOn,

        @Doc(
                "The task of this list to go on with, in place of the one below; or `end`. Of several, each is followed to its end in turn, even if an earlier one has failed.")
        @Default("[]")
        List<String> next,

        @Doc(
                "The same for when this task fails, which then does not fail the job; `${run_error}` has the reason. `stop` ends like `end`, but a job that runs this one sees it fail.")
        @Named(Course.ELSE)
        @Default("[]")
        List<String> otherwise,

        @Inline Task task,
        Place place) {
    static final String IF = "if";
    private static final int MOST_DOUBLINGS = 5;

    /** Whether the task was done. One that is passed over is not bound, so it may name a variable that has no value. */
    static boolean take(Node node, Context context) {
        Node condition = node instanceof Node.Mapping options ? options.get(IF) : null;
        if (condition == null
                || condition.isNull()
                || context.parameters().holds(context.parameters().bind(condition, Formula.class))) {
            context.parameters().bind(node, Turn.class).take(context);
            return true;
        }
        return false;
    }

    private void take(Context context) {
        try {
            persist(context);
        } catch (Problem problem) {
            if (context.stop().isPulled()) {
                throw problem;
            }
            context.recover(problem, onFailure);
            if (!carryOn) {
                throw problem;
            }
            context.say(problem.getMessage() + "\n  The job carries on.");
        }
    }

    private void persist(Context context) {
        for (int tried = 0; ; tried++) {
            try {
                attempt(context);
                return;
            } catch (Failure failure) {
                if (tried == retries || context.stop().isPulled()) {
                    throw failure;
                }
                Duration delay = retryDelay.multipliedBy(1L << Math.min(tried, MOST_DOUBLINGS));
                context.say(failure.getMessage() + "\n  Retry " + (tried + 1) + " of " + retries + " in "
                        + Words.duration(delay) + ".");
                context.stop().pause(delay);
            }
        }
    }

    private void attempt(Context context) {
        try (Stop stop = context.stop().within(timeout, place, label())) {
            stop.guard(() -> task.run(context.at(place, stop)));
        } catch (Mistake mistake) {
            throw mistake.at(place);
        } catch (Failure failure) {
            throw name == null ? failure : failure.reworded(message -> label() + " failed: " + message);
        }
    }

    private String label() {
        return "the task " + Words.quote(name == null ? Catalog.nameOf(task.getClass()) : name);
    }
}
