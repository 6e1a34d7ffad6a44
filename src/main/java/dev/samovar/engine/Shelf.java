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
        return move(file, file, shelf);
    }

    /** The same for a file that has left its place, and is to be put away as if it were still there. */
    public static Path move(Path file, Path place, String shelf) throws IOException {
        Path folder = Files.createDirectories(place.resolveSibling(shelf));
        String name = place.getFileName().toString();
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
