package dev.samovar.engine;

import dev.samovar.database.CommitMarks;
import dev.samovar.flow.Publication;
import dev.samovar.flow.Run;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.state.Changes;
import dev.samovar.state.Journal;
import dev.samovar.state.Lock;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a run is about to publish, as its journal has it. Until the journal is sealed nothing is visible. After that,
 * the run counts as committed once its first transaction has, or at once if it has none.
 */
final class Intent implements Changes {
    private static final String VERSION = "1";

    private final Journal journal;
    private String route = "";
    private String runId = "";
    private Instant started = Instant.EPOCH;
    private String dropped = "";
    private boolean sealed;
    private boolean changesState;
    private final Map<String, String> parameters = new LinkedHashMap<>();
    private final List<StagedFile> files = new ArrayList<>();
    private final List<Database> databases = new ArrayList<>();
    private final List<Kept> kept = new ArrayList<>();
    private final Set<String> tried = new HashSet<>();
    private final Set<String> done = new HashSet<>();

    /**
     * A connection with a transaction.
     *
     * @param marked whether the transaction holds a commit mark
     * @param repeatable whether writing its rows a second time would change nothing
     */
    record Database(String connection, boolean marked, boolean repeatable) {}

    /**
     * A target whose rows are kept, since it is published after the run counts as committed.
     *
     * @param part its connection, or {@link #MESSAGES}
     */
    record Kept(String stage, String part, Path rows, long written, List<String> columns) {}

    /** The part of a commit that is the sending to endpoints. No connection has this name. */
    static final String MESSAGES = "";

    private Intent(Journal journal) {
        this.journal = journal;
    }

    static Path folderIn(Project project) {
        return project.stateFolder().resolve("journal");
    }

    /** How the names of a route's journals start. */
    static String prefixOf(String route) {
        return Lock.fileNameOf(route) + "-";
    }

