package dev.samovar.camel;

import dev.samovar.engine.Flow;
import dev.samovar.engine.Host;
import dev.samovar.engine.OnError;
import dev.samovar.engine.Project;
import dev.samovar.engine.RouteFiles;
import dev.samovar.format.endpoint.Endpoints;
import dev.samovar.problem.Failure;
import dev.samovar.state.KeyRepository;
import dev.samovar.state.Scope;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Processor;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.ModelLifecycleStrategySupport;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.DataFormat;
import org.apache.camel.spi.IdempotentRepository;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/**
 * Samovar's formats, steps and targets for a Camel {@code RouteBuilder}. Options are written as in a route file.
 *
 * <p>From {@link #format unmarshalling} or {@link #from} on, the body is a lazy stream of {@link MessageRows}. All that
 * one exchange does with them is one run, which commits when the exchange completes and is undone if it fails.
 */
public final class Samovar {
    private final Project project;
    private final Runner runner;

    private Samovar(Project project) {
        this.project = project;
        this.runner = new Runner(project);
    }

    /** Opens a project's folder, which may be empty, for as long as the context runs. */
    public static Samovar in(CamelContext context, Path folder) {
        Samovar samovar = new Samovar(new Project(folder, Host.current()));
        samovar.project.provide(Endpoints.class, run -> context);
        ((ModelCamelContext) context).addModelLifecycleStrategy(new ModelLifecycleStrategySupport() {
            @Override
            public void onAddRouteDefinition(RouteDefinition route) {
                NamedProcessor.labelAllIn(route);
            }
        });
        try {
            context.addService(new ServiceSupport() {
                @Override
                protected void doStop() {
                    samovar.runner.close();
                    samovar.project.close();
                }
            });
        } catch (Exception e) {
            throw Failure.from(e);
        }
        return samovar;
    }

    /** Reads and writes a kind of file, such as {@code csv} or {@code excel}, or an ending, such as {@code jsonl}. */
    public DataFormat format(String format) {
        return format(format, "{}");
    }

    /** The same with options, such as {@code {delimiter: ";", encoding: GB18030}}. */
    public DataFormat format(String format, String options) {
        return new RowsFormat(format, options, runner);
    }

    /** Makes the rows of a source the body, as in {@code {table: orders, incremental: update_time}}. */
    public Processor from(String source) {
        return processor(source, Flow.From.class, (exchange, from) -> {
            ExchangeRun run = ExchangeRun.of(exchange, runner);
            exchange.getMessage().setBody(run.read(from.bind(exchange)));
        });
    }

    /** Applies a step, such as {@code dedup: [name, phone]}, to a body of rows or to a list of maps. */
    public Processor step(String step) {
        return processor(step, Flow.Then.class, (exchange, then) -> {
            MessageRows rows = MessageRows.of(exchange.getMessage().getBody(), exchange, runner);
            exchange.getMessage().setBody(rows.then(then.bind(exchange), exchange));
        });
    }

    /** Stages the rows in a target, such as {@code {table: people}}, and makes their number the body. */
    public Processor to(String target) {
        return processor(target, Flow.To.class, (exchange, to) -> {
            MessageRows rows = MessageRows.of(exchange.getMessage().getBody(), exchange, runner);
            exchange.getMessage().setBody(rows.writeTo(to.bind(exchange)));
        });
    }

    /** Sets bad rows aside, as in {@code {reject: data-out/rejects.csv, limit: 100}}. It goes before the source. */
    public Processor onError(String options) {
        return processor(
                options,
                OnError.class,
                (exchange, onError) -> ExchangeRun.begin(exchange, onError.bind(exchange), runner));
    }

    /** Runs a route file, with its own commit. Its path {@code message} is the body, and its parameters are headers. */
    public Processor route(String path) {
        Expression route =
                new RowsLanguage(runner).expressionOf(RouteFiles.read(project.resolve(path), Map.of(), project));
        return new NamedProcessor(
                path, exchange -> exchange.getMessage().setBody(route.evaluate(exchange, Object.class)));
    }

    /** Keys for Camel's {@code idempotentConsumer}, kept in the project's state for ever. */
    public IdempotentRepository keys(String name) {
        return keys(name, null);
    }

    /** The same, forgetting each key after a time. */
    public IdempotentRepository keys(String name, @Nullable Duration within) {
        Scope scope = new Scope(Scope.KEYS, ExchangeRun.PREFIX + name, "");
        KeyRepository keys = new KeyRepository(
                project.entries(), scope, within, project.host().clock());
        keys.prune(project.entries());
        return keys;
    }

    private <T> Processor processor(String yaml, Class<T> type, BiConsumer<Exchange, Piece<T>> work) {
        Piece<T> piece = Piece.checked(yaml, type, project);
        return new NamedProcessor(piece.name(), exchange -> work.accept(exchange, piece));
    }
}
