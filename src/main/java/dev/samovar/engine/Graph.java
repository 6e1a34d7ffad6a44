package dev.samovar.engine;

import dev.samovar.flow.StreamName;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** How a route's flows feed each other. */
final class Graph {
    private final Map<String, Flow> flows;
    private final Map<String, List<String>> makers = new LinkedHashMap<>();
    private final Map<String, Flow> ordered = new LinkedHashMap<>();
    private final List<String> trail = new ArrayList<>();
    private final List<Mistake.Item> mistakes = new ArrayList<>();

    private Graph(Map<String, Flow> flows) {
        this.flows = flows;
    }

    /** The flows as written, but each after those that feed it. */
    static Map<String, Flow> ordered(Map<String, Flow> flows) {
        Graph graph = new Graph(flows);
        graph.findMakers();
        for (String name : flows.keySet()) {
            graph.visit(name);
        }
        if (!graph.mistakes.isEmpty()) {
            throw new Mistake(graph.mistakes);
        }
        return graph.ordered;
    }

    private void findMakers() {
        for (String name : flows.keySet()) {
            makers.put(name, List.of(name));
        }
        for (Map.Entry<String, Flow> flow : flows.entrySet()) {
            for (StreamName outlet : flow.getValue().outlets()) {
                if (flows.containsKey(outlet.name())) {
                    mistakes.add(new Mistake.Item(
                            outlet.place(),
                            Words.quote(outlet.name()) + " is a flow's name, so a branch cannot have it too.",
                            "Give the branch another name, and read it with  from: {stream: NAME}"));
                } else {
                    makers.computeIfAbsent(outlet.name(), name -> new ArrayList<>())
                            .add(flow.getKey());
                }
            }
        }
    }

    private void visit(String name) {
        if (ordered.containsKey(name)) {
            return;
        }
        Flow flow = Objects.requireNonNull(flows.get(name));
        trail.add(name);
        List<StreamName> needed = flow.inlets();
        needed.addAll(0, flow.after());
        for (StreamName inlet : needed) {
            List<String> feeders = makers.get(inlet.name());
            if (feeders == null) {
                mistakes.add(unknown(inlet));
                continue;
            }
            for (String feeder : feeders) {
                if (trail.contains(feeder)) {
                    mistakes.add(cycle(inlet, feeder));
                } else {
                    visit(feeder);
                }
            }
        }
        trail.remove(name);
        ordered.put(name, flow);
    }

    private Mistake.Item unknown(StreamName inlet) {
        List<String> known =
                makers.keySet().stream().filter(name -> !name.isEmpty()).toList();
        return new Mistake.Item(
                inlet.place(),
                "there is no stream " + Words.quote(inlet.name()) + "."
                        + (known.isEmpty() ? "" : " The streams are " + Words.list(known) + "."),
                Words.didYouMean(inlet.name(), known));
    }

    private Mistake.Item cycle(StreamName inlet, String feeder) {
        List<String> round = new ArrayList<>(trail.subList(trail.indexOf(feeder), trail.size()));
        round.add(feeder);
        Collections.reverse(round);
        return new Mistake.Item(
                inlet.place(),
                "reading the stream " + Words.quote(inlet.name()) + " makes a cycle"
                        + (feeder.isEmpty() ? "" : ": " + String.join(" -> ", round)) + ".",
                "A flow cannot read what it feeds. Move the steps that read it into a further flow.");
    }
}
