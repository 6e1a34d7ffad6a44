package dev.samovar.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.samovar.camel.Runner;
import dev.samovar.camel.Service;
import dev.samovar.engine.Listener;
import dev.samovar.engine.Project;
import dev.samovar.engine.Request;
import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A console on a test project, on a free port of the loopback address, and a client of its API. */
final class TestConsole implements AutoCloseable {
    static final String TOKEN = "token-of-the-tests";
    static final int MOST_UPLOAD_BYTES = 100_000;

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Project project;
    private final Runner runner;
    private final Service service;
    private final Console console;

    record Answer(int status, String text) {
        JsonNode json() throws IOException {
            assertThat(status).as(text).isEqualTo(200);
            return Call.JSON.readTree(text);
        }

        void refused(int expected, String says) {
            assertThat(status).as(text).isEqualTo(expected);
            assertThat(text).contains(says);
        }
    }

    TestConsole(TestProject files) {
        this(files, 0);
    }

    TestConsole(TestProject files, @Nullable Integer port) {
        files.write("routes/.keep", "");
        project = new Project(files.path(""), files.host());
        runner = new Runner(project);
        Activity activity = new Activity(Listener.DEAF);
        service = new Service(runner, files.path("routes"), Request.toRun(Map.of(), activity));
        console = new Console(
                service, activity, new Access(Access.LOOPBACK, port, List.of("etl.example"), TOKEN, MOST_UPLOAD_BYTES));
        service.start();
    }

    URI address() {
        return URI.create(console.address());
    }

    Answer get(String path) throws Exception {
        return send("GET", path, "");
    }

    Answer post(String path, Object body) throws Exception {
        return send("POST", path, Call.JSON.writeValueAsString(body));
    }

    Answer send(String method, String path, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(address().resolve(path))
                .header("Authorization", "Bearer " + TOKEN)
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
        return new Answer(response.statusCode(), response.body());
    }

    /** A request with just these headers and no body. The answer's text begins with its own headers. */
    Answer raw(String line, String... headers) throws IOException {
        try (Socket socket = new Socket(address().getHost(), address().getPort())) {
            socket.setSoTimeout(30_000);
            String request = line + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
            InputStream input = socket.getInputStream();
            StringBuilder head = new StringBuilder();
            while (head.indexOf("\r\n\r\n") < 0) {
                head.append((char) input.readNBytes(1)[0]);
            }
            Matcher length = Pattern.compile("(?i)content-length: (\\d+)").matcher(head);
            byte[] body = input.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
            return new Answer(Integer.parseInt(head.substring(9, 12)), head + new String(body, StandardCharsets.UTF_8));
        }
    }

    /** Runs a route to its end. */
    JsonNode run(String route) throws Exception {
        return post("/api/runs?wait=60", Map.of("route", route)).json();
    }

    /** Saves a text over whatever version is there. */
    Answer save(String path, String text) throws Exception {
        Answer old = get("/api/route?path=" + path);
        String version = old.status() == 200 ? old.json().get("version").asText() : null;
        return send("PUT", "/api/route", Call.JSON.writeValueAsString(new RouteTexts.Text(path, text, version, false)));
    }

    /** The rows at a step of a draft, counted from 0; -1 is the source. */
    JsonNode preview(String path, String text, int step) throws Exception {
        Trial.Spot at = new Trial.Spot("", step < 0 ? "from" : "steps", Math.max(0, step));
        return post("/api/preview", Map.of("path", path, "text", text, "at", at))
                .json();
    }

    @Override
    public void close() {
        console.close();
        service.close();
        runner.close();
        project.close();
    }
}
