package dev.samovar.engine;

import dev.samovar.database.ConnectionSettings;
import dev.samovar.database.Connections;
import dev.samovar.format.Glob;
import dev.samovar.format.Locations;
import dev.samovar.format.endpoint.Endpoints;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.script.JavaAccess;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Node;
import dev.samovar.spec.Variables;
import dev.samovar.spec.Yaml;
import dev.samovar.state.Entries;
import dev.samovar.state.History;
import dev.samovar.state.Secrets;
import dev.samovar.state.State;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder of routes, with its settings and whatever outlives a run. Safe for several threads. */
public final class Project implements AutoCloseable {
    private static final String STATE = ".samovar";

    private final Path folder;
    private final Path stateFolder;
    private final Host host;
    private final Settings settings;
    private final Connections connections;
    private final State state;
    private final Secrets secrets = new Secrets();
    private final ActiveRuns runs = new ActiveRuns();
    private final ClassLoader classLoader;
    private final Map<Class<?>, Object> services = new ConcurrentHashMap<>();

    /** Reads samovar.yaml, and opens nothing else. */
    public Project(Path folder, Host process) {
        this(folder, process, folder.resolve(STATE));
    }

    /** The same, with its state in another folder. */
    public Project(Path folder, Host process, Path stateFolder) {
        this.stateFolder = stateFolder.toAbsolutePath().normalize();
        this.folder = folder.toAbsolutePath().normalize();
        host = process.withEnvironment(name -> noted(name, process.environment().apply(name)));
        if (!Files.isDirectory(folder)) {
            throw new Mistake(Place.NOWHERE, "there is no project folder " + folder + ".", "");
        }
        Path file = folder.resolve(Settings.FILE);
        Node yaml = Files.exists(file) ? Yaml.read(file, Settings.FILE) : null;
        settings = yaml == null
                ? Settings.DEFAULT
                : binder(Arguments.withStandIns(host.environment())).bind(yaml, Settings.class);
        classLoader = withLibraries(this.folder.resolve("lib"));
        connections = new Connections(this.folder, Map.of());
        if (yaml instanceof Node.Mapping all && all.get("connections") instanceof Node.Mapping declared) {
            for (Node.Entry entry : declared.entries()) {
                connections.declare(
                        entry.name(), () -> binder(host.environment()).bind(entry.value(), ConnectionSettings.class));
            }
        }
        state = new State(stateFolder());
        provide(Project.class, this);
        provide(Endpoints.class, new Endpoints.Standalone());
        provide(Connections.class, connections);
        provide(State.class, state);
        provide(JavaAccess.class, new JavaAccess(settings.javaInScripts(), classLoader));
    }

    /** Whether the folder has been used as a project. */
    public static boolean isIn(Path folder) {
        return Stream.of(Settings.FILE, "routes", STATE).map(folder::resolve).anyMatch(Files::exists);
    }

    private @Nullable String noted(String variable, @Nullable String value) {
        if (value != null) {
            secrets.add("env:" + variable, value);
        }
        return value;
    }

    private Binder binder(Function<String, @Nullable String> environment) {
        return new Binder(List.of(), new Variables(Map.of(), environment, ZonedDateTime.now(host.clock())));
    }

    private static ClassLoader withLibraries(Path lib) {
        ClassLoader own = Project.class.getClassLoader();
        if (!Files.isDirectory(lib)) {
            return own;
        }
        try {
            List<URL> places = new ArrayList<>(List.of(lib.toUri().toURL()));
            for (Path jar : Glob.of(lib, "*.jar").files()) {
                places.add(jar.toUri().toURL());
            }
            return new URLClassLoader(places.toArray(new URL[0]), own);
        } catch (IOException e) {
            throw Failure.cannot("read lib/", e);
        }
    }

    public Path folder() {
        return folder;
    }

    public Path stateFolder() {
        return stateFolder;
    }

    /** For the files that a run needs only while it lasts. */
    Path scratchFolder() {
        return stateFolder().resolve("scratch");
    }

    public Host host() {
        return host;
    }

    public Settings settings() {
        return settings;
    }

    public Connections connections() {
        return connections;
    }

    public State state() {
        return state;
    }

    /** What the project remembers between runs. */
    public Entries entries() {
        return new Entries(state);
    }

    public ActiveRuns runs() {
        return runs;
    }

    public History history() {
        return new History(stateFolder());
    }

    /** What no message may show: all that has been read from the environment, and whatever is added. */
    public Secrets secrets() {
        return secrets;
    }

    /** Samovar's classes and those in the project's lib/. */
    public ClassLoader classLoader() {
        return classLoader;
    }

    public ZonedDateTime now() {
        return host.clock().instant().atZone(settings.zone());
    }

    /** A relative path starts at the project. */
    public Path resolve(String path) {
        try {
            return Locations.resolve(folder, path).normalize();
        } catch (InvalidPathException e) {
            throw new Mistake(Place.NOWHERE, Words.quote(path) + " is not a path.", "");
        }
    }

    /** A path as messages show it: within the project if it is there. */
    public String show(Path path) {
        return show(path, folder);
    }

    /** The same for the project in a folder. */
    public static String show(Path path, Path folder) {
        Path shown = path.startsWith(folder) ? folder.relativize(path) : path;
        return shown.toString().replace(File.separatorChar, '/');
    }

    /** A path as it is stored: {@link #resolve} finds the same file after the project has moved. */
    String portable(Path path) throws IOException {
        Path real = folder.toRealPath();
        return path.startsWith(real) ? real.relativize(path).toString() : show(path);
    }

    /** Makes something that later layers own available to stages, as {@link Run#service}. */
    public <T> void provide(Class<T> type, T service) {
        services.put(type, service);
    }

    public <T> T service(Class<T> type) {
        return type.cast(Objects.requireNonNull(services.get(type), type.getName()));
    }

    @Override
    public void close() {
        connections.close();
        state.close();
    }
}
