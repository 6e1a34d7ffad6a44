package dev.samovar.console;

import dev.samovar.engine.Listener;
import dev.samovar.engine.RouteRun;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.state.Report;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A run that was asked for through the API. A job, or a watch with several files, is many runs, and ends as one. */
final class Launch implements Listener {
    private final String id;
    private final String route;
    private final Instant asked;
    private final Listener next;
    private final List<RouteRun> started = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Report> outcome = new CompletableFuture<>();
    private volatile @Nullable Report worst;
    private volatile String lastWord = "There was nothing to do.";
    private volatile boolean cancelled;

    Launch(String route, Instant asked, Listener next) {
        this.id = Report.newId(asked);
        this.route = route;
        this.asked = asked;
        this.next = next;
    }

    String id() {
        return id;
    }

    String route() {
        return route;
    }

    /** Does the work, which reports to this listener. */
    void carryOut(Runnable work) {
        try {
            work.run();
            Report report = worst;
            outcome.complete(report != null ? report : Report.without(route, null, asked, null, lastWord));
        } catch (RuntimeException | OutOfMemoryError e) {
            outcome.complete(Report.without(route, null, asked, Failure.from(e)));
        } finally {
            started.clear();
        }
    }

    @Override
    public void waiting() {
        if (cancelled) {
            throw Failure.passing(new Place(route, 0), "the run was cancelled before its turn came.", "", null);
        }
    }

    @Override
    public void started(RouteRun run) {
        started.add(run);
        if (cancelled) {
            run.cancel();
        }
        next.started(run);
    }

    @Override
    public void said(String message) {
        lastWord = message;
        next.said(message);
    }

    @Override
    public void ended(Report report) {
        Report known = worst;
        if (report.route().equals(route) && (known == null || known.problem() == null)) {
            worst = report;
        }
        next.ended(report);
    }

    void cancel() {
        cancelled = true;
        started.forEach(RouteRun::cancel);
    }

    boolean isOver() {
        return outcome.isDone();
    }

    /** Its report, or null if it has not ended within the time. */
    @Nullable
    Report await(int seconds) {
        try {
            return outcome.get(seconds, TimeUnit.SECONDS);
        } catch (TimeoutException | ExecutionException e) {
            return null;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return null;
        }
    }
}
