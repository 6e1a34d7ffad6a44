package dev.samovar.console;

import dev.samovar.camel.Monitor;
import dev.samovar.engine.Listener;
import dev.samovar.engine.RouteRun;
import dev.samovar.state.Report;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Knows which runs are going on, whatever started them, and passes all that it hears on. */
public final class Activity implements Listener {
    private final Listener next;
    private final Monitor monitor = new Monitor();
    private final List<RouteRun> running = new CopyOnWriteArrayList<>();

    public Activity(Listener next) {
        this.next = next;
    }

    @Override
    public void waiting() {
        next.waiting();
    }

    @Override
    public void started(RouteRun run) {
        running.add(run);
        next.started(run);
    }

    @Override
    public void said(String message) {
        next.said(message);
    }

    @Override
    public void ended(Report report) {
        running.removeIf(run -> run.id().equals(report.id()));
        monitor.ended(report);
        next.ended(report);
    }

    Monitor monitor() {
        return monitor;
    }

    List<RouteRun> runsOf(String route) {
        return running.stream().filter(run -> run.route().equals(route)).toList();
    }
}
