package dev.samovar.engine;

import dev.samovar.state.Disk;
import dev.samovar.state.Journal;
import dev.samovar.state.Lock;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Adds a staged file to the end of another, wholly or not at all. Appends take turns, and each first notes its target's
 * length; so the next one, of whichever route, can take back what a crash left half written.
 */
final class Appending {
    private static final String NOTE = "append";

    private Appending() {}

    @SuppressWarnings("try")
    static void append(Path staged, Path target, Project project) throws IOException {
        try (Lock turn = Lock.take(project.stateFolder(), NOTE, () -> {})) {
            takeBackTorn(project);
            if (!Files.exists(target)) {
                Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
                Disk.forceFolderOf(target);
                return;
            }
            try (Journal note = Journal.create(folderIn(project), NOTE)) {
                note.add(List.of(staged.toString(), target.toString(), String.valueOf(Files.size(target))));
                note.force();
                try (OutputStream end = Files.newOutputStream(target, StandardOpenOption.APPEND)) {
                    Files.copy(staged, end);
                }
                Disk.force(target);
                CrashPoints.pass("appended");
                Files.delete(staged);
                Disk.forceFolderOf(staged);
                note.delete(false);
            } catch (IOException e) {
                takeBackTorn(project);
                throw e;
            }
        }
    }

    /** Undoes an append that has not ended, whose staged file is therefore still there. */
    @SuppressWarnings("try")
    static void takeBackTorn(Project project) throws IOException {
        if (Journal.list(folderIn(project), NOTE).isEmpty()) {
            return;
        }
        try (Lock turn = Lock.take(project.stateFolder(), NOTE, () -> {})) {
            for (Path path : Journal.list(folderIn(project), NOTE)) {
                try (Journal note = Objects.requireNonNull(Journal.adopt(path, true))) {
                    List<String> fields = new ArrayList<>();
                    note.read(fields::addAll);
                    if (!fields.isEmpty()
                            && Files.exists(Path.of(fields.get(0)))
                            && Files.exists(Path.of(fields.get(1)))) {
                        try (FileChannel target = FileChannel.open(Path.of(fields.get(1)), StandardOpenOption.WRITE)) {
                            target.truncate(Long.parseLong(fields.get(2))).force(false);
                        }
                    }
                    note.delete(true);
                }
            }
        }
    }

    private static Path folderIn(Project project) {
        return project.stateFolder().resolve("appends");
    }
}
