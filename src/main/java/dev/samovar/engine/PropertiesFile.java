package dev.samovar.engine;

import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Reads a file in Java's properties format. */
public final class PropertiesFile {
    private PropertiesFile() {}

    public static Map<String, String> read(Path path, Project project) {
        Properties properties = new Properties();
        try {
            byte[] bytes = Files.readAllBytes(path);
            String text = new String(bytes, StandardCharsets.UTF_8);
            // Java's own encoding for such files is Latin-1, but people save them as UTF-8.
            properties.load(new StringReader(
                    text.contains("\uFFFD")
                            ? new String(bytes, StandardCharsets.ISO_8859_1)
                            : text.replace("\uFEFF", "")));
        } catch (IOException e) {
            throw Failure.cannot("read " + project.show(path), e);
        } catch (IllegalArgumentException malformed) {
            throw new Mistake(
                    new Place(project.show(path), 0),
                    "a \\u is not followed by four hex digits.",
                    "Write a backslash twice.");
        }
        Map<String, String> values = new TreeMap<>();
        properties.stringPropertyNames().forEach(name -> values.put(name, properties.getProperty(name)));
        return values;
    }
}
