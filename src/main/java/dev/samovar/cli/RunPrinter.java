package dev.samovar.cli;

import dev.samovar.engine.Listener;
import dev.samovar.engine.RouteRun;
import dev.samovar.problem.Words;
import dev.samovar.state.Report;
import dev.samovar.state.ReportJson;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows runs as they go, and ends each with its table of counts. */
final class RunPrinter implements Listener {
    private final Terminal terminal;
    private final boolean json;
    private @Nullable ProgressLine progress;
    private int exitStatus;

    RunPrinter(Terminal terminal, boolean json) {
        this.terminal = terminal;
        this.json = json;
    }

    /** The worst of all runs. */
    synchronized int exitStatus() {
        return exitStatus;
    }

    @Override
    public synchronized void started(RouteRun run) {
        stopProgress();
        progress = terminal.interactive() ? new ProgressLine(run, terminal.err()) : null;
    }

    @Override
    public synchronized void said(String message) {
        terminal.err().println((progress == null ? "" : ProgressLine.ERASE) + message);
    }

    @Override
    public synchronized void ended(Report report) {
        stopProgress();
        exitStatus = Math.max(exitStatus, report.exitStatus());
        if (json) {
            terminal.out().println(ReportJson.of(report));
            terminal.out().flush();
        } else if (report.status() == Report.Status.DONE) {
            terminal.err().print(summary(report));
        } else if (report.status() == Report.Status.SKIPPED) {
            report.messages().forEach(terminal.err()::println);
        }
        if (report.problem() != null) {
            terminal.complain(report.problem());
        }
    }

    private void stopProgress() {
        if (progress != null) {
            progress.close();
            progress = null;
        }
    }

    static String summary(Report report) {
        boolean adds = false;
        for (Report.Counts stage : report.stages()) {
            adds |= stage.added() != 0;
        }
        TextTable table = new TextTable(
                adds
                        ? List.of("step", "in", "added", "out", "dropped", "rejected")
                        : List.of("step", "in", "out", "dropped", "rejected"));
        table.alignRightFrom(1);
        for (Report.Counts stage : report.stages()) {
            List<String> row =
                    new ArrayList<>(List.of((stage.flow().isEmpty() ? "" : stage.flow() + ": ") + stage.name()));
            for (long count : new long[] {stage.in(), stage.added(), stage.out(), stage.dropped(), stage.rejected()}) {
                row.add(Words.number(count));
            }
            if (!adds) {
                row.remove(2);
            }
            table.add(row);
        }
        long hundredths = report.took().toMillis() / 10;
        return report.route() + (report.file() == null ? "" : " on " + Words.printable(report.file())) + ": "
                + report.status() + " in "
                + hundredths / 100 + "." + hundredths / 10 % 10 + hundredths % 10 + " s\n"
                + (report.stages().isEmpty() ? "" : table.render("  "))
                + (report.published().isEmpty() ? "" : "  wrote " + Words.list(report.published()) + "\n");
    }
}
