package dev.samovar.engine;

import dev.samovar.state.Disk;
import dev.samovar.state.Journal;
import dev.samovar.state.Lock;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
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
    static void append(StagedFile staged, Project project) throws IOException {
        Path target = staged.target();
        try (Lock turn = Lock.take(project.stateFolder(), NOTE, () -> {})) {
            takeBackTorn(project);
            if (Files.notExists(target)) {
                Files.move(staged.file(), target, StandardCopyOption.ATOMIC_MOVE);
                Disk.forceFolderOf(target);
                return;
            }
            long length = Files.size(target);
            if (length > 0 && !staged.sharesHeading()) {
                throw new IOException("another run has begun it with other columns, so move it away");
            }
            int skipped = length == 0 ? 0 : staged.heading();
            try (Journal note = Journal.create(folderIn(project), NOTE)) {
                note.add(List.of(
                        project.portable(staged.file()),
                        project.portable(target),
                        String.valueOf(length),
                        String.valueOf(skipped)));
                note.force();
                try (InputStream bytes = from(staged.file(), skipped);
                        FileChannel end = FileChannel.open(target, StandardOpenOption.APPEND)) {
                    bytes.transferTo(Channels.newOutputStream(end));
                    end.force(false);
                }
                CrashPoints.pass("appended");
                Files.delete(staged.file());
                Disk.forceFolderOf(staged.file());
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
                    if (!fields.isEmpty()) {
                        takeBack(
                                project.resolve(fields.get(0)),
                                project.resolve(fields.get(1)),
                                Long.parseLong(fields.get(2)),
                                Long.parseLong(fields.get(3)));
                    }
                    note.delete(true);
                }
            }
        }
    }

    /** The target may have been edited or rotated since the crash, and only bytes of the staged file may be cut off. */
    private static void takeBack(Path staged, Path target, long length, long skipped) throws IOException {
        if (!Files.exists(staged) || target.toFile().length() <= length) {
            return;
        }
        try (InputStream ours = from(staged, skipped);
                InputStream tail = from(target, length)) {
            for (int found = tail.read(); found >= 0; found = tail.read()) {
                int written = ours.read();
                if (written < 0) {
                    // All of it is there, and something else has been added after it.
                    Files.delete(staged);
                    return;
                }
                // After a power cut, what never reached the disk may read as zeros.
                if (found != written && found != 0) {
                    return;
                }
            }
        }
        try (FileChannel file = FileChannel.open(target, StandardOpenOption.WRITE)) {
            file.truncate(length).force(false);
        }
    }

    private static InputStream from(Path file, long position) throws IOException {
        return new BufferedInputStream(
                Channels.newInputStream(FileChannel.open(file).position(position)), 1 << 16);
    }

    private static Path folderIn(Project project) {
        return project.stateFolder().resolve("appends");
    }
}
