package dev.samovar.camel;

import dev.samovar.engine.Listener;
import dev.samovar.engine.Request;
import dev.samovar.engine.RouteFile;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Problem;
import dev.samovar.spec.Node;
import dev.samovar.spec.Yaml;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.support.ExpressionAdapter;
import org.apache.camel.support.LanguageSupport;
import org.apache.camel.support.SynchronizationAdapter;
import org.jspecify.annotations.Nullable;

/**
 * Samovar's formats and steps within any Camel route, as the language {@code samovar}. An expression is a route in
 * which the path {@code message} is the exchange's body: as the source it is read, and as a target it is the value.
 * It may have an ending, as in {@code message.jsonl}. The route's parameters are taken from the headers.
 */
public final class RowsLanguage extends LanguageSupport {
    public static final String NAME = "samovar";

    private static final Pattern MESSAGE = Pattern.compile("message(\\.[\\w.]+)?");
    private static final String FOLDER = "message.folder";

    private final Runner runner;

    public RowsLanguage(Runner runner) {
        this.runner = runner;
    }

    @Override
    public Predicate createPredicate(String expression) {
        throw new Mistake(Place.NOWHERE, "the language samovar is no condition.", "Use it under  transform");
    }

    @Override
    public Expression createExpression(String expression) {
        String name = "expression-" + HexFormat.of().toHexDigits(expression.hashCode());
        return expressionOf(RouteFile.of(name, Yaml.parse(expression, name)));
    }

    Expression expressionOf(RouteFile route) {
        return new OnMessage(route);
    }

    private final class OnMessage extends ExpressionAdapter {
        private final RouteFile route;
        private final Map<String, String> files = new HashMap<>();

        OnMessage(RouteFile written) {
            Place place = written.yaml().place();
            List<Node.Entry> parameters = new ArrayList<>();
            parameters.add(new Node.Entry(new Node.Scalar(FOLDER, place), new Node.Scalar(null, place)));
            if (written.yaml().get("params") instanceof Node.Mapping declared) {
                parameters.addAll(declared.entries());
            }
            List<Node.Entry> entries = new ArrayList<>();
            entries.add(new Node.Entry(new Node.Scalar("params", place), new Node.Mapping(parameters, place)));
            for (Node.Entry entry : written.yaml().without("params").entries()) {
                boolean isEnd = entry.name().equals("from") || entry.name().equals("to");
                entries.add(isEnd ? new Node.Entry(entry.key(), redirected(entry.value(), entry.name())) : entry);
            }
            route = new RouteFile(written.name(), new Node.Mapping(entries, place));
        }

        /** Puts a file of the exchange's own folder in place of {@code message}. */
        private Node redirected(Node node, String end) {
            if (node instanceof Node.Sequence list) {
                return new Node.Sequence(
                        list.items().stream().map(item -> redirected(item, end)).toList(), node.place());
            }
            if (node instanceof Node.Mapping options
                    && !options.entries().isEmpty()
                    && options.entries().get(0).value() instanceof Node.Scalar path
                    && MESSAGE.matcher(String.valueOf(path.text())).matches()) {
                files.put(end, end + "-" + path.text());
                List<Node.Entry> entries = new ArrayList<>(options.entries());
                Node file = new Node.Scalar("${" + FOLDER + "}/" + files.get(end), path.place());
                entries.set(0, new Node.Entry(entries.get(0).key(), file));
                return new Node.Mapping(entries, node.place());
            }
            return node;
        }

        @Override
        public @Nullable Object evaluate(Exchange exchange) {
            Path folder = prepare(exchange);
            Map<String, String> parameters = new HashMap<>();
            Map<String, String> headers = Messages.parameters(exchange);
            route.parameterNames().stream()
                    .filter(headers::containsKey)
                    .forEach(name -> parameters.put(name, headers.get(name)));
            parameters.put(FOLDER, folder.toString());
            Problem problem =
                    runner.run(route, Request.toRun(parameters, Listener.DEAF)).problem();
            if (problem != null) {
                throw problem;
            }
            return files.containsKey("to")
                    ? folder.resolve(files.get("to")).toFile()
                    : exchange.getMessage().getBody();
        }

        private Path prepare(Exchange exchange) {
            try {
                MessageFolder kept = MessageFolder.in(runner.project().stateFolder());
                Path folder = kept.path();
                exchange.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
                    @Override
                    public void onDone(Exchange done) {
                        kept.delete();
                    }
                });
                if (files.containsKey("from")) {
                    Messages.save(exchange.getMessage().getBody(), exchange, folder.resolve(files.get("from")));
                }
                return folder;
            } catch (IOException e) {
                throw Failure.cannot("keep the message", e);
            }
        }
    }
}
