package dev.samovar.engine;

import dev.samovar.flow.Publication;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a run has staged. A file is staged beside its target, so that publishing it is one rename. */
final class Staging implements Publication {
    private final Project project;
    private final String runId;
    private final boolean keepsEarlierResults;
    private final Map<Path, Staged> files = new LinkedHashMap<>();
    private final List<Transaction> transactions = new ArrayList<>();
    private final List<Runnable> finishers = new ArrayList<>();
    private final List<Runnable> senders = new ArrayList<>();
    private final List<String> published = new ArrayList<>();

    private record Staged(Path file, Path target, Mode mode) {}

    Staging(Project project, String runId, boolean keepsEarlierResults) {
        this.project = project;
        this.runId = runId;
        this.keepsEarlierResults = keepsEarlierResults;
    }

    @Override
    public synchronized Path stage(Path named, Mode mode) {
        String name = project.show(named);
        try {
            Path target = Files.exists(named) ? named.toRealPath() : named;
            if (files.containsKey(target)) {
                throw new Mistake(
                        Place.NOWHERE, "the route writes " + name + " twice.", "Give each target a file of its own.");
            }
            if (Files.exists(target) && !Files.isRegularFile(target)) {
                throw new Failure(
                        new Place(name, 0),
                        "this is not a file, so it cannot be written.",
                        "Give the target a file's name.");
            }
            Path file = Files.createDirectories(target.getParent())
                    .resolve(".samovar-" + runId + "-" + files.size() + ".tmp");
            files.put(target, new Staged(Files.createFile(file), target, mode));
            return file;
        } catch (IOException e) {
            throw Failure.cannot("write " + name, e);
        }
    }

    @Override
    public synchronized void enlist(Transaction transaction) {
        transactions.add(transaction);
    }

    @Override
    public synchronized void beforeCommit(Runnable finish) {
        finishers.add(finish);
    }

    @Override
    public synchronized void afterCommit(Runnable send) {
        senders.add(send);
    }

    void commit() {
        for (int i = 0; i < finishers.size(); i++) {
            finishers.get(i).run();
        }
        for (Transaction transaction : transactions) {
            transaction.commit();
        }
        for (Staged staged : files.values()) {
            String name = project.show(staged.target());
            try {
                publish(staged);
            } catch (IOException e) {
                throw Failure.cannot("write " + name, e);
            }
            published.add(name);
        }
        for (Runnable send : senders) {
            send.run();
        }
    }

    private void publish(Staged staged) throws IOException {
        Path target = staged.target();
        if (Files.exists(target)) {
            if (staged.mode() == Mode.APPEND) {
                try (OutputStream end = Files.newOutputStream(target, StandardOpenOption.APPEND)) {
                    Files.copy(staged.file(), end);
                }
                return;
            }
            PosixFileAttributeView earlier = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            if (earlier != null) {
                Files.setPosixFilePermissions(
                        staged.file(), earlier.readAttributes().permissions());
            }
            if (staged.mode() == Mode.REPLACE && keepsEarlierResults) {
                Shelf.move(target, "previous");
            }
        }
        Files.move(staged.file(), target, StandardCopyOption.ATOMIC_MOVE);
    }

    List<String> published() {
        return List.copyOf(published);
    }

    /** Does nothing to what is committed. */
    void rollBack() {
        for (Transaction transaction : transactions) {
            transaction.rollBack();
        }
        for (Staged staged : files.values()) {
            staged.file().toFile().delete();
        }
    }
}
