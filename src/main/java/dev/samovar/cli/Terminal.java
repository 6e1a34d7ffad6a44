package dev.samovar.cli;

import dev.samovar.engine.Host;
import dev.samovar.engine.Listener;
import dev.samovar.problem.Problem;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * Where a command runs. Data goes to {@code out}; progress and messages go to {@code err}.
 *
 * @param interactive whether a person is watching {@code err}
 */
public record Terminal(Path directory, PrintStream out, PrintStream err, boolean interactive, Host host) {
    static Terminal ofProcess() {
        return new Terminal(
                Path.of("").toAbsolutePath(),
                new PrintStream(
                        new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16),
                        false,
                        StandardCharsets.UTF_8),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8),
                Boolean.getBoolean("samovar.terminal"),
                Host.current());
    }

    /** Shows what a run says, and nothing of its progress or counts. */
    Listener listener() {
        return new Listener() {
            @Override
            public void said(String message) {
                err.println(message);
            }
        };
    }

    /** Shows a problem, and returns its exit status. */
    int complain(Problem problem) {
        err.println(problem.getMessage());
        if (host.environment().apply("SAMOVAR_DEBUG") != null && problem.getCause() != null) {
            problem.getCause().printStackTrace(err);
        }
        return problem.exitStatus();
    }
}
