package dev.samovar.engine;

import dev.samovar.database.incremental.Watermark;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.state.Entries;
import dev.samovar.state.Lock;
import dev.samovar.state.Scope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What routes remember between runs, as a person sees and changes it. */
public final class Memories {
    private static final List<String> KINDS = List.of(Scope.WATERMARK, Scope.KEYS, Scope.FILES);

    private final Project project;
    private final Entries entries;
    private final Listener listener;

    /** One watermark, one step's keys, or one route's handled files. */
    public record Memory(Scope scope, String holds) {
        /** The source or step that it is of. */
        public String name() {
            return scope.step().isEmpty() ? scope.kind() : scope.step();
        }
    }

    public Memories(Project project, Listener listener) {
        this.project = project;
        this.entries = project.entries();
        this.listener = listener;
    }

    /** Those of one route, or of all. */
    public List<Memory> of(@Nullable String route) {
        List<Memory> found = new ArrayList<>();
        entries.sizes().forEach((text, size) -> {
            Scope scope = Scope.parse(text);
            if (KINDS.contains(scope.kind()) && (route == null || route.equals(scope.route()))) {
                found.add(new Memory(scope, describe(scope, size)));
            }
        });
        found.sort(Comparator.comparing(memory -> memory.scope().route()));
        return found;
    }

    private String describe(Scope scope, long size) {
        if (!scope.kind().equals(Scope.WATERMARK)) {
            return Words.count(size, scope.kind().equals(Scope.FILES) ? "handled file" : "remembered key");
        }
        String value = entries.get(scope.toString(), Watermark.VALUE);
        String column = entries.get(scope.toString(), Watermark.COLUMN);
        return value == null ? "no watermark yet" : "watermark " + value + (column == null ? "" : " in " + column);
    }

    /** The names under which a route has handled files. */
    public List<String> handledFiles(String route) {
        List<String> names = new ArrayList<>();
        entries.forEach(new Scope(Scope.FILES, route, "").toString(), (name, receipt) -> names.add(name));
        return names;
    }

    /** Forgets all that a route remembers, or the one memory that is named. Returns what was forgotten. */
    public List<Memory> reset(String route, @Nullable String name) {
        return exclusively(route, () -> {
            List<Memory> chosen = name == null ? of(route) : List.of(choose(of(route), name, route));
            chosen.forEach(memory -> entries.clear(memory.scope().toString()));
            return chosen;
        });
    }

    /** Makes the next run deliver the rows after a value. Returns the memory as it was. */
    public Memory set(String route, @Nullable String name, String value) {
        Watermark.requireValid(value);
        return exclusively(route, () -> {
            List<Memory> watermarks = of(route).stream()
                    .filter(memory -> memory.scope().kind().equals(Scope.WATERMARK))
                    .toList();
            if (watermarks.isEmpty()) {
                throw new Mistake(
                        new Place(route, 0),
                        "the route has no watermark yet.",
                        "Say where its first run begins with  incremental: {column: …, after: " + value + "}");
            }
            Memory chosen = choose(watermarks, name == null ? "" : name, route);
            String scope = chosen.scope().toString();
            List<String> outdated = new ArrayList<>();
            entries.forEach(scope, (key, text) -> outdated.add(key));
            outdated.removeIf(Watermark::outlivesSetting);
            entries.remove(scope, outdated);
            entries.put(scope, Map.of(Watermark.VALUE, value), project.now().toInstant());
            return chosen;
        });
    }

    /** The memory of that name, or else the only one whose name has that text in it. */
    private static Memory choose(List<Memory> all, String name, String route) {
        List<Memory> exact = all.stream().filter(one -> one.name().equals(name)).toList();
        List<Memory> fitting = exact.isEmpty()
                ? all.stream().filter(one -> one.name().contains(name)).toList()
                : exact;
        if (fitting.size() == 1) {
            return fitting.get(0);
        }
        List<String> names = all.stream().map(one -> Words.quote(one.name())).toList();
        throw new Mistake(
                new Place(route, 0),
                all.isEmpty() ? "the route remembers nothing." : "the route remembers " + Words.list(names) + ".",
                all.isEmpty() ? "" : "Name one of them with  --of");
    }

    /** An interrupted commit is finished first, since it would undo the change. */
    @SuppressWarnings("try")
    private <T> T exclusively(String route, Supplier<T> change) {
        Runnable waiting = () -> listener.said(route + " is running; this waits until it has ended.");
        try (Lock lock = Lock.take(project.stateFolder(), route, waiting)) {
            Recovery.of(route, null, project, listener);
            List<T> result = new ArrayList<>();
            project.state().write(connection -> result.add(change.get()));
            return result.get(0);
        }
    }
}
