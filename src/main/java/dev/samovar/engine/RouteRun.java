package dev.samovar.engine;

import dev.samovar.data.PackedRows;
import dev.samovar.data.Schema;
import dev.samovar.data.Spill;
import dev.samovar.flow.Bookmark;
import dev.samovar.flow.Handover;
import dev.samovar.flow.KeyMemory;
import dev.samovar.flow.Publication;
import dev.samovar.flow.Run;
import dev.samovar.flow.Source;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.state.Changes;
import dev.samovar.state.KeyRepository;
import dev.samovar.state.Report;
import dev.samovar.state.Scope;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One run, from its first row to its report: what its stages share, and their one commit. */
public final class RouteRun implements Run {
    private static final int MOST_MESSAGES = 1000;

    private final Project project;
    private final String route;
    private final Arguments arguments;
    private final Request request;
    private final String id;
    private final Stopwatch stopwatch = new Stopwatch();
    private final Spill spill;
    private final Staging staging;
    private final Rejects rejects;
    private final List<RunStage> stages = new CopyOnWriteArrayList<>();
    private final Map<Object, Object> shared = new HashMap<>();
    private final Deque<AutoCloseable> resources = new ArrayDeque<>();
    private final Set<String> messages = new LinkedHashSet<>();
    private final SourceNames sourceNames = new SourceNames();
    private final AtomicLong expectedBytes = new AtomicLong();
    private final AtomicLong readBytes = new AtomicLong();
    private final List<Consumer<Changes>> memories = new CopyOnWriteArrayList<>();
    private @Nullable Source watching;
    private @Nullable Correction correction;
    private boolean retry;
    private final List<Runnable> interruptions = Collections.synchronizedList(new ArrayList<>());
    private volatile @Nullable RouteRun followed;
    private UnaryOperator<Source> standIns = UnaryOperator.identity();
    private int rememberingSteps;
    private Placement placement = Placement.HERE;
    private volatile boolean cancelled;
    private volatile boolean committing;
    private volatile boolean readsOwnWrites;

    /** How far a run has come; {@code expectedBytes} is 0 where that is not known. */
    public record Progress(long rows, long readBytes, long expectedBytes) {}

    /** The thread that makes it should be the one that runs it. It must be {@linkplain #end ended}. */
    public RouteRun(Project project, String route, Arguments arguments, OnError onError, Request request) {
        this.project = project;
        this.route = route;
        this.arguments = arguments;
        this.request = request;
        id = Report.newId(arguments.now().toInstant());
        spill = closeLater(new Spill(project.host().memory(), project.runs().reservedMemory(), scratchFolder()));
        staging = new Staging(this);
        resources.addLast(staging::end);
        rejects = new Rejects(onError, sourceNames, this);
        project.runs().add(this);
    }

    public String id() {
        return id;
    }

    /** The route's path within the project. */
    public String route() {
        return route;
    }

    public Project project() {
        return project;
    }

    public Request request() {
        return request;
    }

    /** Adds a source, step or target, whose rows must add up by the time of the commit. */
    public RunStage addStage(String flow, String name, Place place) {
        RunStage stage = new RunStage(this, flow, name, place);
        stages.add(stage);
        return stage;
    }

    /** The same for a step, which may remember keys. */
    public RunStage addStage(String flow, String name, Flow.Then step) {
        RunStage stage = addStage(flow, name, step.place());
        if (step.name() == null && step.step().passesRowsOnce()) {
            // Its name would change, and it would forget its keys, if a plain step of its kind were put before it.
            stage.rememberAs(StageNames.kindOf(step.step()) + (++rememberingSteps == 1 ? "" : " " + rememberingSteps));
        }
        return stage;
    }

    /** Adds bad rows to the reject file, for a run whose rows will not come again. */
    public void appendRejects() {
        rejects.append();
    }

    /** It comes before the first stage. */
    public void placeWith(Placement elsewhere) {
        placement = elsewhere;
    }

