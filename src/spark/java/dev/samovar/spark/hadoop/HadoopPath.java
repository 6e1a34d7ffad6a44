package dev.samovar.spark.hadoop;

import java.io.IOException;
import java.net.URI;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A path on one of Hadoop's file systems. An absolute one is written with its scheme and its server. */
record HadoopPath(HadoopFileSystem system, boolean absolute, List<String> names) implements Path {
    String withinSystem() {
        return "/" + String.join("/", names);
    }

    <T> T call(HadoopFileSystem.Call<T> call) throws IOException {
        return system.call(this, call);
    }

    @Override
    public String toString() {
        return absolute ? system + withinSystem() : String.join("/", names);
    }

    @Override
    public HadoopFileSystem getFileSystem() {
        return system;
    }

    @Override
    public boolean isAbsolute() {
        return absolute;
    }

    @Override
    public @Nullable Path getRoot() {
        return absolute ? system.getPath("/") : null;
    }

    @Override
    public @Nullable Path getFileName() {
        return names.isEmpty() ? null : getName(names.size() - 1);
    }

    @Override
    public @Nullable Path getParent() {
        return names.size() < (absolute ? 1 : 2)
                ? null
                : new HadoopPath(system, absolute, names.subList(0, names.size() - 1));
    }

    @Override
    public int getNameCount() {
        return names.size();
    }

    @Override
    public Path getName(int index) {
        return subpath(index, index + 1);
    }

    @Override
    public Path subpath(int from, int to) {
        return new HadoopPath(system, false, names.subList(from, to));
    }

    @Override
    public boolean startsWith(Path other) {
        return other instanceof HadoopPath start
                && start.names.size() <= names.size()
                && start.equals(new HadoopPath(system, absolute, names.subList(0, start.names.size())));
    }

    @Override
    public boolean endsWith(Path other) {
        int from = names.size() - other.getNameCount();
        return equals(other) || (from >= 0 && subpath(from, names.size()).equals(other));
    }

    @Override
    public Path normalize() {
        List<String> kept = new ArrayList<>();
        for (String name : names) {
            if (name.equals("..") && !kept.isEmpty()) {
                kept.remove(kept.size() - 1);
            } else if (!name.equals(".")) {
                kept.add(name);
            }
        }
        return new HadoopPath(system, absolute, kept);
    }

    @Override
    public Path resolve(Path other) {
        return other.isAbsolute()
                ? other
                : new HadoopPath(
                        system,
                        absolute,
                        Stream.concat(names.stream(), ((HadoopPath) other).names.stream())
                                .toList());
    }

    /** Only for a path within this one. */
    @Override
    public Path relativize(Path other) {
        if (!other.startsWith(this)) {
            throw new IllegalArgumentException(other + " is not within " + this);
        }
        return other.subpath(names.size(), other.getNameCount());
    }

    @Override
    public URI toUri() {
        return URI.create(system + "/").resolve(new org.apache.hadoop.fs.Path(null, null, withinSystem()).toUri());
    }

    @Override
    public Path toAbsolutePath() {
        return new HadoopPath(system, true, names);
    }

    @Override
    public Path toRealPath(LinkOption... options) {
        return toAbsolutePath().normalize();
    }

    @Override
    public int compareTo(Path other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        throw new UnsupportedOperationException();
    }
}