    static Intent begin(Project project, String route, String runId) {
        try {
            Intent intent = new Intent(Journal.create(folderIn(project), prefixOf(route) + runId));
            try {
                intent.add("begin", VERSION, route, runId);
            } catch (Failure full) {
                intent.journal.delete(false);
                throw full;
            }
            return intent;
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    static Intent read(Journal journal) throws IOException {
        Intent intent = new Intent(journal);
        journal.read(intent::take);
        return intent;
    }

    private void add(String... record) {
        add(List.of(record));
    }

    private synchronized void add(List<String> record) {
        try {
            journal.add(record);
        } catch (IOException e) {
            throw unwritable(e);
        }
        take(record);
    }

    private void take(List<String> record) {
        List<String> rest = record.subList(1, record.size());
        switch (record.get(0)) {
            case "begin" -> {
                if (!rest.get(0).equals(VERSION)) {
                    throw new Failure(
                            Place.NOWHERE,
                            "a newer Samovar left a run unfinished, in .samovar/journal/.",
                            "Start that one again.");
                }
                route = rest.get(1);
                runId = rest.get(2);
            }
            case "arguments" -> {
                started = Instant.parse(rest.get(0));
                dropped = rest.get(1);
                parameters.putAll(pairs(rest.subList(2, rest.size())));
            }
            case "file" ->
                files.add(new StagedFile(
                        Path.of(rest.get(0)), Path.of(rest.get(1)), Publication.Mode.valueOf(rest.get(2))));
            case "database" ->
                databases.add(new Database(
                        rest.get(0), Boolean.parseBoolean(rest.get(1)), Boolean.parseBoolean(rest.get(2))));
            case "kept" ->
                kept.add(new Kept(
                        rest.get(0),
                        rest.get(1),
                        Path.of(rest.get(2)),
                        Long.parseLong(rest.get(3)),
                        rest.subList(4, rest.size())));
            case "seal" -> sealed = true;
            case "try" -> tried.add(rest.get(0));
            case "undo" -> tried.remove(rest.get(0));
            case "done" -> done.add(rest.get(0));
            default -> changesState = true;
        }
    }

    private static Map<String, String> pairs(List<String> texts) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (int i = 0; i < texts.size(); i += 2) {
            pairs.put(texts.get(i), texts.get(i + 1));
        }
        return pairs;
    }

    private void add(Map<String, String> pairs, String... start) {
        List<String> record = new ArrayList<>(List.of(start));
        pairs.forEach((key, value) -> Collections.addAll(record, key, value));
        add(record);
    }

    void add(StagedFile staged) {
        add(
                "file",
                staged.file().toString(),
                staged.target().toString(),
                staged.mode().name());
    }

    void add(Database database) {
        add(
                "database",
                database.connection(),
                String.valueOf(database.marked()),
                String.valueOf(database.repeatable()));
    }

    void add(Kept target) {
        List<String> record = new ArrayList<>(List.of(
                "kept", target.stage(), target.part(), target.rows().toString(), String.valueOf(target.written())));
        record.addAll(target.columns());
        add(record);
    }

    /** What it takes to bind the route's targets again. */
    void addArguments(Run run, @Nullable Path file) {
        add(run.parameters(), "arguments", run.now().toInstant().toString(), file == null ? "" : file.toString());
    }

    void seal() {
        addDurably("seal");
    }

    /** Notes that a transaction without a mark is about to commit. */
    void trying(String connection) {
        addDurably("try", connection);
    }

    /** Notes that it did not. */
    void undone(String connection) {
        addDurably("undo", connection);
    }

    void done(String part) {
        addDurably("done", part);
    }

    private void addDurably(String... record) {
        add(record);
        try {
            journal.force();
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    @Override
    public void put(String scope, Map<String, String> entries, Instant seen) {
        if (!entries.isEmpty()) {
            add(entries, "put", scope, seen.toString());
        }
    }

    @Override
    public void remove(String scope, List<String> keys) {
        if (!keys.isEmpty()) {
            List<String> record = new ArrayList<>(List.of("remove", scope));
            record.addAll(keys);
            add(record);
        }
    }

    @Override
    public void forgetBefore(String scope, Instant oldest) {
        add("forget", scope, oldest.toString());
    }

    @Override
    public void clear(String scope) {
        add("clear", scope);
    }

    /** Makes the changes that were noted here, all or none. */
    void applyChanges(Project project) {
        if (changesState) {
            project.state().write(connection -> {
                try {
                    journal.read(record -> apply(record, project.entries()));
                    return true;
                } catch (IOException e) {
                    throw unwritable(e);
                }
            });
        }
    }

    private static void apply(List<String> record, Changes state) {
        switch (record.get(0)) {
            case "put" ->
                state.put(record.get(1), pairs(record.subList(3, record.size())), Instant.parse(record.get(2)));
            case "remove" -> state.remove(record.get(1), record.subList(2, record.size()));
            case "forget" -> state.forgetBefore(record.get(1), Instant.parse(record.get(2)));
            case "clear" -> state.clear(record.get(1));
            default -> {}
        }
    }

    /** Deletes all that is left of a run that is wholly published, or not at all. The journal must outlast its files. */
    void erase(Project project) throws IOException {
        for (StagedFile staged : files) {
            if (staged.mode() == Publication.Mode.APPEND) {
                Appending.takeBackTorn(project);
            }
            Files.deleteIfExists(staged.file());
        }
        File[] scratch = project.scratchFolder().toFile().listFiles();
        for (File file : scratch == null ? new File[0] : scratch) {
            if (file.getName().startsWith(runId + "-")) {
                Files.deleteIfExists(file.toPath());
            }
        }
        journal.delete(sealed);
        CrashPoints.pass("erased");
        for (Database database : databases) {
            if (database.marked() && isDone(database.connection())) {
                CommitMarks.remove(runId, database.connection(), project.connections());
            }
        }
    }

    /** Leaves the journal to recovery. */
    void leave() throws IOException {
        journal.close();
    }

    private static Failure unwritable(IOException cause) {
        return Failure.cannot("write in .samovar/journal/", cause);
    }

    String route() {
        return route;
    }

    String runId() {
        return runId;
    }

    Instant started() {
        return started;
    }

    @Nullable
    Path dropped() {
        return dropped.isEmpty() ? null : Path.of(dropped);
    }

    Map<String, String> parameters() {
        return parameters;
    }

    List<StagedFile> files() {
        return files;
    }

    List<Database> databases() {
        return databases;
    }

    List<Kept> kept() {
        return kept;
    }

    boolean isSealed() {
        return sealed;
    }

    boolean changesState() {
        return changesState;
    }

    boolean wasTried(String connection) {
        return tried.contains(connection);
    }

    boolean isDone(String part) {
        return done.contains(part);
    }
}
