package dev.samovar.console;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.samovar.engine.RejectFile;
import dev.samovar.problem.Words;
import dev.samovar.state.History;
import dev.samovar.state.Report;
import dev.samovar.state.ReportJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The history, and the files that its runs wrote. */
record PastRuns(ProjectFiles files) {
    private static final int USUAL_COUNT = 100;
    private static final int MOST_REJECTS_SHOWN = 200;

    record Rejected(long count, List<List<String>> rows) {}

    static RawValue jsonOf(Report report) {
        return new RawValue(ReportJson.of(report));
    }

    List<RawValue> list(Call call) {
        History history = files.project().history();
        String route = call.find("route");
        int most = call.number("limit", USUAL_COUNT);
        return (route == null ? history.latest(most) : history.of(route, most))
                .stream().map(PastRuns::jsonOf).toList();
    }

    Report find(Call call) {
        Report report = files.project().history().find(call.get("id"));
        if (report == null) {
            throw new Refusal(Refusal.NOT_FOUND, "There is no run " + Words.quote(call.get("id")) + ".");
        }
        return report;
    }

    /** Only what a run wrote can be downloaded. */
    Call.Download download(Call call) {
        Report report = find(call);
        String name = call.get("path");
        if (!report.published().contains(name) && !name.equals(report.rejects())) {
            throw new Refusal(Refusal.FORBIDDEN, "The run did not write " + Words.quote(name) + ".");
        }
        return new Call.Download(existing(name));
    }

    /** The first rows of the run's reject file as it is now, which a later run may have rewritten. */
    Rejected rejects(Call call) {
        String name = find(call).rejects();
        if (name == null) {
            throw new Refusal(Refusal.NOT_FOUND, "The run rejected no rows.");
        }
        List<List<String>> rows = new RejectFile(existing(name), files.project()).rows();
        return new Rejected(rows.size(), rows.subList(0, Math.min(rows.size(), MOST_REJECTS_SHOWN)));
    }

    private Path existing(String name) {
        Path file = files.inside(name);
        if (!Files.isRegularFile(file)) {
            throw new Refusal(Refusal.NOT_FOUND, name + " is no longer there.");
        }
        return file;
    }
}
