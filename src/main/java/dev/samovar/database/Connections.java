package dev.samovar.database;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A project's named connections. Nothing is loaded or opened until one is used. Safe for several threads. */
public final class Connections implements AutoCloseable {
    /** The connection that exists without being declared. */
    public static final String LOCAL = "local";

    private final Path project;
    private final Map<String, ConnectionSettings> settings = new LinkedHashMap<>();

    public Connections(Path project, Map<String, ConnectionSettings> declared) {
        this.project = project;
        settings.put(LOCAL, new ConnectionSettings("jdbc:sqlite:data-out/local.db"));
        settings.putAll(declared);
    }

    public Path project() {
        return project;
    }

    public List<String> names() {
        return List.copyOf(settings.keySet());
    }

    @Override
    public void close() {}
}
