package dev.samovar.engine;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("A route: a file under routes/ that says where rows come from, what is done to them and where they go.")
public record Route(
        @Inline Heading heading,
        @Doc("Where the rows come from.") Flow.@Nullable From from,

        @Doc("What is done to them, in order.") @Default("[]")
        List<Flow.Then> steps,

        @Doc("Where they go: one target or a list.") @Default("[]")
        List<Flow.To> to,

        @Doc("For a route with branches, in place of `from`, `steps` and `to`: flows by name. A flow's output is a"
                + " stream of that name.")
        @Default("{}")
        Map<String, Flow> flows,

        @Doc("What a bad row does. With `fail` it ends the run, and nothing is published.") @Default("fail")
        OnError onError,

        Place place) {
    public Route {
        if (flows.isEmpty() && from == null) {
            throw new Mistake(
                    place, "the route has no \"from\".", "Add a source, as in  from: {csv: data-in/people.csv}");
        }
        if (!flows.isEmpty() && (from != null || !steps.isEmpty() || !to.isEmpty())) {
            throw new Mistake(place, "the route has \"flows\", so its from, steps and to belong in one of them.", "");
        }
    }

    public Route with(OnError other) {
        return new Route(heading, from, steps, to, flows, other, place);
    }

    /** The flows as written; a route without branches has one, whose name is empty. */
    public Map<String, Flow> allFlows() {
        return from == null ? flows : Map.of("", new Flow(from, steps, to));
    }

    /** The source whose files a watch waits for, and that gives {@code ${file.name}}: the first that reads files. */
    public Flow.@Nullable From fileSource() {
        for (Flow flow : allFlows().values()) {
            if (flow.from().source().files() != null) {
                return flow.from();
            }
        }
        return null;
    }
}
