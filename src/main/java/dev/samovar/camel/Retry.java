package dev.samovar.camel;

import dev.samovar.engine.Correction;
import dev.samovar.engine.Project;
import dev.samovar.engine.RejectFile;
import dev.samovar.engine.RejectLedger;
import dev.samovar.engine.Request;
import dev.samovar.engine.RouteFile;
import dev.samovar.engine.RouteFiles;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.state.Lock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs again what did not get through: a file in failed/, or the corrected rows of a reject file. */
public final class Retry {
    private final Runner runner;
    private final Project project;
    private final Request request;

    /** The request gives the runs their parameters, and its listener gets their reports. */
    public Retry(Runner runner, Request request) {
        this.runner = runner;
        this.project = runner.project();
        this.request = request;
    }

    /** What lies in failed/ for the watches among the project's routes, in the order of the names. */
    public List<FailedFile> failedFiles() {
        return FailedFile.of(Watch.within(project.resolve("routes"), request, project));
    }

    /** Either kind of file. Throws a Problem if it cannot be retried. */
    public void file(Path path) {
        if (!Files.isRegularFile(path)) {
            throw new Mistake(Place.NOWHERE, "there is no file " + project.show(path) + ".", "");
        }
        if (FailedFile.isOne(path)) {
            failedFile(FailedFile.at(path));
        } else {
            rejects(path);
        }
    }

    /** Puts the file back where it was dropped, and runs the routes that failed on it. */
    public void failedFile(FailedFile failed) {
        Map<String, Watch> watches = new LinkedHashMap<>();
        for (Watch watch : Watch.within(project.resolve("routes"), request, project)) {
            watches.put(watch.file().name(), watch);
        }
        for (String route : failed.routes()) {
            Watch watch = Watch.of(read(route), request, project);
            if (watch != null) {
                watches.put(route, watch);
            }
        }
        runner.recoverAll(request.listener());
        Inbox inbox = new Inbox(runner, request, watch -> true);
        inbox.watch(List.copyOf(watches.values()));
        inbox.takeAgain(failed);
    }

    /** Sends the rows through their routes, and leaves in the file only those that did not get through. */
    @SuppressWarnings("try")
    public void rejects(Path path) {
        runner.recoverAll(request.listener());
        RejectFile first = new RejectFile(path, project);
        if (first.strangers() > 0) {
            request.listener()
                    .said(project.show(path) + ": left out " + Words.count(first.strangers(), "row")
                            + " that went through before, or whose source, line or step was changed.");
        } else if (first.readings().isEmpty()) {
            request.listener().said(project.show(path) + " has no rows.");
        }
        try (Lock turn = Lock.take(project.stateFolder(), "retry " + project.show(path), () -> {})) {
            for (RejectLedger.Reading reading : first.readings()) {
                correct(path, reading);
            }
        }
    }

    @SuppressWarnings("try")
    private void correct(Path path, RejectLedger.Reading reading) {
        RouteFile route = read(reading.route());
        try (Lock turn = Lock.take(project.stateFolder(), route.name(), () -> {})) {
            // Each run rewrites the file, and so may the commit that recovery finishes.
            runner.recover(route.name(), null, request.listener());
            Correction correction = new RejectFile(path, project).correctionOf(reading);
            Request again = correction.requestFrom(request);
            if (correction.choose(route, again)) {
                runner.run(route, again, correction::prepare);
            }
        }
    }

    private RouteFile read(String route) {
        return RouteFiles.read(project.resolve(route), request.parameters(), project);
    }
}
