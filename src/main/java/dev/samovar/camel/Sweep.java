package dev.samovar.camel;

import dev.samovar.engine.Project;
import dev.samovar.engine.Request;
import dev.samovar.engine.RouteFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@code run} of routes with a watch: the files that are waiting now are handled as {@code serve} would. */
final class Sweep {
    private final Project project;
    private final Request request;
    private final Map<String, Watch> asked = new LinkedHashMap<>();
    private final Set<Path> offered = new HashSet<>();
    private final Runner runner;
    private @Nullable Inbox inbox;

    Sweep(List<RouteFile> files, Request request, Runner runner) {
        this.runner = runner;
        this.project = runner.project();
        this.request = request;
        for (RouteFile file : files) {
            Watch watch = Watch.ifSound(() -> file, request, project);
            if (watch != null) {
                asked.putIfAbsent(file.name(), watch);
            }
        }
    }

    boolean watches(RouteFile file) {
        return asked.containsKey(file.name());
    }

    void handleFilesOf(RouteFile file) {
        Watch watch = Objects.requireNonNull(asked.get(file.name()));
        List<Path> waiting = watch.glob().files().stream().filter(watch::takes).toList();
        if (waiting.isEmpty() && offered.stream().noneMatch(watch::takes)) {
            request.listener()
                    .said(file.name() + ": no file is waiting in "
                            + project.show(watch.glob().folder()) + "/");
        }
        List<Path> fresh = waiting.stream().filter(offered::add).toList();
        if (fresh.isEmpty()) {
            return;
        }
        Inbox box = inbox();
        awaitStillness(fresh, box);
        for (Path path : fresh) {
            if (box.isReady(path)) {
                box.take(path);
            } else if (Files.exists(path)) {
                request.listener().said(project.show(path) + " is left for later: " + whyNotReady(path, watch));
            }
        }
        box.lookForLatecomers();
    }

    private String whyNotReady(Path path, Watch watch) {
        Path doneFile = watch.doneFileOf(path);
        return doneFile != null && !Files.exists(doneFile)
                ? "there is no " + project.show(doneFile) + " yet."
                : "it is still being written, or a file before it must be tried again first.";
    }

    private static void awaitStillness(List<Path> files, Inbox box) {
        long longest = 0;
        for (Path path : files) {
            for (Watch watch : box.isReady(path) ? List.<Watch>of() : box.watchesOf(path)) {
                longest = Math.max(
                        longest,
                        watch.doneFileOf(path) == null
                                ? watch.trigger().settle().toMillis() + 1
                                : 0);
            }
        }
        try {
            Thread.sleep(longest);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The project's other routes may watch the same files, which must then stay for them. */
    private Inbox inbox() {
        if (inbox == null) {
            Map<String, Watch> all = new LinkedHashMap<>(asked);
            for (Watch other : Watch.within(project.resolve("routes"), request, project)) {
                all.putIfAbsent(other.file().name(), other);
            }
            inbox = new Inbox(runner, request, watch -> watches(watch.file()));
            inbox.watch(List.copyOf(all.values()));
        }
        return inbox;
    }
}
