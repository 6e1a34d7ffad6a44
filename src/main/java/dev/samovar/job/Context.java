package dev.samovar.job;

import dev.samovar.database.Database;
import dev.samovar.database.DatabaseName;
import dev.samovar.database.Statements;
import dev.samovar.engine.Project;
import dev.samovar.engine.Request;
import dev.samovar.problem.Place;
import dev.samovar.problem.Problem;
import dev.samovar.spec.Node;
import dev.samovar.state.Report;
import dev.samovar.state.Secrets;
import java.util.List;
import java.util.function.Function;

/**
 * What a task works with.
 *
 * @param place where the task is written
 */
public record Context(Routes routes, Request request, Parameters parameters, Account account, Place place, Stop stop) {
    public Project project() {
        return routes.project();
    }

    public void say(String message) {
        account.note(message);
        request.listener().said(project().secrets().hide(message));
    }

    /** Does tasks in their {@link Course}. */
    public void perform(List<Node> tasks) {
        new Course(tasks).follow(this);
    }

    /** Text with the job's parameters pasted in, if that is wanted. */
    String pasted(String text, boolean wanted) {
        return wanted ? parameters.paste(text, request.parameters()) : text;
    }

    Context at(Place other, Stop otherStop) {
        return new Context(routes, request, parameters, account, other, otherStop);
    }

    /** Does the tasks that follow a failure. If they fail too, that is said, and the first failure stays the one that counts. */
    void recover(Problem problem, List<Node> tasks) {
        try {
            account.about(problem, () -> performAfter(tasks));
        } catch (Problem another) {
            say("on-failure failed too: " + another.getMessage());
        }
    }

    /** Does tasks that can tell how the run has gone. */
    void performAfter(List<Node> tasks) {
        if (!tasks.isEmpty()) {
            parameters.during(Account.variablesOf(outcome()), () -> perform(tasks));
        }
    }

    /** The run so far, fit to be sent elsewhere. */
    public Report outcome() {
        return account.report().reworded(secrets()::hide);
    }

    /** What must not leave the machine. */
    Secrets secrets() {
        return project().secrets().with(request.given());
    }

    /** Uses a connection of its own, on which a statement ends when the stop is pulled. */
    @SuppressWarnings("try")
    <T> T on(DatabaseName db, Function<Statements, T> work) {
        Database database = project().connections().get(db);
        try (Statements statements = new Statements(
                        database, parameters.values(), project().settings().zone(), place);
                Stop.Hook hook = stop.onPull(statements::interrupt)) {
            return work.apply(statements);
        }
    }
}
