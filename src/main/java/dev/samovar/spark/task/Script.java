package dev.samovar.spark.task;

import dev.samovar.engine.Arguments;
import dev.samovar.engine.Diversion;
import dev.samovar.engine.Flow;
import dev.samovar.engine.Host;
import dev.samovar.engine.Kinds;
import dev.samovar.engine.Plan;
import dev.samovar.engine.Route;
import dev.samovar.engine.RouteFile;
import dev.samovar.engine.RouteRun;
import dev.samovar.flow.Step;
import dev.samovar.spec.Node;
import dev.samovar.spec.Variables;
import java.io.Serializable;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that it takes to bind a run's route again on another machine, so that no step has to be serialised. */
public final class Script implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{env:([^}]*)}");

    private final String name;
    private final Node.Mapping yaml;
    private final Map<String, String> variables;
    private final Map<String, String> environment = new HashMap<>();
    final Map<String, String> parameters;
    final ZonedDateTime now;
    final String charset;
    final String folder;
    final long seed;
    final long memory;
    final int batchRows;
    private transient @Nullable Route route;

    /** Of the environment, only the variables that the route names are taken along. */
    public Script(RouteFile file, Plan plan, RouteRun run) {
        Host host = run.project().host();
        name = file.name();
        yaml = file.yaml();
        variables = plan.arguments().variables().values();
        for (Matcher named = VARIABLE.matcher(file.content()); named.find(); ) {
            environment.computeIfAbsent(named.group(1), host.environment());
        }
        parameters = new LinkedHashMap<>(run.parameters());
        now = run.now();
        charset = run.charset().name();
        folder = run.project().folder().toString();
        seed = run.nextSeed();
        memory = host.memory();
        batchRows = host.batchRows();
        route = plan.route();
    }

    synchronized Route route() {
        if (route == null) {
            Arguments arguments = new Arguments(parameters, now, new Variables(variables, environment::get, now));
            route = arguments.bind(new RouteFile(name, yaml), Route.class, Kinds.ALL);
        }
        return route;
    }

    /** Every source, step and target, in an order that is the same wherever the route is bound. */
    private List<Object> parts() {
        List<Object> parts = new ArrayList<>();
        for (Flow flow : route().allFlows().values()) {
            parts.addAll(flow.sources());
            flow.steps().forEach(step -> parts.add(step.step()));
            flow.to().forEach(to -> parts.add(to.target()));
        }
        return parts;
    }

    /** The number by which tasks know a source, step or target, or -1 for one that the route does not spell out. */
    @SuppressWarnings("ReferenceEquality") // Two steps may have the very same options.
    public int addressOf(Object part) {
        List<Object> parts = parts();
        return IntStream.range(0, parts.size())
                .filter(at -> parts.get(at) == part)
                .findFirst()
                .orElse(-1);
    }

    <T> T at(int address, Class<T> type) {
        return type.cast(parts().get(address));
    }

    @SuppressWarnings("ReferenceEquality")
    @Nullable
    Diversion diversionOf(Step step) {
        for (Flow flow : route().allFlows().values()) {
            for (Flow.Then then : flow.steps()) {
                if (then.step() == step) {
                    return then.onError();
                }
            }
        }
        return null;
    }
}
