package dev.samovar.console;

import dev.samovar.camel.Monitor;
import dev.samovar.camel.Service;
import dev.samovar.engine.Project;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpRouter;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServer;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServerConfiguration;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * The console's server, on Camel's platform HTTP. It has a Camel context of its own, so that no route of the project
 * can add to what it serves, or be mistaken for a part of it.
 */
public final class Console implements AutoCloseable {
    private static final int MOST_BODY_BYTES = 8 << 20;

    private final Access access;
    private final CamelContext camel = new DefaultCamelContext(false);
    private final ExecutorService workers = Executors.newCachedThreadPool();
    private final ClassLoader libraries;
    private final VertxPlatformHttpServer server;
    private final Router router;
    private final Previews previews;
    private final RouteTexts texts;

    /** Starts to listen. The activity must be the service's listener. */
    public Console(Service service, Activity activity, Access access) {
        this.access = access;
        Project project = service.runner().project();
        libraries = project.classLoader();
        camel.disableJMX();
        camel.getRegistry()
                .bind(
                        "vertx",
                        new VertxOptions()
                                .setEventLoopPoolSize(1)
                                .setFileSystemOptions(new FileSystemOptions()
                                        .setClassPathResolvingEnabled(false)
                                        .setFileCachingEnabled(false)));
        server = listen();
        router = camel.getRegistry().findByType(VertxPlatformHttpRouter.class).stream()
                .filter(found -> found.getServer().equals(server))
                .findFirst()
                .orElseThrow();
        router.route().handler(new Guard(access)::admit).failureHandler(Console::explain);
        ProjectFiles files = new ProjectFiles(project);
        texts = new RouteTexts(service, files);
        previews = new Previews(service, texts);
        mount(service, activity, files);
    }

    private void mount(Service service, Activity activity, ProjectFiles files) {
        Project project = files.project();
        Page page = new Page(access.token());

        Runs runs = new Runs(service, activity, files, workers);
        PastRuns past = new PastRuns(files);
        Suggestions suggestions = new Suggestions(service, files);
        Databases databases = new Databases(project.connections());

        router.put("/api/files").handler(new Uploads(files, access.mostUploadBytes())::receive);
        router.route("/api/*").handler(BodyHandler.create(false).setBodyLimit(MOST_BODY_BYTES));
        on(HttpMethod.GET, "/api/routes", call -> new Overview(service, activity, runs).all());
        on(HttpMethod.POST, "/api/cancel", runs::cancel);
        on(HttpMethod.POST, "/api/pause", runs::pause);
        on(HttpMethod.POST, "/api/runs", runs::start);
        on(HttpMethod.GET, "/api/runs", past::list);
        on(HttpMethod.GET, "/api/runs/:id", runs::find);
        on(HttpMethod.GET, "/api/runs/:id/file", past::download);
        on(HttpMethod.POST, "/api/runs/:id/retry", call -> runs.retry(past.find(call), call));
        on(HttpMethod.GET, "/api/runs/:id/rejects", past::rejects);
        on(HttpMethod.GET, "/api/route", texts::read);
        on(HttpMethod.PUT, "/api/route", texts::save);
        on(HttpMethod.POST, "/api/preview", previews::show);
        on(HttpMethod.GET, "/api/files", call -> files.inputs());
        on(HttpMethod.GET, "/api/kinds", call -> Forms.all());
        on(HttpMethod.POST, "/api/profile", suggestions::profile);
        on(HttpMethod.POST, "/api/suggestion", suggestions::suggest);
        on(HttpMethod.GET, "/api/connections", call -> databases.names());
        on(HttpMethod.GET, "/api/tables", databases::tables);
        on(
                HttpMethod.GET,
                "/health",
                call -> new Call.Content("application/json", activity.monitor().health(service.routes())));
        on(
                HttpMethod.GET,
                "/metrics",
                call -> new Call.Content(
                        Monitor.METRICS_TYPE, activity.monitor().metrics()));
        Page.FILES.keySet().forEach(path -> on(HttpMethod.GET, path, call -> page.at(path)));
        router.route().handler(context -> context.fail(new Refusal(Refusal.NOT_FOUND, "There is no such request.")));
    }

    /** The answer is worked out on a thread that may take its time. */
    private void on(HttpMethod method, String path, Function<Call, Object> answer) {
        router.route(method, path)
                .handler(context -> workers.execute(() -> {
                    Thread.currentThread().setContextClassLoader(libraries);
                    Call call = new Call(context);
                    try {
                        call.answer(answer.apply(call));
                    } catch (RuntimeException | OutOfMemoryError e) {
                        call.fail(e);
                    }
                }));
    }

    private static void explain(RoutingContext context) {
        Throwable thrown = context.failure();
        if (context.statusCode() == Refusal.TOO_LARGE) {
            thrown = new Refusal(
                    Refusal.TOO_LARGE,
                    "The request is larger than the limit of " + Words.count(MOST_BODY_BYTES, "byte") + ".");
        } else if (thrown == null
                || thrown instanceof IllegalArgumentException
                || context.statusCode() == Refusal.BAD_REQUEST) {
            thrown = new Refusal(Refusal.BAD_REQUEST, "The request is malformed.");
        }
        new Call(context).fail(thrown);
    }

    private VertxPlatformHttpServer listen() {
        Integer asked = access.port();
        try {
            return listen(asked == null ? Access.USUAL_PORT : asked);
        } catch (Failure taken) {
            if (asked != null) {
                throw taken;
            }
            return listen(0);
        }
    }

    private VertxPlatformHttpServer listen(int port) {
        VertxPlatformHttpServerConfiguration where = new VertxPlatformHttpServerConfiguration();
        where.setBindHost(access.bind());
        where.setBindPort(port);
        VertxPlatformHttpServer started = new VertxPlatformHttpServer(where);
        started.setCamelContext(camel);
        try {
            started.start();
            return started;
        } catch (RuntimeException e) {
            started.stop();
            throw new Failure(
                    Place.NOWHERE,
                    "the console cannot listen on " + access.bind() + ", port " + port + ": "
                            + ExceptionUtils.getRootCause(e).getMessage() + ".",
                    "Choose another with --port or --bind.");
        }
    }

    /** Readies the previews in the background. If that fails, the first one is only slower. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void warmUp() {
        workers.submit(previews::warmUp);
    }

    /** What to open in a browser. It holds the token. */
    public String address() {
        String bind = access.bind();
        String host = bind.matches("[0.:]+") ? Access.LOOPBACK : bind.contains(":") ? "[" + bind + "]" : bind;
        return "http://" + host + ":" + server.getPort() + "/?token=" + access.token();
    }

    /** Runs that the console has started go on; closing the runner waits for them. */
    @Override
    public void close() {
        server.stop();
        workers.shutdown();
    }
}
