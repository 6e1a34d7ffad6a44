package dev.samovar.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Starts {@code samovar run} anew each time, so starting the JVM and compiling are part of the time. */
record RunDriver(Site site, Path launcher) implements Driver {
    /** Java cannot ask what a process used once it has ended; the last line of the shell's {@code times} tells. */
    private static final String TIMED = "\"$0\" \"$@\" 2>&1 && times";

    @Override
    public Timing time(Workload workload) throws IOException, InterruptedException {
        site.write("route.yaml", workload.route(site.rows()));
        site.clear(".samovar");
        String[] command = workload.command();
        long start = System.nanoTime();
        Process shell = new ProcessBuilder("sh", "-c", TIMED, launcher.toString(), command[0], command[1])
                .directory(site.folder().toFile())
                .start();
        List<String> lines = shell.inputReader(UTF_8).lines().toList();
        if (shell.waitFor() != 0) {
            throw new IllegalStateException(String.join("\n", lines));
        }
        Duration wall = Duration.ofNanos(System.nanoTime() - start);
        Duration cpu = Duration.ZERO;
        for (String spent : lines.get(lines.size() - 1).split(" ", -1)) {
            cpu = cpu.plus(Duration.parse("PT" + spent));
        }
        return new Timing(wall, cpu);
    }
}
