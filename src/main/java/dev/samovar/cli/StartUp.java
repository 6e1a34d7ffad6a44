package dev.samovar.cli;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.jar.JarFile;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * What the launcher does once after a build, to spare every later start. It unpacks SQLite's native library into a
 * folder, and prints the classes for the archive that no run without a server would load.
 */
public final class StartUp {
    /** A class of each package, by which its jar is found. */
    private static final List<String> SERVER_CLASSES = List.of(
            "dev/samovar/database/Database.class",
            "com/zaxxer/hikari/HikariConfig.class",
            "org/postgresql/Driver.class",
            "org/mariadb/jdbc/Driver.class");

    private StartUp() {}

    public static void main(String[] arguments) throws IOException {
        unpackSqlite(Path.of(arguments[0]));
        for (String sample : SERVER_CLASSES) {
            String folder = sample.substring(0, sample.lastIndexOf('/') + 1);
            JarFile jar =
                    ((JarURLConnection) ClassLoader.getSystemResource(sample).openConnection()).getJarFile();
            jar.stream()
                    .map(entry -> entry.getName())
                    .filter(name -> name.startsWith(folder) && name.endsWith(".class"))
                    .forEach(name -> System.out.println(name.substring(0, name.length() - ".class".length())));
        }
    }

    /** A running Samovar may have the earlier file mapped, so it is replaced and not written over. */
    private static void unpackSqlite(Path folder) throws IOException {
        String name = LibraryLoaderUtil.getNativeLibName();
        Path unpacked = folder.resolve(name + ".new");
        try (InputStream library = LibraryLoaderUtil.class.getResourceAsStream(
                LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
            Files.copy(library, unpacked, StandardCopyOption.REPLACE_EXISTING);
        }
        Files.move(unpacked, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }
}
