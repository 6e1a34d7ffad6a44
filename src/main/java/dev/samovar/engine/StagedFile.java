package dev.samovar.engine;

import dev.samovar.flow.Publication;
import dev.samovar.problem.Failure;
import dev.samovar.state.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;

/**
 * A file that waits beside its target. Publishing makes it disappear, and can be done again from wherever it stopped.
 *
 * @param mode {@code REPLACE} moves an earlier file to previous/
 */
record StagedFile(Path file, Path target, Publication.Mode mode) {
    void publish(Project project) {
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
            Disk.forceFolderOf(target);
        } catch (IOException e) {
            throw Failure.cannot("write " + project.show(target), e);
        }
    }

    void force(Project project) {
        try {
            Disk.force(file);
        } catch (IOException e) {
            throw Failure.cannot("write " + project.show(target), e);
        }
    }
}
