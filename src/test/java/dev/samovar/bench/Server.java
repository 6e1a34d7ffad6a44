package dev.samovar.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;

/** A {@code samovar serve} of the benchmark's own, which stays warm from one workload to the next. */
final class Server {
    private static final String GREETING = "The console is at ";
    private static final int LOOK_MILLIS = 50;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process process;
    private final BufferedReader log;
    private final URI console;

    Server(Site site, Path launcher) throws IOException {
        site.clear("routes");
        site.clear("inbox");
        site.clear(".samovar");
        process = new ProcessBuilder(launcher.toString(), "serve", "--port", "0")
                .directory(site.folder().toFile())
                .redirectErrorStream(true)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        log = process.inputReader(UTF_8);
        console = URI.create(await(GREETING).substring(GREETING.length()));
    }

    /** Posts to the console's API. */
    JsonNode ask(String path, Object body) throws IOException, InterruptedException {
        return send(requestTo(path).POST(BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body))));
    }

    /** Returns once the route is served, which happens within a moment of its file's arrival. */
    void awaitRoute(String name) throws IOException, InterruptedException {
        while (!send(requestTo("/api/routes")).toString().contains(name)) {
            Thread.sleep(LOOK_MILLIS);
        }
    }

    private HttpRequest.Builder requestTo(String path) {
        return HttpRequest.newBuilder(console.resolve(path + "?" + console.getQuery()))
                .header("Content-Type", "application/json");
    }

    private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = client.send(request.build(), BodyHandlers.ofString());
        if (response.statusCode() != HttpURLConnection.HTTP_OK) {
            throw new IOException(response.body());
        }
        return JSON.readTree(response.body());
    }

    ProcessHandle process() {
        return process.toHandle();
    }

    /** The next line of the log that holds this text. */
    String await(String text) throws IOException {
        StringBuilder passed = new StringBuilder();
        for (String line = log.readLine(); line != null; line = log.readLine()) {
            if (line.contains(text)) {
                return line;
            }
            passed.append('\n').append(line);
        }
        throw new IOException("serve has ended:" + passed);
    }

    void stop() {
        process.destroy();
        process.onExit().join();
    }
}
