package dev.samovar.spark.task;

import dev.samovar.engine.Flow;
import dev.samovar.engine.Plan;
import dev.samovar.engine.Safeguards;
import dev.samovar.flow.Need;
import dev.samovar.flow.Source;
import dev.samovar.flow.Step;
import dev.samovar.problem.Mistake;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Which steps of a route a cluster shares out, and which stay with the driver. */
public final class Division {
    private final IdentityHashMap<Step, Need> needs = new IdentityHashMap<>();
    private final Set<Source> readInPart = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<String> notes = new ArrayList<>();

    /** Throws a Mistake that names each step which cannot be distributed. */
    public Division(Plan plan) {
        List<Mistake.Item> refusals = new ArrayList<>();
        boolean remembers = Safeguards.passesRowsOnce(plan.route());
        for (Plan.Line line : plan.lines()) {
            List<Flow.Then> steps = line.flow().steps();
            for (int i = 0; i < steps.size(); i++) {
                Flow.Then step = steps.get(i);
                Need need = step.step().need();
                if (need instanceof Need.Refusal refusal) {
                    refusals.add(new Mistake.Item(
                            step.place(),
                            line.steps().get(i) + ": this step cannot be distributed, because " + refusal.why() + ".",
                            "Run the route without  --engine spark,  or use  lookup  or a table target in its place."));
                }
                boolean divertsKeys = remembers && step.onError() != null;
                needs.put(
                        step.step(),
                        divertsKeys ? new Need.Driver("the keys of its bad rows must not be remembered") : need);
                if (step.step().cutsOffRows()) {
                    keepBefore(line, i);
                }
            }
            for (int i = 0; i < steps.size(); i++) {
                if (needOf(steps.get(i).step()) instanceof Need.Driver driver) {
                    notes.add(steps.get(i)
                            .place()
                            .say(line.steps().get(i) + " runs on the driver, because " + driver.why() + "."));
                }
            }
        }
        if (!refusals.isEmpty()) {
            throw new Mistake(refusals);
        }
    }

    /** Tasks would read rows that a limit never asks for, and fail on faults among them. */
    private void keepBefore(Plan.Line line, int limit) {
        List<Flow.Then> before = line.flow().steps().subList(0, limit);
        if (before.stream().anyMatch(step -> !step.outlets().isEmpty())) {
            return;
        }
        for (int i = limit - 1; i >= 0; i--) {
            Step step = before.get(i).step();
            if (step.needsAllRows()) {
                return;
            }
            needs.put(step, new Need.Driver(line.steps().get(limit) + " takes only its first rows"));
        }
        readInPart.add(line.flow().from().source());
    }

    public Need needOf(Step step) {
        return Objects.requireNonNull(needs.get(step));
    }

    /** Whether a limit may leave most of the source unread. */
    public boolean isReadInPart(Source source) {
        return readInPart.contains(source);
    }

    /** A sentence for each step that runs on the driver. */
    public List<String> notes() {
        return notes;
    }
}
