package dev.samovar.engine;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folders beside a file that it is put away in: done/, failed/ and previous/. */
public final class Shelf {
    private Shelf() {}

    /** Moves the file there, never over a namesake, and returns its new path. */
    public static Path move(Path file, String shelf) throws IOException {
        Path folder = Files.createDirectories(file.resolveSibling(shelf));
        String name = file.getFileName().toString();
        String stem = Arguments.stemOf(name);
        for (int number = 1; ; number++) {
            try {
                return Files.move(
                        file, folder.resolve(number == 1 ? name : stem + "-" + number + name.substring(stem.length())));
            } catch (FileAlreadyExistsException taken) {
                // The next number may be free.
            }
        }
    }
}
