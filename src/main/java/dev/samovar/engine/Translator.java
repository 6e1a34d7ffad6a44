package dev.samovar.engine;

import java.nio.file.Path;
import java.util.Map;

/** Reads another tool's files as routes or jobs. */
public interface Translator {
    /** Whether the file is one of those, by its name alone. */
    boolean reads(Path file);

    /** Throws a Mistake that names whatever cannot be honoured. */
    RouteFile translate(Path file, Map<String, String> parameters, Project project);
}
