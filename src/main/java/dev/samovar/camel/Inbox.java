package dev.samovar.camel;

import dev.samovar.engine.Project;
import dev.samovar.engine.Request;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Problem;
import dev.samovar.state.Lock;
import dev.samovar.state.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides when a watched file is whole, and sees it through all the routes that watch it. Safe for several threads. */
final class Inbox {
    private final Runner runner;
    private final Request request;
    private final Predicate<Watch> isActive;
    private final Stillness stillness = new Stillness();
    private final Backoff backoff = new Backoff();
    private final Latecomers latecomers = new Latecomers();
    private final Map<String, LocalDate> pruned = new ConcurrentHashMap<>();
    private volatile List<Watch> watches = List.of();

    /** A file waits for the watches that are not active, and only the others run. */
    Inbox(Runner runner, Request request, Predicate<Watch> isActive) {
        this.runner = runner;
        this.request = request;
        this.isActive = isActive;
    }

    void watch(List<Watch> all) {
        watches = List.copyOf(all);
    }

    List<Watch> watchesOf(Path file) {
        List<Watch> taking = new ArrayList<>();
        for (Watch watch : watches) {
            if (watch.takes(file)) {
                taking.add(watch);
            }
        }
        return taking;
    }

    /** Each call is also a look at the file, by which its stillness is timed. */
    boolean isReady(Path file) {
        return stampIfReady(file, watchesOf(file)) != null;
    }

    private @Nullable Stamp stampIfReady(Path file, List<Watch> taking) {
        Stamp stamp = taking.isEmpty() ? null : Stamp.of(file);
        if (stamp == null) {
            return null;
        }
        boolean ready = true;
        for (Watch watch : taking) {
            Path doneFile = watch.doneFileOf(file);
            ready &= doneFile != null
                    ? Files.exists(doneFile)
                    : stillness.hasLasted(file, stamp, watch.trigger().settle());
            ready &= !backoff.holds(watch.file().name());
        }
        return ready ? stamp : null;
    }

    /** Handles the file if it is ready. Another process may have been quicker, which the folder's lock settles. */
    @SuppressWarnings("try")
    void take(Path file) {
        Project project = runner.project();
        List<Watch> taking = watchesOf(file);
        try (Lock lock = lockFolderOf(file)) {
            Stamp stamp = stampIfReady(file, taking);
            if (stamp != null && !project.runs().isStopping()) {
                deliver(file, stamp, taking);
            }
        } catch (Problem problem) {
            taking.forEach(watch -> backoff.failed(watch.file().name()));
            runner.announce(
                    Report.without(
                            taking.get(0).file().name(),
                            project.show(file),
                            project.now().toInstant(),
                            problem),
                    request);
        }
    }

    private Lock lockFolderOf(Path file) {
        Project project = runner.project();
        return Lock.take(project.stateFolder(), "folder " + project.show(file.resolveSibling("")), () -> {});
    }

    /** Handles a failed file now. The routes that had committed it are not run again, even if it has been corrected. */
    @SuppressWarnings("try")
    void takeAgain(FailedFile failed) {
        Project project = runner.project();
        Path file = failed.dropped();
        String name = project.show(file);
        Place place = new Place(project.show(failed.path()), 0);
        List<Watch> taking = watchesOf(file);
        if (taking.isEmpty()) {
            throw new Mistake(place, "no route watches " + name + ".", "");
        }
        if (failed.isPartlyPublished()) {
            throw new Failure(
                    place,
                    "its first rows are published, and a retry would double them.",
                    "Drop a file with only the other rows.");
        }
        try (Lock lock = lockFolderOf(file)) {
            for (Watch watch : taking) {
                if (!failed.routes().isEmpty()
                        && !failed.routes().contains(watch.file().name())
                        && project.entries().get(watch.scope(), name) != null) {
                    Receipt receipt = new Receipt(Digests.of(failed.path()), watch.fingerprint(), "retried");
                    project.entries()
                            .put(
                                    watch.scope(),
                                    Map.of(name, receipt.toString()),
                                    project.now().toInstant());
                }
            }
            failed.putBack();
            Stamp stamp = Stamp.of(file);
            if (stamp != null) {
                deliver(file, stamp, taking);
            }
            if (Files.exists(file) && taking.stream().anyMatch(watch -> watch.doneFileOf(file) != null)) {
                // Its done-file is gone, so it would wait for ever.
                FailedFile.putAway(file, file, failed.reason().strip());
            }
        } catch (IOException e) {
            throw Failure.cannot("put " + place.file() + " back", e);
        }
    }

    /** Pruning reads all of a route's receipts, so it is done once a day. */
    private boolean isTimeToPrune(Watch watch) {
        LocalDate today = runner.project().now().toLocalDate();
        return !today.equals(pruned.put(watch.scope(), today));
    }

    private void deliver(Path file, Stamp stamp, List<Watch> taking) {
        Delivery delivery = new Delivery(file, stamp, runner, request);
        for (Watch watch : taking) {
            if (isActive.test(watch)) {
                delivery.through(watch, isTimeToPrune(watch));
            } else {
                delivery.await(watch);
            }
        }
        Path done = delivery.shelve();
        for (Watch watch : taking) {
            if (delivery.hindered().contains(watch)) {
                backoff.failed(watch.file().name());
            } else {
                backoff.succeeded(watch.file().name());
            }
        }
        if (done != null) {
            latecomers.add(file, done, stamp, taking.get(0).file().name());
        }
        if (!Files.exists(file)) {
            stillness.forget(file);
            taking.forEach(watch -> removeDoneFile(file, watch));
        }
    }

    /** One done-file may stand for all the files of a folder, and then goes with the last of them. */
    private static void removeDoneFile(Path file, Watch watch) {
        Path doneFile = watch.doneFileOf(file);
        if (doneFile == null) {
            return;
        }
        try (Stream<Path> others = Files.list(file.resolveSibling(""))) {
            if (others.noneMatch(other ->
                    doneFile.equals(watch.doneFileOf(other)) && watch.takes(other) && Files.isRegularFile(other))) {
                Files.deleteIfExists(doneFile);
            }
        } catch (IOException e) {
            throw Failure.cannot("delete " + doneFile, e);
        }
    }

    void lookForLatecomers() {
        latecomers.look(runner, request);
    }
}
