package dev.samovar.engine;

import dev.samovar.flow.Publication;
import dev.samovar.flow.Workers;
import dev.samovar.problem.Failure;
import dev.samovar.state.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/**
 * A file that waits beside its target. Publishing makes it disappear, and can be done again from wherever it stopped.
 *
 * @param mode {@code REPLACE} moves an earlier file to previous/
 */
record StagedFile(Path file, Path target, Publication.Mode mode) {
    private static final int FORCED_TOGETHER = 32;

    private void publish(Project project) {
        try {
            if (!Files.exists(file)) {
                return;
            }
            if (mode == Publication.Mode.APPEND) {
                Appending.append(file, target, project);
                return;
            }
            if (Files.exists(target)) {
                PosixFileAttributeView earlier = Files.getFileAttributeView(target, PosixFileAttributeView.class);
                if (earlier != null) {
                    Files.setPosixFilePermissions(file, earlier.readAttributes().permissions());
                }
                if (mode == Publication.Mode.REPLACE) {
                    Disk.forceFolderOf(Shelf.move(target, "previous"));
                    CrashPoints.pass("shelved");
                }
            }
            Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw Failure.cannot("write " + project.show(target), e);
        }
    }

    /** Publishes the files in order, and then makes that durable, once for each folder. */
    static void publishAll(List<StagedFile> files, Project project, Consumer<StagedFile> published) {
        Map<Path, Path> byFolder = new HashMap<>();
        for (StagedFile staged : files) {
            staged.publish(project);
            published.accept(staged);
            byFolder.put(staged.target.getParent(), staged.target);
            CrashPoints.pass("published");
        }
        byFolder.values().forEach(Disk::forceFolderOf);
    }

    /** Many at a time, which a disk can make durable together; {@code split-by} may stage thousands. */
    static void forceAll(List<StagedFile> files, Project project) {
        Queue<Future<?>> forcing = new ArrayDeque<>();
        for (int i = 1; i < files.size(); i++) {
            StagedFile staged = files.get(i);
            forcing.add(Workers.start(() -> {
                staged.force(project);
                return staged;
            }));
            if (forcing.size() == FORCED_TOGETHER) {
                Workers.join(forcing.remove());
            }
        }
        if (!files.isEmpty()) {
            files.get(0).force(project);
        }
        for (Future<?> force : forcing) {
            Workers.join(force);
        }
    }

    private void force(Project project) {
        try {
            Disk.force(file);
        } catch (IOException e) {
            throw Failure.cannot("write " + project.show(target), e);
        }
    }
}
