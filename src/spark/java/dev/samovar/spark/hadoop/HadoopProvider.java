package dev.samovar.spark.hadoop;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.jspecify.annotations.Nullable;

/** What {@link Files} does with a {@link HadoopPath}. A file is written once, from its start to its end. */
final class HadoopProvider extends FileSystemProvider {
    static final HadoopProvider INSTANCE = new HadoopProvider();

    private record Attributes(boolean isDirectory, long size, FileTime lastModifiedTime)
            implements BasicFileAttributes {
        @Override
        public FileTime lastAccessTime() {
            return lastModifiedTime;
        }

        @Override
        public FileTime creationTime() {
            return lastModifiedTime;
        }

        @Override
        public boolean isRegularFile() {
            return !isDirectory;
        }

        @Override
        public boolean isSymbolicLink() {
            return false;
        }

        @Override
        public boolean isOther() {
            return false;
        }

        @Override
        public @Nullable Object fileKey() {
            return null;
        }
    }

    private static <T> T call(Path path, HadoopFileSystem.Call<T> call) throws IOException {
        return ((HadoopPath) path).call(call);
    }

    private static FileStatus statusOf(Path path) throws IOException {
        return call(path, (client, file) -> client.getFileStatus(file));
    }

    @Override
    public InputStream newInputStream(Path path, OpenOption... options) throws IOException {
        return call(path, (client, file) -> client.open(file));
    }

    /** Few of these file systems can append. Only a staged heading is ever added to, so it is written again. */
    @Override
    public OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
        if (List.of(options).contains(StandardOpenOption.APPEND)) {
            byte[] heading = Files.readAllBytes(path);
            OutputStream stream = newOutputStream(path);
            stream.write(heading);
            return stream;
        }
        return call(
                path, (client, file) -> client.create(file, !List.of(options).contains(StandardOpenOption.CREATE_NEW)));
    }

    /** For reading, and for {@link Files#createFile}. */
    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        if (options.contains(StandardOpenOption.CREATE_NEW)) {
            newOutputStream(path, StandardOpenOption.CREATE_NEW).close();
        }
        long size = statusOf(path).getLen();
        return new ReadingChannel((FSDataInputStream) newInputStream(path), size);
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        List<Path> entries = new ArrayList<>();
        for (FileStatus status : call(folder, (client, file) -> client.listStatus(file))) {
            Path entry = folder.resolve(status.getPath().getName());
            if (filter.accept(entry)) {
                entries.add(entry);
            }
        }
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return entries.iterator();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
        if (Files.exists(folder)) {
            throw new FileAlreadyExistsException(folder.toString());
        }
        require(call(folder, (client, file) -> client.mkdirs(file)), folder);
    }

    @Override
    public void delete(Path path) throws IOException {
        statusOf(path);
        require(call(path, (client, file) -> client.delete(file, false)), path);
    }

    private static void require(boolean done, Path path) throws FileSystemException {
        if (!done) {
            throw new FileSystemException(path.toString(), null, "the file system refused");
        }
    }

    /** HDFS replaces a file in one step; object stores copy, which the journal can take up again. */
    @Override
    public void move(Path from, Path to, CopyOption... options) throws IOException {
        Options.Rename mode = options.length == 0 ? Options.Rename.NONE : Options.Rename.OVERWRITE;
        org.apache.hadoop.fs.Path goal = call(to, (client, file) -> file);
        call(from, (client, file) -> {
            FileUtil.rename(client, client.makeQualified(file), client.makeQualified(goal), mode);
            return true;
        });
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        statusOf(path);
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        FileStatus status = statusOf(path);
        return type.cast(new Attributes(
                status.isDirectory(), status.getLen(), FileTime.fromMillis(status.getModificationTime())));
    }

    @Override
    public <V extends FileAttributeView> @Nullable V getFileAttributeView(
            Path path, Class<V> type, LinkOption... options) {
        return null;
    }

    @Override
    public boolean isSameFile(Path one, Path other) {
        return one.equals(other);
    }

    @Override
    public boolean isHidden(Path path) {
        return false;
    }

    @Override
    public String getScheme() {
        return "hdfs";
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> settings) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Path getPath(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void copy(Path from, Path to, CopyOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileStore getFileStore(Path path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setAttribute(Path path, String name, Object value, LinkOption... options) {
        throw new UnsupportedOperationException();
    }
}
