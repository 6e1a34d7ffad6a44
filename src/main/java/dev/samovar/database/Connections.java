package dev.samovar.database;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Words;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A project's named connections. Nothing is loaded or opened until one is used. Safe for several threads. */
public final class Connections implements AutoCloseable {
    /** The connection that exists without being declared. */
    public static final String LOCAL = "local";

    private final Path project;
    private final Map<String, ConnectionSettings> settings = new LinkedHashMap<>();
    private final Map<ConnectionSettings, Database> databases = new HashMap<>();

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

    /** Opens nothing. Two names with the same settings give one database, so that a run cannot lock itself out. */
    public synchronized Database get(DatabaseName name) {
        ConnectionSettings found = settings.get(name.name());
        if (found == null) {
            String hint = Words.didYouMean(name.name(), names());
            String shown = name.name().startsWith("jdbc:") ? "named by a URL" : Words.quote(name.name());
            throw new Mistake(
                    name.place(),
                    "there is no connection " + shown + ". The connections are " + Words.list(names()) + ".",
                    hint.isEmpty() ? "Declare it under  connections  in samovar.yaml." : hint);
        }
        Dialect dialect = Dialect.forUrl(found.url());
        ConnectionSettings resolved = new ConnectionSettings(
                dialect.resolve(found.url(), project), found.user(), found.password(), found.options());
        return databases.computeIfAbsent(resolved, key -> new Database(name.name(), key, dialect));
    }

    @Override
    public synchronized void close() {
        databases.values().forEach(Database::close);
        databases.clear();
    }
}
