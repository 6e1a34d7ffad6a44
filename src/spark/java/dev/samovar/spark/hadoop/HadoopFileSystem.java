package dev.samovar.spark.hadoop;

import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** One of Hadoop's file systems, which is reached when a file is first touched. */
final class HadoopFileSystem extends FileSystem {
    private final String root;
    private final Supplier<Configuration> configuration;
    private org.apache.hadoop.fs.@Nullable FileSystem client;

    /** Something to do with a file. */
    @FunctionalInterface
    interface Call<T> {
        T on(org.apache.hadoop.fs.FileSystem client, org.apache.hadoop.fs.Path file) throws IOException;
    }

    HadoopFileSystem(String root, Supplier<Configuration> configuration) {
        this.root = root;
        this.configuration = configuration;
    }

    /**
     * Throws what {@code java.nio} would. A server that does not answer is a Failure at once: as an IOException, {@link
     * Files#exists} would take it for a file that is not there.
     */
    <T> T call(HadoopPath file, Call<T> call) throws IOException {
        try {
            return call.on(client(), new org.apache.hadoop.fs.Path(null, null, file.withinSystem()));
        } catch (FileNotFoundException | org.apache.hadoop.fs.ParentNotDirectoryException e) {
            throw new NoSuchFileException(file.toString());
        } catch (org.apache.hadoop.fs.FileAlreadyExistsException e) {
            throw new FileAlreadyExistsException(file.toString());
        } catch (FileSystemException e) {
            throw e;
        } catch (AccessControlException e) {
            throw Failure.passing(new Place(file.toString(), 0), firstLine(e), "", e);
        } catch (UnsupportedFileSystemException e) {
            throw new Mistake(
                    Place.NOWHERE,
                    "no file system is known for " + root + ".",
                    "Put the jars of its Hadoop connector in lib/.");
        } catch (RemoteException | IllegalArgumentException e) {
            throw e.getCause() instanceof java.net.UnknownHostException
                    ? unreachable(e)
                    : Failure.passing(new Place(file.toString(), 0), firstLine(e), "", e);
        } catch (java.net.SocketException | java.io.InterruptedIOException | java.net.UnknownHostException e) {
            throw unreachable(e);
        } catch (IOException e) {
            throw Failure.passing(new Place(file.toString(), 0), firstLine(e), "", e);
        }
    }

    private Failure unreachable(Exception cause) {
        String server = root.startsWith("hdfs:") ? "the name node " : "the file system ";
        return Failure.passing(
                Place.NOWHERE,
                server + root + " cannot be reached.",
                "Check its host and port, and that it is running.",
                cause);
    }

    private static String firstLine(Exception e) {
        return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    }

    /** Hadoop finds its parts through the thread's class loader, which need not know those that were fetched later. */
    private synchronized org.apache.hadoop.fs.FileSystem client() throws IOException {
        if (client == null) {
            Thread thread = Thread.currentThread();
            ClassLoader before = thread.getContextClassLoader();
            if (before == null || before.getResource("core-default.xml") == null) {
                thread.setContextClassLoader(HadoopFileSystem.class.getClassLoader());
            }
            try {
                client = org.apache.hadoop.fs.FileSystem.newInstance(URI.create(root + "/"), configuration.get());
            } finally {
                thread.setContextClassLoader(before);
            }
        }
        return client;
    }

    @Override
    public HadoopPath getPath(String first, String... more) {
        String path = more.length == 0 ? first : first + "/" + String.join("/", more);
        return new HadoopPath(
                this,
                path.startsWith("/"),
                Stream.of(path.split("/")).filter(name -> !name.isEmpty()).toList());
    }

    @Override
    public FileSystemProvider provider() {
        return HadoopProvider.INSTANCE;
    }

    @Override
    public String toString() {
        return root;
    }

    @Override
    public String getSeparator() {
        return "/";
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return List.of(getPath("/"));
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        return List.of();
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return Set.of();
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public void close() {
        throw new UnsupportedOperationException();
    }

    @Override
    public PathMatcher getPathMatcher(String pattern) {
        throw new UnsupportedOperationException();
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        throw new UnsupportedOperationException();
    }

    @Override
    public WatchService newWatchService() {
        throw new UnsupportedOperationException();
    }
}
