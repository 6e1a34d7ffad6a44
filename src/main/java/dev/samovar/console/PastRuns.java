package dev.samovar.console;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.samovar.engine.Listener;
import dev.samovar.engine.Preview;
import dev.samovar.engine.Request;
import dev.samovar.engine.RouteFile;
import dev.samovar.problem.Problem;
import dev.samovar.problem.Words;
import dev.samovar.profile.DataFile;
import dev.samovar.state.History;
import dev.samovar.state.Report;
import dev.samovar.state.ReportJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The history, and the files that its runs wrote. */
record PastRuns(ProjectFiles files) {
    private static final int USUAL_COUNT = 100;
    private static final int MOST_REJECTS_SHOWN = 200;

    record Rejected(List<String> columns, long count, List<Comparison.Row> rows) {}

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
        existing(name);
        RouteFile reading = new DataFile(name, Map.of("delimiter", ",", "encoding", "UTF-8")).asRoute();
        List<Rejected> read = new ArrayList<>();
        Problem problem = Preview.show(
                        reading,
                        null,
                        Long.MAX_VALUE,
                        Request.toRun(Map.of(), Listener.DEAF),
                        files.project(),
                        (rows, stage) -> {
                            Tap tap = new Tap(rows.schema(), MOST_REJECTS_SHOWN);
                            tap.on(rows).forEach(batch -> {});
                            read.add(new Rejected(rows.schema().names(), tap.seen(), Comparison.plain(tap)));
                        })
                .problem();
        if (problem != null) {
            throw problem;
        }
        return read.get(0);
    }

    private Path existing(String name) {
        Path file = files.inside(name);
        if (!Files.isRegularFile(file)) {
            throw new Refusal(Refusal.NOT_FOUND, name + " is no longer there.");
        }
        return file;
    }
}
