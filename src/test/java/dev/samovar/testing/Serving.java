package dev.samovar.testing;

import dev.samovar.camel.Runner;
import dev.samovar.camel.Service;
import dev.samovar.engine.Listener;
import dev.samovar.engine.Project;
import dev.samovar.engine.Request;
import dev.samovar.state.Report;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** What {@code serve} does on a project's routes/, with its events to wait on. */
public final class Serving implements Listener, AutoCloseable {
    private final BlockingQueue<Report> reports = new LinkedBlockingQueue<>();
    private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    private final Project project;
    private final Runner runner;
    private final Service service;

    public Serving(TestProject files) {
        project = new Project(files.path(""), files.host());
        runner = new Runner(project);
        service = new Service(runner, files.path("routes"), Request.toRun(Map.of(), this));
        service.start();
    }

    public Service service() {
        return service;
    }

    @Override
    public void said(String message) {
        messages.add(message);
    }

    @Override
    public void ended(Report report) {
        reports.add(report);
    }

    public Report nextReport() throws InterruptedException {
        return Objects.requireNonNull(reports.poll(60, TimeUnit.SECONDS), () -> "no run ended; it said " + messages);
    }

    /** Waits for a message that holds this text, and returns it. */
    public String awaitMessage(String text) throws InterruptedException {
        while (true) {
            String message = Objects.requireNonNull(messages.poll(60, TimeUnit.SECONDS), "it never said " + text);
            if (message.contains(text)) {
                return message;
            }
        }
    }

    /** Waits for something that no event announces, such as a file's move. */
    public static void until(Callable<Boolean> condition) {
        org.awaitility.Awaitility.await()
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(60))
                .until(condition);
    }

    @Override
    public void close() {
        service.close();
        runner.close();
        project.close();
    }
}
