package dev.samovar.engine;

import dev.samovar.flow.Source;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Words;
import dev.samovar.spec.Catalog;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each stage of a route a name of its own: the one written beside it, or else its kind, numbered if need be. */
public final class StageNames {
    private final Set<String> taken = new HashSet<>();

    static List<Plan.Line> of(Map<String, Flow> flows) {
        StageNames names = new StageNames();
        for (Flow flow : flows.values()) {
            for (Flow.Then step : flow.steps()) {
                if (step.name() != null && !names.taken.add(step.name())) {
                    throw new Mistake(
                            step.place(), "another step is named " + Words.quote(step.name()) + " already.", "");
                }
            }
        }
        List<Plan.Line> lines = new ArrayList<>();
        for (Map.Entry<String, Flow> flow : flows.entrySet()) {
            lines.add(names.line(flow.getKey(), flow.getValue()));
        }
        return lines;
    }

    static String ofSource(Source source) {
        return "from "
                + (source instanceof StreamSource reader ? reader.stream().name() : kindOf(source));
    }

    static String kindOf(Object options) {
        return Catalog.nameOf(options.getClass());
    }

    private Plan.Line line(String name, Flow flow) {
        String source = of(flow.from());
        List<String> steps = new ArrayList<>();
        for (Flow.Then step : flow.steps()) {
            steps.add(of(step));
        }
        List<String> targets = new ArrayList<>();
        for (Flow.To target : flow.to()) {
            targets.add(of(target));
        }
        return new Plan.Line(name, flow, source, steps, targets);
    }

    public String of(Flow.From from) {
        return free(from.name() != null ? from.name() : ofSource(from.source()));
    }

    public String of(Flow.Then step) {
        return step.name() != null ? step.name() : free(kindOf(step.step()));
    }

    public String of(Flow.To target) {
        return free(target.name() != null ? target.name() : "to " + kindOf(target.target()));
    }

    private String free(String kind) {
        String name = kind;
        for (int number = 2; !taken.add(name); number++) {
            name = kind + " " + number;
        }
        return name;
    }
}
