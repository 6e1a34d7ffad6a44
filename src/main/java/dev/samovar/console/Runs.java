package dev.samovar.console;

import dev.samovar.camel.FailedFile;
import dev.samovar.camel.Retry;
import dev.samovar.camel.Served;
import dev.samovar.camel.Service;
import dev.samovar.engine.Project;
import dev.samovar.engine.RejectFile;
import dev.samovar.engine.Request;
import dev.samovar.engine.RouteFile;
import dev.samovar.engine.RouteRun;
import dev.samovar.problem.Words;
import dev.samovar.state.Report;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** Starts, follows and cancels runs. */
final class Runs {
    private static final int MOST_REMEMBERED = 1000;
    private static final int MOST_UNDER_WAY = 100;

    private final Service service;
    private final Activity activity;
    private final ProjectFiles files;
    private final Project project;
    private final ExecutorService workers;
    private final Map<String, Launch> launches = new LinkedHashMap<>();

    record Order(@Nullable String route, @Nullable Map<String, String> parameters) {}

    record Corrections(@Nullable List<RejectFile.Amendment> corrections) {}

    record Pause(@Nullable String route, boolean paused) {}

    Runs(Service service, Activity activity, ProjectFiles files, ExecutorService workers) {
        this.service = service;
        this.activity = activity;
        this.files = files;
        this.project = files.project();
        this.workers = workers;
    }

    Object start(Call call) {
        return start(call.body(Order.class), call.number("wait", 0));
    }

    /** Takes again what did not get through a past run: its rejected rows, its failed file, or all of it. */
    Object retry(Report past, Call call) {
        int patience = call.number("wait", 0);
        Launch launch = new Launch(served(past.route()).name(), project.now().toInstant(), activity);
        Retry retry =
                new Retry(service.runner(), Request.toRun(service.request().parameters(), launch));
        if (past.rejects() != null) {
            Path rejects = files.inside(past.rejects());
            List<RejectFile.Amendment> corrections =
                    call.body(Corrections.class).corrections();
            if (corrections != null && !corrections.isEmpty()) {
                corrections.forEach(correction -> Call.required(correction.row(), "row"));
                new RejectFile(rejects, project).amend(corrections);
            }
            return launched(launch, () -> retry.file(rejects), patience);
        }
        if (past.status() != Report.Status.FAILED) {
            throw new Refusal(Refusal.CONFLICT, "The run did not fail, and rejected no rows.");
        }
        if (past.file() == null) {
            return start(new Order(past.route(), null), patience);
        }
        Path dropped = files.inside(past.file());
        List<FailedFile> failed = retry.failedFiles().stream()
                .filter(file -> file.dropped().equals(dropped))
                .toList();
        if (failed.size() != 1) {
            throw new Refusal(
                    Refusal.CONFLICT,
                    failed.isEmpty()
                            ? past.file() + " is not in failed/."
                            : "Several files in failed/ came as " + past.file() + ". Choose one with  samovar retry");
        }
        return launched(launch, () -> retry.failedFile(failed.get(0)), patience);
    }

    private Object start(Order order, int patience) {
        service.reload();
        Served route = served(order.route());
        RouteFile file = route.file();
        if (route.problem() != null || file == null) {
            throw new Refusal(
                    Refusal.UNPROCESSABLE,
                    project.secrets()
                            .hide(Objects.requireNonNull(route.problem()).getMessage()));
        }
        if (route.trigger() != null && route.trigger().watch() && !service.isPaused(route.name())) {
            throw new Refusal(
                    Refusal.CONFLICT, route.name() + " takes its files as they arrive. Pause it to run it by hand.");
        }
        Map<String, String> parameters = new LinkedHashMap<>(service.request().parameters());
        Objects.requireNonNullElse(order.parameters(), Map.<String, String>of()).forEach((name, value) -> {
            if (!file.parameterNames().contains(name)) {
                throw new Refusal(Refusal.BAD_REQUEST, route.name() + " has no parameter " + Words.quote(name) + ".");
            }
            parameters.put(name, Call.required(value, name));
        });
        Launch launch = new Launch(route.name(), project.now().toInstant(), activity);
        Request request = Request.toRun(parameters, launch);
        files.requireInside(file, request, file, service.request());
        return launched(launch, () -> service.runner().runNow(List.of(file), request), patience);
    }

    private Object launched(Launch launch, Runnable work, int patience) {
        synchronized (launches) {
            if (underWay().size() >= MOST_UNDER_WAY) {
                throw new Refusal(
                        Refusal.CONFLICT,
                        "As many runs as the limit of " + MOST_UNDER_WAY + " are under way or waiting.");
            }
            if (launches.size() >= MOST_REMEMBERED) {
                launches.values().stream()
                        .filter(Launch::isOver)
                        .findFirst()
                        .ifPresent(oldest -> launches.remove(oldest.id()));
            }
            launches.put(launch.id(), launch);
        }
        workers.execute(() -> {
            Thread.currentThread().setContextClassLoader(project.classLoader());
            launch.carryOut(work);
        });
        return stateOf(launch, patience);
    }

    private Object stateOf(Launch launch, int patience) {
        Report report = launch.await(patience);
        return report == null
                ? Map.of("id", launch.id(), "route", launch.route(), "status", "running")
                : PastRuns.jsonOf(report);
    }

    /** By the id that its start gave, or the one that the history has. */
    Object find(Call call) {
        Launch launch;
        synchronized (launches) {
            launch = launches.get(call.get("id"));
        }
        return launch != null
                ? stateOf(launch, call.number("wait", 0))
                : PastRuns.jsonOf(new PastRuns(files).find(call));
    }

    List<Launch> underWay() {
        synchronized (launches) {
            return launches.values().stream().filter(launch -> !launch.isOver()).toList();
        }
    }

    Order cancel(Call call) {
        String route = served(call.body(Order.class).route()).name();
        underWay().stream().filter(launch -> launch.route().equals(route)).forEach(Launch::cancel);
        activity.runsOf(route).forEach(RouteRun::cancel);
        return new Order(route, Map.of());
    }

    Pause pause(Call call) {
        Pause pause = call.body(Pause.class);
        service.pause(served(pause.route()).name(), pause.paused());
        return pause;
    }

    private Served served(@Nullable String name) {
        String wanted = Call.required(name, "route");
        return service.routes().stream()
                .filter(route -> route.name().equals(wanted))
                .findFirst()
                .orElseThrow(() -> new Refusal(Refusal.NOT_FOUND, "There is no route " + Words.quote(wanted) + "."));
    }
}
