package dev.samovar.spark;

import dev.samovar.engine.Cluster;
import dev.samovar.engine.Placement;
import dev.samovar.engine.Plan;
import dev.samovar.engine.Project;
import dev.samovar.engine.RouteFile;
import dev.samovar.engine.RouteRun;
import dev.samovar.format.Glob;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.spark.task.Division;
import dev.samovar.spark.task.Script;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** A Spark application, which starts when a run first has work for it. */
final class SparkCluster implements Cluster {
    private static final Pattern STANDALONE = Pattern.compile("spark://([^:,/]+:\\d{1,5})(,[^:,/]+:\\d{1,5})*");
    private static final Pattern OTHER = Pattern.compile("local(\\[(\\*|[1-9]\\d*)(,\\s*\\d+)?])?|yarn|k8s://.+");
    private static final int CONNECT_MILLIS = 5000;

    private final SparkConf conf = new SparkConf();
    private final String master;
    private @Nullable JavaSparkContext context;
    private boolean owned;

    SparkCluster(@Nullable String given) {
        master = given != null ? given : conf.get("spark.master", "local[*]");
        if (!STANDALONE.matcher(master).matches() && !OTHER.matcher(master).matches()) {
            throw new Mistake(
                    Place.NOWHERE,
                    Words.quote(master) + " is not the URL of a Spark master.",
                    "Write one such as  spark://host:7077  or  local[4]");
        }
    }

    @Override
    public Placement begin(RouteFile file, Plan plan, RouteRun run) {
        Division division = new Division(plan);
        division.notes().forEach(run::say);
        return new Planner(division, new Jobs(context(run.project()), new Script(file, plan, run), run));
    }

    /** A program that has a context already keeps it. */
    private synchronized JavaSparkContext context(Project project) {
        if (context == null) {
            owned = SparkEnv.get() == null;
            if (owned) {
                requireAnswer();
            }
            try {
                context = JavaSparkContext.fromSparkContext(SparkContext.getOrCreate(configured(project)));
            } catch (Exception e) {
                throw Failure.passing(Place.NOWHERE, "Spark did not start at " + master + ": " + e.getMessage(), "", e);
            }
        }
        return context;
    }

    private SparkConf configured(Project project) {
        conf.setMaster(master)
                .setIfMissing("spark.app.name", "Samovar: " + project.folder().getFileName())
                .setIfMissing("spark.ui.enabled", "false")
                .setIfMissing("spark.driver.maxResultSize", "0");
        if (master.startsWith("local")) {
            // Nothing crosses a network, and nothing outside this machine should reach the driver.
            return conf.setIfMissing("spark.driver.host", "127.0.0.1").setIfMissing("spark.shuffle.compress", "false");
        }
        Set<String> jars = new LinkedHashSet<>(List.of(JavaSparkContext.jarOfClass(SparkCluster.class)));
        for (String core : JavaSparkContext.jarOfClass(Plan.class)) {
            // In a checkout, the libraries lie beside the jar; samovar-spark.jar has them all within.
            if (jars.add(core)) {
                Glob.of(Path.of(core).resolveSibling("lib"), "*.jar").files().forEach(jar -> jars.add(jar.toString()));
            }
        }
        Glob.of(project.folder(), "lib/*.jar").files().forEach(jar -> jars.add(jar.toString()));
        jars.add(conf.get("spark.jars", ""));
        return conf.set("spark.jars", String.join(",", jars));
    }

    /** Spark itself would try for a minute, and then say that "all masters are unresponsive". */
    private void requireAnswer() {
        if (!STANDALONE.matcher(master).matches()) {
            return;
        }
        Exception refusal = null;
        for (String address : master.substring("spark://".length()).split(",", -1)) {
            String[] parts = address.split(":", -1);
            try (Socket socket = new Socket()) {
                socket.connect(new InetSocketAddress(parts[0], Integer.parseInt(parts[1])), CONNECT_MILLIS);
                return;
            } catch (IOException | IllegalArgumentException e) {
                refusal = e;
            }
        }
        throw Failure.passing(
                Place.NOWHERE,
                "the Spark master " + master + " cannot be reached. Nothing was written.",
                "Check its host and port, and that it is running.",
                refusal);
    }

    @Override
    public synchronized void close() {
        if (context != null && owned) {
            context.close();
        }
    }
}
