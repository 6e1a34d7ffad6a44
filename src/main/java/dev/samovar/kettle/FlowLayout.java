package dev.samovar.kettle;

import dev.samovar.expression.Quoted;
import dev.samovar.kettle.Link.Role;
import dev.samovar.spec.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Strings links into as few flows as it can, and into a plain route where that is one. */
final class FlowLayout {
    private final Map<Link, List<Link>> takers = new HashMap<>();
    private final Set<Link> ends = new HashSet<>();
    private final Set<String> streams = new HashSet<>();
    private final List<List<Link>> flows = new ArrayList<>();

    /** The links are in an order in which each follows those that feed it. */
    private FlowLayout(List<Link> links) {
        for (Link link : links) {
            if (link.input != null) {
                takers.computeIfAbsent(link.input, input -> new ArrayList<>()).add(link);
            }
            ends.addAll(link.reads);
            link.after.forEach(awaited -> ends.add(awaited.role == Role.TARGET ? awaited.input : awaited));
            if (link.role == Role.BRANCH) {
                link.stream = free(link.name);
            }
        }
        Set<Link> placed = new HashSet<>();
        for (Link link : links) {
            if (link.role != Role.BRANCH && !placed.contains(link)) {
                List<Link> flow = flowFrom(link);
                link.untyping.forEach((column, untype) -> {
                    if (isNeverRead(column, flow)) {
                        untype.run();
                    }
                });
                placed.addAll(flow);
                String name = free(flow.get(flow.size() - 1).name);
                flow.forEach(member -> member.stream = name);
                flows.add(flow);
            }
        }
        List<Link> first = links.stream().filter(link -> link.runsFirst).toList();
        for (List<Link> flow : flows) {
            if (flow.get(0).role == Role.SOURCE && flow.stream().noneMatch(link -> link.runsFirst)) {
                flow.get(0).after.addAll(first);
            }
        }
        flows.sort(Comparator.comparing(flow -> flow.stream().noneMatch(link -> link.runsFirst)));
    }

    /** The entries of the route: {@code from}, {@code steps} and {@code to}, or else {@code flows}. */
    static Form of(List<Link> links) {
        FlowLayout layout =
                new FlowLayout(links.stream().filter(link -> !link.removed).toList());
        if (layout.flows.size() < 2) {
            return layout.flows.isEmpty() ? Form.of("from", Form.of("generate", 0)) : formOf(layout.flows.get(0));
        }
        Form flows = new Form();
        layout.flows.forEach(flow -> flows.and(flow.get(0).stream, formOf(flow).toNode(flow.get(0).place)));
        return Form.of("flows", flows);
    }

    private List<Link> flowFrom(Link first) {
        List<Link> flow = new ArrayList<>(List.of(first));
        for (Link last = first; ; last = flow.get(flow.size() - 1)) {
            List<Link> next = takers.getOrDefault(last, List.of());
            boolean goesOn = next.size() == 1
                    && next.get(0).role == Role.STEP
                    && next.get(0).after.isEmpty();
            // What the next step reads may come from a branch of this flow, which must then have ended.
            goesOn = goesOn && (next.get(0).reads.isEmpty() || flow.stream().noneMatch(link -> link.branches));
            if (!goesOn || last.runsFirst || ends.contains(last)) {
                next.stream().filter(link -> link.role == Role.TARGET).forEach(flow::add);
                return flow;
            }
            flow.add(next.get(0));
        }
    }

    /** Whether a column is left behind within a flow, with no step before that naming it or needing all columns. */
    private static boolean isNeverRead(String column, List<Link> flow) {
        for (Link link : flow.subList(1, flow.size())) {
            String options = link.form.words().toLowerCase(Locale.ROOT);
            boolean named = !column.equals(Quoted.name(column))
                    || Pattern.compile("(?<![\\p{L}\\p{N}_])(" + Pattern.quote(column.toLowerCase(Locale.ROOT))
                                    + "|\\* sorted)(?![\\p{L}\\p{N}_])")
                            .matcher(options)
                            .find();
            if (named
                    || link.branches
                    || !link.kind.matches("select|group|filter|set|cast|lookup|sort|sequence|pass")) {
                return false;
            } else if (link.kind.matches("select|group")) {
                return true;
            }
        }
        return false;
    }

    private String free(String wanted) {
        String name = wanted;
        for (int number = 2; !streams.add(name); number++) {
            name = wanted + " " + number;
        }
        return name;
    }

    private static Form formOf(List<Link> flow) {
        Link first = flow.get(0);
        Set<String> after = new LinkedHashSet<>();
        first.after.stream().filter(link -> link.role != Role.BRANCH).forEach(link -> after.add(link.stream));
        List<Node> targets = nodesOf(flow, Role.TARGET);
        return new Form()
                .andAny("after", after)
                .and(
                        "from",
                        first.input == null
                                ? nodeOf(first)
                                : Form.of("stream", first.input.stream).toNode(first.place))
                .andAny("steps", nodesOf(flow, Role.STEP))
                .andAny("to", targets.size() == 1 ? targets.get(0) : targets);
    }

    private static List<Node> nodesOf(List<Link> flow, Role role) {
        return flow.stream()
                .filter(link -> link.role == role)
                .map(FlowLayout::nodeOf)
                .toList();
    }

    private static Node nodeOf(Link link) {
        return Form.of("name", link.name).andAll(link.form).toNode(link.place);
    }
}