    Placement placement() {
        return placement;
    }

    /** Changes what the project remembers, if the run commits. */
    public void remember(Consumer<Changes> memory) {
        memories.add(memory);
    }

    /** Publishes what the targets have staged, and only then remembers what the run has seen. */
    public void commit() {
        placement.finish();
        stopIfCancelled();
        for (RunStage stage : stages) {
            stage.requireBalance();
        }
        rejects.finish();
        committing = true;
        staging.commit(memories);
    }

    /** Undoes whatever is not committed, and closes what the run has opened. */
    public Report end(@Nullable Throwable thrown) {
        closeResources();
        project.runs().remove(this);

        synchronized (messages) {
            return new Report(
                    id,
                    route,
                    request.dropped() == null ? null : show(request.dropped()),
                    arguments.now().toInstant(),
                    stopwatch.total(),
                    thrown == null ? Report.Status.DONE : Report.Status.FAILED,
                    counts(),
                    List.copyOf(messages),
                    staging.published(),
                    thrown == null ? rejects.path() : null,
                    thrown == null ? null : cancelled && !committing ? cancellation() : Failure.from(thrown));
        }
    }

    private void closeResources() {
        synchronized (resources) {
            while (!resources.isEmpty()) {
                try {
                    resources.pop().close();
                } catch (Exception e) {
                    // By now the run is committed or has failed for another reason, and this changes neither.
                    org.slf4j.LoggerFactory.getLogger(RouteRun.class).debug("A resource did not close", e);
                }
            }
        }
    }

    /** What it has said so far. */
    public List<String> messages() {
        synchronized (messages) {
            return List.copyOf(messages);
        }
    }

    /** The counts so far. */
    public List<Report.Counts> counts() {
        List<Report.Counts> counts = new ArrayList<>();
        for (RunStage stage : stages) {
            counts.add(stage.counts());
        }
        return counts;
    }

    /** For a job, whose progress is that of the route which it is running. */
    public void follow(RouteRun part) {
        followed = part;
    }

    public Progress progress() {
        RouteRun part = followed;
        if (part != null) {
            return part.progress();
        }
        return new Progress(stages.isEmpty() ? 0 : stages.get(0).counts().in(), readBytes.get(), expectedBytes.get());
    }

    /** Makes the run fail at its next batch, from any thread. A run that has begun to commit finishes. */
    public void cancel() {
        cancelled = true;
        List.copyOf(interruptions).forEach(Runnable::run);
    }

    public boolean isCancelled() {
        return cancelled;
    }

    @Override
    public void onCancel(Runnable interruption) {
        interruptions.add(interruption);
    }

    @Override
    public void stopIfCancelled() {
        if (cancelled) {
            throw cancellation();
        }
    }

    private Failure cancellation() {
        return Failure.passing(new Place(route, 0), "the run was cancelled. Nothing was written.", "", null);
    }

    void readOwnWrites() {
        readsOwnWrites = true;
    }

    @Override
    public boolean readsOwnWrites() {
        return readsOwnWrites;
    }

    Stopwatch stopwatch() {
        return stopwatch;
    }

    Staging staging() {
        return staging;
    }

    Rejects rejects() {
        return rejects;
    }

    @Override
    public Handover handover() {
        return shared(Handover.class, Handover.class, request::handover);
    }

    @Override
    public boolean isForReal() {
        return request.purpose() == Request.Purpose.RUN;
    }

    /** From now on the run adds to what its targets hold, even to those that it would overwrite. */
    void addToPublished() {
        retry = true;
    }

    /** Makes these rows the input, in place of the source's. */
    void correct(Correction rows) {
        addToPublished();
        correction = rows;
    }

    @Nullable
    Correction correction() {
        return correction;
    }

    @Override
    public boolean isRetry() {
        return retry;
    }

