package dev.samovar.format;

import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The classes that need Spark or Hadoop, which the default package lacks. */
public final class Extras {
    private static final Map<String, Object> MADE = new HashMap<>();

    private Extras() {}

    /** The one instance of such a class. If it is not on the class path, the launcher is asked for its jars. */
    public static synchronized <T> T make(String className, Class<T> type) {
        Object known = MADE.get(className);
        if (known == null) {
            ClassLoader own = Extras.class.getClassLoader();
            boolean here = own.getResource(className.replace('.', '/') + ".class") != null;
            try {
                known = Class.forName(className, true, here ? own : fetched(own))
                        .getConstructor()
                        .newInstance();
            } catch (ReflectiveOperationException e) {
                throw Failure.from(e);
            }
            MADE.put(className, known);
        }
        return type.cast(known);
    }

    /** The project's lib/ is loaded once more beside them, since the jars of other file systems must see Hadoop. */
    private static ClassLoader fetched(ClassLoader parent) {
        String launcher = System.getProperty("samovar.launcher");
        if (launcher == null) {
            throw new Failure(
                    Place.NOWHERE,
                    "Spark and Hadoop are not on the class path.",
                    "Start Samovar with its launcher, or give samovar-spark.jar to spark-submit.");
        }
        try {
            Process process = new ProcessBuilder(launcher, "--hadoop-class-path")
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            List<URL> jars = new ArrayList<>();
            for (String jar :
                    process.inputReader(StandardCharsets.UTF_8).lines().toList()) {
                jars.add(Path.of(jar).toUri().toURL());
            }
            if (process.onExit().join().exitValue() != 0) {
                throw Failure.passing(Place.NOWHERE, "Hadoop's libraries could not be fetched.", "", null);
            }
            if (Thread.currentThread().getContextClassLoader() instanceof URLClassLoader project) {
                Collections.addAll(jars, project.getURLs());
            }
            return new URLClassLoader(jars.toArray(new URL[0]), parent);
        } catch (IOException e) {
            throw Failure.cannot("run " + launcher, e);
        }
    }
}
