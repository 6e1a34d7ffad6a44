package dev.samovar.engine;

import dev.samovar.flow.Step;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.step.Fill;
import dev.samovar.step.Join;
import dev.samovar.step.Outliers;
import java.util.HashSet;
import java.util.Set;

/** Which rejects can go through a route by themselves, and give what they would have given among the other rows. */
final class RetrySafety {
    private static final Set<String> ROW_BY_ROW = Set.of(
            "select",
            "drop",
            "rename",
            "cast",
            "set",
            "set-all",
            "constant",
            "switch",
            "distribute",
            "filter",
            "drop-missing",
            "map",
            "split",
            "sort",
            "lookup",
            "call",
            "validate",
            "abort",
            "log",
            "pass");

    /** After these, one part of a row may be rejected while another is published. */
    private static final Set<String> MULTIPLYING =
            Set.of("explode", "repeat", "unpivot", "parse-json", "parse-xml", "query", "join");

    private RetrySafety() {}

    /** The stages at which a rejected row has reached no target. Refuses a route that needs the other rows too. */
    static Set<String> stagesOf(Plan plan) {
        Plan.Line first = plan.lines().get(0);
        for (Plan.Line line : plan.lines()) {
            if (!line.name().equals(first.name()) && !(line.flow().from().source() instanceof StreamSource)) {
                throw refusal(line.flow().from().place(), "the rows of this second source would be written again");
            }
            for (Flow.Then step : line.flow().steps()) {
                if (!needsNoOtherRows(step.step())) {
                    throw refusal(step.place(), StageNames.kindOf(step.step()) + " needs the other rows too");
                }
            }
            for (Flow.To to : line.flow().to()) {
                if (to.target().sends() && to.target().overwrites()) {
                    throw refusal(to.place(), "they would take the place of the file that was sent");
                }
            }
        }
        Set<String> stages = new HashSet<>(Set.of(first.source()));
        for (int i = 0; i < first.steps().size(); i++) {
            if (MULTIPLYING.contains(
                    StageNames.kindOf(first.flow().steps().get(i).step()))) {
                return stages;
            }
            stages.add(first.steps().get(i));
        }
        if (plan.lines().size() == 1 && first.targets().size() == 1) {
            stages.addAll(first.targets());
        }
        return stages;
    }

    private static boolean needsNoOtherRows(Step step) {
        if (step instanceof Fill fill) {
            return fill.columns().values().stream()
                    .allMatch(filling -> filling.stat() == null && filling.carry() == null);
        }
        if (step instanceof Outliers outliers) {
            return outliers.range() != null
                    && outliers.action() != Outliers.Action.MEAN
                    && outliers.action() != Outliers.Action.MEDIAN;
        }
        if (step instanceof Join join) {
            return join.type() == Join.Sides.INNER || join.type() == Join.Sides.LEFT;
        }
        String kind = StageNames.kindOf(step);
        return ROW_BY_ROW.contains(kind) || MULTIPLYING.contains(kind) || step.passesRowsOnce();
    }

    private static Failure refusal(Place place, String why) {
        return new Failure(
                place,
                "rejected rows cannot be retried by themselves, since " + why + ". Nothing was written.",
                "Correct them in the input, and run the route again.");
    }
}
