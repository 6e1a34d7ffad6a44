package dev.samovar.console;

import dev.samovar.problem.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** The files that the build makes from src/main/console. */
record Page(String token) {
    /** Each path with its media type. */
    static final Map<String, String> FILES = Map.of(
            "/",
            "text/html",
            "/console.js",
            "text/javascript",
            "/console.css",
            "text/css",
            "/icon.svg",
            "image/svg+xml");

    /** The page hands the token on to its own files, since a cookie would also go to every other port of the host. */
    Call.Content at(String path) {
        boolean index = path.equals("/");
        try (InputStream file = Page.class.getResourceAsStream(index ? "page/index.html" : "page" + path)) {
            if (file == null) {
                throw new Refusal(Refusal.NOT_FOUND, "This build has no page. Make it with  mvn package");
            }
            String text = new String(file.readAllBytes(), StandardCharsets.UTF_8);
            return new Call.Content(FILES.get(path) + "; charset=utf-8", index ? text.replace("{token}", token) : text);
        } catch (IOException e) {
            throw Failure.cannot("read the console's page", e);
        }
    }
}
