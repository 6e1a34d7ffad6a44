package dev.samovar.format;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** Paths on this machine, and those such as {@code hdfs://name-node/data} that Hadoop reaches. */
public final class Locations {
    private static final Pattern REMOTE = Pattern.compile("(?!https?:|s?ftps?:)[a-z][a-z0-9]+://.*");
    private static final String HADOOP = "dev.samovar.spark.hadoop.HadoopPaths";

    /** Makes the paths of other file systems. Their {@code toString} is what it was given. */
    public interface Remote {
        Path pathOf(String location);
    }

    private Locations() {}

    /** A path as a route writes it; a relative one starts at {@code folder}. */
    public static Path resolve(Path folder, String path) {
        return isRemote(path) ? of(path) : folder.resolve(path);
    }

    /** The path whose {@code toString} this is. */
    public static Path of(String path) {
        return isRemote(path) ? Extras.make(HADOOP, Remote.class).pathOf(path) : Path.of(path);
    }

    public static boolean isRemote(String path) {
        return path.contains("://") && REMOTE.matcher(path).matches();
    }

    public static boolean isLocal(Path path) {
        return path.getFileSystem().equals(java.nio.file.FileSystems.getDefault());
    }
}
