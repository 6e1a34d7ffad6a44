package dev.samovar.engine;

import dev.samovar.flow.Publication;
import dev.samovar.flow.Workers;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.state.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A file that waits beside its target. Publishing makes it disappear, and can be done again from wherever it stopped.
 *
 * @param mode {@code REPLACE} moves an earlier file to previous/
 * @param heading how many of its first bytes are appended only to a target that is not there yet
 */
record StagedFile(Path file, Path target, Publication.Mode mode, int heading) {
    private static final int FORCED_TOGETHER = 32;
    private static final String OLD = ".old.tmp";

    static Path workshopOf(Path file) {
        return sibling(file, ".work.tmp");
    }

    private static Path sibling(Path file, String ending) {
        return file.resolveSibling(file.getFileName() + ending);
    }

    /** A folder of parts is replaced as a whole, so anything else in it would be lost. */
    static void requireOnlyParts(Path target, String name) throws IOException {
        if (!Files.exists(target)) {
            return;
        }
        if (!Files.isDirectory(target)) {
            throw new Failure(new Place(name, 0), "this is a file, and parts need a folder.", "Choose another name.");
        }
        for (Path entry : entriesOf(target)) {
            String own = entry.getFileName().toString();
            if (Files.isDirectory(entry) || !own.matches("part-\\d{5,}\\..*")) {
                throw new Failure(
                        new Place(name, 0),
                        "the parts would replace this folder, which also holds " + Words.quote(own) + ".",
                        "Give them a folder of their own.");
            }
        }
    }

    private static List<Path> entriesOf(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }

    /** Deletes what is left of it, whether it was published or not. */
    void discard() throws IOException {
        for (Path left : List.of(workshopOf(file), sibling(file, OLD), file)) {
            if (Files.isDirectory(left)) {
                for (Path entry : entriesOf(left)) {
                    Files.deleteIfExists(entry);
                }
            }
            Files.deleteIfExists(left);
        }
    }

    /** Fails before the commit if the target has changed so that these bytes would not fit under its heading. */
    void requireFits(boolean continues, Project project) {
        try {
            if (target.toFile().length() > 0 ? !sharesHeading() : continues) {
                throw new IOException("it was begun or removed by something else during the run");
            }
        } catch (IOException e) {
            throw Failure.cannot("add to " + project.show(target), e);
        }
    }

    boolean sharesHeading() throws IOException {
        if (heading == 0) {
            return true;
        }
        try (InputStream ours = Files.newInputStream(file);
                InputStream theirs = Files.newInputStream(target)) {
            return Arrays.equals(ours.readNBytes(heading), theirs.readNBytes(heading));
        }
    }

    /** A folder that cannot be reached, such as a share that is down, does not tell. */
    boolean isPublished() throws IOException {
        try (DirectoryStream<Path> reachable =
                Files.notExists(file) ? Files.newDirectoryStream(file.getParent()) : null) {
            return reachable != null;
        }
    }

    private void publish(Project project) {
        try {
            if (isPublished()) {
                return;
            }
            if (mode == Publication.Mode.APPEND) {
                Appending.append(this, project);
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
                } else if (Files.isDirectory(file)) {
                    Files.move(target, sibling(file, OLD), StandardCopyOption.ATOMIC_MOVE);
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
            for (Path written : Files.isDirectory(file) ? entriesOf(file) : List.of(file)) {
                Disk.force(written);
            }
        } catch (IOException e) {
            throw Failure.cannot("write " + project.show(target), e);
        }
    }
}
