package dev.samovar.camel;

import dev.samovar.engine.Plan;
import dev.samovar.engine.Wiring;
import dev.samovar.flow.Rows;
import dev.samovar.problem.Failure;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.model.RouteDefinition;

/**
 * Turns a route file into a Camel route. An exchange is one run: it arrives with a {@link Wiring}, and from the source
 * on its body is the lazy stream of rows, which each step wraps.
 */
final class RouteCompiler {
    private RouteCompiler() {}

    /** The plan gives the shape alone; each exchange brings its own, bound with its own variables. */
    static RouteDefinition compile(Plan plan, String uri) {
        RouteDefinition route = new RouteDefinition(uri).routeId(uri);
        for (int flow = 0; flow < plan.lines().size(); flow++) {
            Plan.Line line = plan.lines().get(flow);
            add(route, line.source(), flow, (wiring, own, rows) -> wiring.open(own));
            for (int step = 0; step < line.steps().size(); step++) {
                int index = step;
                add(route, line.steps().get(step), flow, (wiring, own, rows) -> wiring.apply(own, index, (Rows) rows));
            }
            add(route, (line.name() + " targets").strip(), flow, (wiring, own, rows) -> {
                wiring.close(own, (Rows) rows);
                return wiring;
            });
        }
        route.process(guarded("commit", exchange -> wiringOf(exchange).finish()))
                .description("commit");
        NamedProcessor.labelAllIn(route);
        return route;
    }

    @FunctionalInterface
    private interface Move {
        Object apply(Wiring wiring, Plan.Line line, Object body);
    }

    private static void add(RouteDefinition route, String name, int flow, Move move) {
        route.process(guarded(name, exchange -> {
                    Wiring wiring = wiringOf(exchange);
                    Object body = exchange.getMessage().getMandatoryBody();
                    exchange.getMessage()
                            .setBody(move.apply(wiring, wiring.plan().lines().get(flow), body));
                }))
                .description(name);
    }

    /** An Error that passed through Camel would leave the exchange in flight, and its shutdown would wait for it. */
    private static Processor guarded(String name, Processor processor) {
        return new NamedProcessor(name, exchange -> {
            try {
                processor.process(exchange);
            } catch (OutOfMemoryError e) {
                throw Failure.from(e);
            }
        });
    }

    static void attach(Wiring wiring, Exchange exchange) {
        exchange.setProperty(Wiring.class.getName(), wiring);
        exchange.getMessage().setBody(wiring);
    }

    private static Wiring wiringOf(Exchange exchange) {
        return (Wiring) Objects.requireNonNull(exchange.getProperty(Wiring.class.getName()));
    }
}
