package dev.samovar.spark;

import dev.samovar.data.Notation;
import dev.samovar.data.Schema;
import dev.samovar.engine.RouteRun;
import dev.samovar.engine.RunStage;
import dev.samovar.spark.task.Heads;
import dev.samovar.spark.task.Outcome;
import dev.samovar.spark.task.Question;
import dev.samovar.spark.task.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the driver makes of the tasks' outcomes: counts and bad rows, each taken once, and answers to their questions. */
final class Books {
    private final RouteRun run;
    private final List<RunStage> stages = new java.util.concurrent.CopyOnWriteArrayList<>();
    private final Set<Integer> counted = new HashSet<>();
    private final List<Outcome.Bad> badRows = new ArrayList<>();
    private final List<Notation> notations = new ArrayList<>();
    private final Map<Question, long[]> answers = new ConcurrentHashMap<>();

    /** A task has met a row whose key cannot be told. */
    static final class Keyless extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    Books(RouteRun run) {
        this.run = run;
    }

    synchronized Role roleOf(RunStage stage, int address) {
        stages.add(stage);
        return new Role(stages.size() - 1, address, stage.name(), stage.place(), false);
    }

    synchronized boolean isCounted(Role role) {
        return counted.contains(role.number());
    }

    Heads headsOf(Schema schema) {
        return Heads.of(schema, notations);
    }

    Map<Question, long[]> answers() {
        return new HashMap<>(answers);
    }

    /**
     * Takes a job's outcomes, in the order of their partitions. Returns false if it has answered a question instead,
     * so that the job must run again, and throws what ends the run.
     */
    boolean settle(Collection<Outcome> outcomes) {
        boolean failed = outcomes.stream().anyMatch(outcome -> outcome.stopped && outcome.question == null);
        if (answerSpellings(outcomes) || (!failed && answerFigures(outcomes))) {
            return false;
        }
        enter(outcomes);
        if (failed) {
            rejectBadRows();
            throw outcomes.stream()
                    .map(outcome -> outcome.problem)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow();
        }
        return true;
    }

    private boolean answerSpellings(Collection<Outcome> outcomes) {
        boolean any = false;
        for (Outcome outcome : outcomes) {
            if (outcome.question instanceof Question.Keyless) {
                throw new Keyless();
            }
            if (outcome.question instanceof Question.Spelling asked) {
                answers.put(asked, new long[] {asked.topic().askOf(notations.get(asked.notation()))});
                any = true;
            }
        }
        return any;
    }

    private boolean answerFigures(Collection<Outcome> outcomes) {
        boolean any = false;
        for (Outcome outcome : outcomes) {
            if (outcome.question instanceof Question.Figure asked) {
                long[] all = answers.computeIfAbsent(asked, first -> new long[outcome.part.length]);
                Arrays.setAll(all, i -> asked.sum() ? all[i] + outcome.part[i] : Math.max(all[i], outcome.part[i]));
                any = true;
            }
        }
        return any;
    }

    /** A stage is worked out again for every job that needs its rows, and counts only in the first. */
    private synchronized void enter(Collection<Outcome> outcomes) {
        Set<Integer> earlier = Set.copyOf(counted);
        for (Outcome outcome : outcomes) {
            outcome.messages.forEach(run::say);
            outcome.columns.forEach((file, heads) -> run.noteColumns(file, file, null, heads.plain()));
            outcome.tallies.forEach((role, tally) -> {
                if (!earlier.contains(role)) {
                    counted.add(role);
                    stages.get(role).count(tally.out, tally.added, tally.dropped, tally.diverted);
                }
            });
            outcome.badRows.stream()
                    .filter(bad -> !earlier.contains(bad.role()))
                    .forEach(badRows::add);
            if (outcome.problem != null) {
                return;
            }
        }
    }

    /** Applies {@code on-error} to the bad rows so far, in the order of the input, where the local engine meets them. */
    synchronized void rejectBadRows() {
        badRows.sort(Comparator.comparingLong(Outcome.Bad::place));
        for (Outcome.Bad bad : badRows) {
            stages.get(bad.role()).reject(bad.asRow());
        }
        badRows.clear();
    }
}
