package dev.samovar.spark.hadoop;

import dev.samovar.format.Locations;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Makes the paths of locations such as {@code hdfs://name-node:8020/data}, with one client for each file system. */
public final class HadoopPaths implements Locations.Remote {
    private static final Pattern LOCATION = Pattern.compile("([^/]+//[^/]*)(.*)");
    private static final String SPARK_PREFIX = "spark.hadoop.";

    /** Hadoop's own defaults would try a name node that does not answer for a quarter of an hour. */
    private static final Map<String, String> IMPATIENT = Map.of(
            "ipc.client.connect.max.retries", "1",
            "ipc.client.connect.max.retries.on.timeouts", "1",
            "ipc.client.connect.timeout", "5000");

    private final Map<String, HadoopFileSystem> systems = new ConcurrentHashMap<>();

    @Override
    public Path pathOf(String location) {
        Matcher parts = LOCATION.matcher(location);
        if (!parts.matches()) {
            throw new java.nio.file.InvalidPathException(location, "it has no scheme");
        }
        return systems.computeIfAbsent(parts.group(1), root -> new HadoopFileSystem(root, HadoopPaths::configuration))
                .getPath("/" + parts.group(2));
    }

    /** The site's files count, from the class path or HADOOP_CONF_DIR, and so do Spark's settings for Hadoop. */
    private static Configuration configuration() {
        Configuration conf = new Configuration();
        String folder = System.getenv("HADOOP_CONF_DIR");
        if (folder != null) {
            conf.addResource(new org.apache.hadoop.fs.Path(folder, "core-site.xml"));
            conf.addResource(new org.apache.hadoop.fs.Path(folder, "hdfs-site.xml"));
        }
        IMPATIENT.forEach((name, value) -> {
            String[] sources = conf.getPropertySources(name);
            if (sources == null || sources[sources.length - 1].endsWith("-default.xml")) {
                conf.set(name, value);
            }
        });
        for (String name : System.getProperties().stringPropertyNames()) {
            if (name.startsWith(SPARK_PREFIX)) {
                conf.set(name.substring(SPARK_PREFIX.length()), System.getProperty(name));
            }
        }
        return conf;
    }
}
