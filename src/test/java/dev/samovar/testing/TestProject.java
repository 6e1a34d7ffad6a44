package dev.samovar.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.cli.Main;
import dev.samovar.cli.Terminal;
import dev.samovar.engine.Host;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A project in a folder, and the command line on it, within this process. */
public final class TestProject {
    private final Path folder;
    private final Map<String, String> environment = new HashMap<>(Map.of("SAMOVAR_DEBUG", "1"));
    private Clock clock = Clock.systemUTC();
    private long memory = 256 << 20;
    private int batchRows = Integer.MAX_VALUE;
    private List<String> engine = List.of();

    /** How a command ended: its exit status, its data and its messages. */
    public record Outcome(int exit, String out, String err) {
        public Outcome succeeded() {
            return failed(0);
        }

        /** Asserts the status, and that the messages hold each of these texts. */
        public Outcome failed(int status, String... says) {
            assertThat(err).doesNotContain("Samovar has a fault");
            assertThat(exit).as("exit status, with the messages:%n%s", err).isEqualTo(status);
            return says(says);
        }

        public Outcome says(String... texts) {
            for (String text : texts) {
                assertThat(err).contains(text);
            }
            return this;
        }
    }

    public TestProject(Path folder) {
        this.folder = folder;
    }

    /** From now on batches have one row, and whatever can spill does. */
    public TestProject strained() {
        return batchRows(1).memory(0);
    }

    /** From now on {@code run} uses the Spark context of this process. */
    public TestProject onSpark() {
        engine = List.of("--engine", "spark");
        return this;
    }

    public TestProject batchRows(int rows) {
        batchRows = rows;
        return this;
    }

    public TestProject memory(long bytes) {
        memory = bytes;
        return this;
    }

    public TestProject clock(Clock time) {
        clock = time;
        return this;
    }

    public TestProject environment(String name, String value) {
        environment.put(name, value);
        return this;
    }

    public Host host() {
        return new Host(environment::get, clock, memory, batchRows, List.of());
    }

    public Path path(String name) {
        return folder.resolve(name);
    }

    public TestProject write(String name, String text) {
        return write(name, text.getBytes(StandardCharsets.UTF_8));
    }

    public TestProject write(String name, byte[] bytes) {
        try {
            Files.createDirectories(path(name).getParent());
            Files.write(path(name), bytes);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String read(String name) {
        try {
            return Files.readString(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The journals, staged files and scratch files that are there. */
    public List<Path> leftovers() {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().matches(".*(\\.journal|/\\.samovar-[^/]*|/scratch/.*)"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs {@code samovar} with these arguments. */
    public Outcome samovar(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                folder,
                new PrintStream(out, true, StandardCharsets.UTF_8),
                new PrintStream(err, true, StandardCharsets.UTF_8),
                false,
                host());
        List<String> all = new ArrayList<>(List.of(arguments));
        if (all.indexOf("run") == 0) {
            all.addAll(engine);
        }
        int exit = Main.run(terminal, all.toArray(String[]::new));
        return new Outcome(exit, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    /** Writes route.yaml and runs it. */
    public Outcome run(String route) {
        return write("route.yaml", route).samovar("run", "route.yaml");
    }

    /** Takes in.csv through steps, such as {@code "dedup: all"}, to out.csv. The first step is on line 3. */
    public Outcome attempt(String csv, String... steps) {
        StringBuilder route = new StringBuilder("from: {csv: in.csv}\nsteps:" + (steps.length == 0 ? " []\n" : "\n"));
        for (String step : steps) {
            route.append("  - ").append(step.strip().replace("\n", "\n    ")).append('\n');
        }
        return write("in.csv", csv).run(route + "to: {csv: out.csv}\n");
    }

    /** The out.csv of an {@link #attempt} that must succeed. */
    public String apply(String csv, String... steps) {
        attempt(csv, steps).succeeded();
        return read("out.csv");
    }
}
