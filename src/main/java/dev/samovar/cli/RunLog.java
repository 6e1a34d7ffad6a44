package dev.samovar.cli;

import dev.samovar.engine.Listener;
import dev.samovar.engine.Project;
import dev.samovar.problem.Words;
import dev.samovar.state.Report;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;

/** The log of {@code serve}: one line a run. */
final class RunLog implements Listener {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

    private final Terminal terminal;
    private final Project project;

    RunLog(Terminal terminal, Project project) {
        this.terminal = terminal;
        this.project = project;
    }

    @Override
    public void said(String message) {
        terminal.err()
                .println(TIME.format(project.now()) + "  " + project.secrets().hide(message));
    }

    @Override
    public void ended(Report report) {
        String what = report.route() + (report.file() == null ? "" : " on " + Words.printable(report.file())) + ": ";
        said(what
                + switch (report.status()) {
                    case DONE -> "done in " + Words.number(report.took().toMillis()) + " ms" + counts(report);
                    case SKIPPED -> "skipped. " + String.join(" ", report.messages());
                    case FAILED ->
                        "failed. "
                                + Objects.requireNonNull(report.problem())
                                        .getMessage()
                                        .replaceAll("\\n\\s*", " ");
                });
    }

    private static String counts(Report report) {
        return (report.stages().isEmpty() ? "" : ", " + report.tally())
                + (report.published().isEmpty() ? "" : ", wrote " + Words.list(report.published()));
    }
}
