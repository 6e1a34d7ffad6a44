package dev.samovar.kettle;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The entries of a job that can be reached, and what follows each. Start, Success and Dummy do nothing, and are passed through. */
final class JobHops {
    private static final int MOST_FOLLOWERS = 1000;

    private final Map<String, Xml> entries = new LinkedHashMap<>();
    private final List<Xml> hops;
    private final Xml start;

    JobHops(Xml root) {
        for (Xml entry : root.all("entries/entry", "actions/action")) {
            entries.putIfAbsent(keyOf(entry.text("name"), entry.number("nr", 0)), entry);
        }
        hops = root.all("hops/hop").stream()
                .filter(hop -> hop.flagOrOn("enabled"))
                .toList();
        start = entries.values().stream()
                .filter(entry -> entry.is("type", "SPECIAL") && (entry.flag("start") || !entry.flag("dummy")))
                .findFirst()
                .orElseThrow(() -> new Mistake(root.place(), "the job has no Start entry.", ""));
    }

    /** Copies of an entry share its name, and are numbered. */
    private static String keyOf(String name, int copy) {
        return copy + " " + name.toLowerCase(Locale.ROOT);
    }

    Xml start() {
        return start;
    }

    /** The entries that do something, each before those that follow its success, as far as that can be. */
    List<Xml> inOrder() {
        Set<Xml> ordered = new LinkedHashSet<>();
        Deque<Xml> waiting = new ArrayDeque<>(after(start, true));
        while (!waiting.isEmpty()) {
            Xml entry = waiting.removeFirst();
            if (ordered.add(entry)) {
                List<Xml> next = after(entry, true);
                for (int i = next.size() - 1; i >= 0; i--) {
                    waiting.addFirst(next.get(i));
                }
                waiting.addAll(after(entry, false));
            }
        }
        return List.copyOf(ordered);
    }

    /** Whether any hop takes over when an entry fails. */
    boolean handlesFailure(Xml entry) {
        return !targets(entry, false).isEmpty();
    }

    /** The entries that do something after one has succeeded or failed, in the order of the hops. */
    List<Xml> after(Xml entry, boolean success) {
        List<Xml> found = new ArrayList<>();
        collect(entry, success, new HashSet<>(), found, new AtomicInteger());
        return found;
    }

    private void collect(Xml entry, boolean success, Set<Xml> passed, List<Xml> found, AtomicInteger visits) {
        for (Xml target : targets(entry, success)) {
            if (visits.incrementAndGet() > MOST_FOLLOWERS) {
                throw new Mistake(
                        entry.place(),
                        "more entries follow this one than the limit of " + Words.number(MOST_FOLLOWERS) + ".",
                        "");
            }
            if (!target.text("type").matches("SPECIAL|DUMMY|SUCCESS")) {
                found.add(target);
            } else if (passed.add(target)) {
                collect(target, true, passed, found, visits);
                passed.remove(target);
            }
        }
    }

    private List<Xml> targets(Xml entry, boolean success) {
        String key = keyOf(entry.text("name"), entry.number("nr", 0));
        return hops.stream()
                .filter(hop -> keyOf(hop.text("from"), hop.number("from_nr", 0)).equals(key))
                .filter(hop -> hop.flag("unconditional") || hop.flagOrOn("evaluation") == success)
                .flatMap(hop -> Stream.ofNullable(entries.get(keyOf(hop.text("to"), hop.number("to_nr", 0)))))
                .toList();
    }
}