    @Override
    public void noteColumns(String source, String file, @Nullable String sheet, Schema columns) {
        if (rejects.showsRows()) {
            sourceNames.note(source, new InputColumns(file, sheet, columns));
        }
    }

    SourceNames sourceNames() {
        return sourceNames;
    }

    /** From now on each source, those of steps too, is read as the one that this gives for it. */
    public void replaceSources(UnaryOperator<Source> replacement) {
        standIns = replacement;
    }

    Source standInFor(Source source) {
        return standIns.apply(source);
    }

    /** The source that reads the dropped file in place of its pattern. */
    void watchWith(Source source) {
        watching = source;
    }

    KeyMemory newKeyMemory(String step, @Nullable Duration within) {
        Scope scope = new Scope(Scope.KEYS, route, step);
        RememberedKeys memory = new RememberedKeys(
                new KeyRepository(
                        project.entries(), scope, within, project.host().clock()),
                this);
        remember(changes -> memory.store(rejects.places(), changes));
        rejects.keepPlaces();
        return memory;
    }

    /** Sources that read the same thing are numbered. */
    Bookmark newBookmark(String subject) {
        int number = shared(List.of(Bookmark.class, subject), AtomicInteger.class, AtomicInteger::new)
                .incrementAndGet();
        Scope scope = new Scope(Scope.WATERMARK, route, number == 1 ? subject : subject + " " + number);
        return new StoredBookmark(project.entries(), scope, now().toInstant(), this::remember);
    }

    @Override
    public ZonedDateTime now() {
        return arguments.now();
    }

    @Override
    public Charset charset() {
        return project.settings().encoding();
    }

    @Override
    public Map<String, String> parameters() {
        return arguments.parameters();
    }

    @Override
    public Path resolve(String path) {
        return project.resolve(path);
    }

    @Override
    public String show(Path path) {
        return project.show(path);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A lookup may have the very same options, and still reads its own files.
    public @Nullable Path droppedFor(Source source) {
        return source == watching ? request.dropped() : null;
    }

    @Override
    public int sourceNumber(String name) {
        return sourceNames.numberOf(name);
    }

    @Override
    public Spill spill() {
        return spill;
    }

    private Path scratchFolder() {
        return isForReal() ? project.scratchFolder() : Path.of(System.getProperty("java.io.tmpdir"));
    }

    @Override
    public Path scratchFile() {
        try {
            if (isForReal()) {
                // The journal's end deletes the file, even after a crash.
                staging.intent();
            }
            Path file = Files.createTempFile(Files.createDirectories(scratchFolder()), id + "-", ".tmp");
            if (!isForReal()) {
                closeLater(() -> Files.deleteIfExists(file));
            }
            return file;
        } catch (IOException e) {
            throw Failure.cannot("write in " + show(scratchFolder()), e);
        }
    }

    @Override
    public PackedRows packing(Schema schema) {
        return new PackedRows(schema, rejects.showsRows());
    }

    @Override
    public Publication publication() {
        return staging;
    }

    @Override
    public void say(String message) {
        synchronized (messages) {
            if (!messages.contains(message)) {
                if (messages.size() < MOST_MESSAGES) {
                    messages.add(message);
                }
                request.listener().said(project.secrets().hide(message));
            }
        }
    }

    @Override
    public void progress(long expected, long read) {
        expectedBytes.addAndGet(expected);
        readBytes.addAndGet(read);
    }

    @Override
    public <T extends AutoCloseable> T closeLater(T resource) {
        synchronized (resources) {
            resources.push(resource);
        }
        return resource;
    }

    @Override
    public <T> T shared(Object key, Class<T> type, Supplier<T> maker) {
        synchronized (shared) {
            Object known = shared.get(key);
            if (known == null) {
                known = maker.get();
                shared.put(key, known);
            }
            return type.cast(known);
        }
    }

    @Override
    public <T> T service(Class<T> type) {
        return project.service(type);
    }
}
