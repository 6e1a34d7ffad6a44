package dev.samovar.camel;

import dev.samovar.engine.Project;
import dev.samovar.engine.Request;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.state.Report;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** Notices a file that grows in done/: its copy had only stalled, and the copier still holds it open. */
final class Latecomers {
    static final String GREW = "the file grew after it was taken.";
    static final String REMEDY = "If its copy stalls, give the trigger a longer  settle,  or a  done-file.";

    private static final long WATCHED_FOR = Duration.ofHours(1).toNanos();
    private static final int MOST_WATCHED = 10_000;

    private final Deque<Done> done = new ArrayDeque<>();

    private record Done(Path dropped, Path shelved, Stamp stamp, String route, long at) {}

    synchronized void add(Path dropped, Path shelved, Stamp stamp, String route) {
        if (done.size() == MOST_WATCHED) {
            done.remove();
        }
        done.add(new Done(dropped, shelved, stamp, route, System.nanoTime()));
    }

    /** Moves those that have grown to failed/, and reports them. */
    void look(Runner runner, Request request) {
        Project project = runner.project();
        for (Done file : grown()) {
            String name = project.show(file.dropped());
            Failure failure = new Failure(
                    new Place(name, 0),
                    GREW + " Only its first " + Words.count(file.stamp().size(), "byte")
                            + " were handled, and their rows are published.",
                    REMEDY);
            runner.announce(Report.without(file.route(), name, project.now().toInstant(), failure), request);
            FailedFile.putAway(file.shelved(), file.dropped(), failure.getMessage());
        }
    }

    private synchronized List<Done> grown() {
        List<Done> grown = new ArrayList<>();
        done.removeIf(file -> {
            Stamp now = Stamp.of(file.shelved());
            boolean same =
                    now != null && Objects.equals(now.identity(), file.stamp().identity());
            if (same && now != null && now.size() > file.stamp().size()) {
                return grown.add(file);
            }
            return !same || System.nanoTime() - file.at() > WATCHED_FOR;
        });
        return grown;
    }
}
