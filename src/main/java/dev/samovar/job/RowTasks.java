package dev.samovar.job;

import dev.samovar.engine.Arguments;
import dev.samovar.engine.Project;
import dev.samovar.engine.RouteRun;
import dev.samovar.flow.Errands;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Failure;
import dev.samovar.spec.Node;
import dev.samovar.spec.Variables;
import dev.samovar.state.Report;
import java.util.List;

/** Does tasks for the rows of a route, as if that were a job. */
record RowTasks(Routes routes) implements Errands {
    @Override
    public Errand prepare(List<Node> tasks, Stage stage) {
        RouteRun run = (RouteRun) stage.run();
        Project project = run.project();
        Stop stop = new Stop();
        run.onCancel(() -> stop.pull(Failure.passing(stage.place(), "the run was cancelled.", "", null)));
        return (parameters, handover) -> {
            Variables variables = new Variables(parameters, project.host().environment(), run.now());
            Parameters given = new Parameters(new Arguments(parameters, run.now(), variables), handover);
            Account account = new Account(
                    Report.without(run.route(), null, run.now().toInstant(), null),
                    null,
                    project.host().clock());
            new Context(routes, run.request(), given, account, stage.place(), stop).perform(tasks);
            handover.settings().forEach((name, setting) -> run.handover().set(name, setting.value(), setting.reach()));
            return given.texts();
        };
    }
}
