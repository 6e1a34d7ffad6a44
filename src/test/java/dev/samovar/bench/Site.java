package dev.samovar.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.cli.Main;
import dev.samovar.cli.Terminal;
import dev.samovar.engine.Host;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** The project in which the workloads of one size run. */
record Site(Path folder, int rows) {
    private static final String SETTINGS = """
            connections:
              sample: {url: "jdbc:sqlite:samples/people.db"}
              scratch: {url: "jdbc:sqlite:out/scratch.db"}
            """;

    static Site in(Path parent, int rows) throws IOException {
        Site site = new Site(parent.toAbsolutePath().resolve(rows + "-rows"), rows);
        site.write("samovar.yaml", SETTINGS);
        return site;
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    Path write(String name, String text) throws IOException {
        Files.createDirectories(path(name).getParent());
        return Files.writeString(path(name), text);
    }

    /** Leaves the folder there, and empty. */
    void clear(String name) throws IOException {
        try (Stream<Path> paths = Files.walk(Files.createDirectories(path(name)))) {
            for (Path path : paths.skip(1).sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    /** Runs a command within this JVM, and throws its messages if it fails. */
    int samovar(String... arguments) {
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        PrintStream both = new PrintStream(said, true, UTF_8);
        int status = Main.run(new Terminal(folder, both, both, false, Host.current()), arguments);
        if (status != 0) {
            throw new IllegalStateException(said.toString(UTF_8));
        }
        return status;
    }
}
