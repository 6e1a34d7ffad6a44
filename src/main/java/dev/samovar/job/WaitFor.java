package dev.samovar.job;

import dev.samovar.format.Glob;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Words;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Shorthand;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

@Kind(
        summary = "Waits until a file is there and has stopped changing.",
        example = "wait-for: {file: \"data-in/export-${now:yyyyMMdd}.csv\", within: 2h}")
public record WaitFor(
        @Doc("A path or pattern.") @Shorthand @NotEmpty String file,

        @Doc("How long to wait before the task fails.") @Default("1h")
        Duration within,

        @Doc("How long the files must have been unchanged.") @Default("1s")
        Duration settle)
        implements Task {
    private static final Duration LOOK = Duration.ofMillis(200);

    private record Sight(Path file, long size, long modified) {}

    @Override
    public void run(Context context) {
        long began = System.nanoTime();
        long changed = began;
        List<Sight> before = List.of();
        while (true) {
            List<Sight> seen = Glob.of(context.project().folder(), file).files().stream()
                    .map(path -> new Sight(
                            path, path.toFile().length(), path.toFile().lastModified()))
                    .toList();
            boolean still = seen.equals(before);
            changed = still ? changed : System.nanoTime();
            if (!seen.isEmpty() && hasPassed(settle, changed)) {
                return;
            }
            if (hasPassed(within, began) && (seen.isEmpty() || (!still && !before.isEmpty()))) {
                String what = seen.isEmpty() ? " has not come" : " is still changing";
                throw Failure.passing(
                        context.place(), file + what + " after the limit of " + Words.duration(within) + ".", "", null);
            }
            before = seen;
            context.stop().pause(LOOK);
        }
    }

    private static boolean hasPassed(Duration length, long since) {
        return Duration.ofNanos(System.nanoTime() - since).compareTo(length) >= 0;
    }
}
