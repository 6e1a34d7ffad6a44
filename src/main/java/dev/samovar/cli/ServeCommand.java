package dev.samovar.cli;

import dev.samovar.camel.Runner;
import dev.samovar.camel.Served;
import dev.samovar.camel.Service;
import dev.samovar.engine.Project;
import dev.samovar.engine.Request;
import dev.samovar.problem.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(description = "Watches folders and fires schedules, until it is stopped.")
final class ServeCommand extends RoutesCommand {
    @Parameters(arity = "0..1", paramLabel = "FOLDER", description = "The routes to serve; by default routes/.")
    private String folder = "routes";

    @Option(
            names = "--log",
            paramLabel = "text|json",
            description = "How runs and messages are logged; by default as text.")
    private RunLog.Format logFormat = RunLog.Format.TEXT;

    @Override
    Duration grace() {
        return Duration.ofSeconds(20);
    }

    @Override
    int run(Project project, Terminal terminal) {
        parameters().forEach(project.secrets()::add);
        RunLog log = new RunLog(terminal, project, logFormat);
        try (Runner runner = new Runner(project);
                Service service =
                        new Service(runner, locate(folder, project, terminal), Request.toRun(parameters(), log))) {
            service.start();
            for (Path watched : service.watchedFolders()) {
                log.said("Watching " + project.show(watched) + "/");
            }
            for (Served route : service.routes()) {
                Instant next = service.nextFiring(route.name());
                if (next != null && next.isAfter(project.now().toInstant())) {
                    log.said(route.name() + " fires next at "
                            + RunLog.TIME.format(next.atZone(project.settings().zone())) + ".");
                }
            }
            log.said("Serving " + Words.count(service.routes().size(), "route") + ". Ctrl-C stops.");
            Signals.awaitStop();
            log.said("Stopping.");
        }
        return 0;
    }
}
