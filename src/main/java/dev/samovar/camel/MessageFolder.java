package dev.samovar.camel;

import dev.samovar.state.Lock;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/**
 * Holds the bodies of one exchange, which outlast its run and so cannot be scratch files. The folder is locked while it
 * is in use, and one that a dead process left is deleted when the next is made.
 */
final class MessageFolder {
    private static final String ALL = "messages";
    private static final String LOCK = "lock";

    /** This process must not test its own locks, since closing any channel to a file gives up its lock. */
    private static final Set<Path> OWN = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;

    private MessageFolder(Path path) throws IOException {
        this.path = path;
        lock = FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        lock.lock();
        OWN.add(path);
    }

    @SuppressWarnings("try")
    static MessageFolder in(Path stateFolder) throws IOException {
        try (Lock turn = Lock.take(stateFolder, ALL, () -> {})) {
            Path all = Files.createDirectories(stateFolder.resolve(ALL)).toRealPath();
            try (Stream<Path> folders = Files.list(all)) {
                for (Path folder : folders.toList()) {
                    if (!OWN.contains(folder) && isAbandoned(folder)) {
                        FileUtils.deleteQuietly(folder.toFile());
                    }
                }
            }
            return new MessageFolder(Files.createTempDirectory(all, "exchange-"));
        }
    }

    private static boolean isAbandoned(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return false;
        }
        try (FileChannel channel = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
            return channel.tryLock() != null;
        } catch (NoSuchFileException neverLocked) {
            return true;
        }
    }

    Path path() {
        return path;
    }

    void delete() {
        IOUtils.closeQuietly(lock);
        FileUtils.deleteQuietly(path.toFile());
        OWN.remove(path);
    }
}
