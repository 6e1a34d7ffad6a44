package dev.samovar.engine;

import dev.samovar.flow.BadRow;
import dev.samovar.flow.Publication;
import dev.samovar.flow.Stage;
import dev.samovar.format.csv.CsvRenderer;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A route's {@code on-error}: a bad row ends the run, or goes to the reject file. Safe for several threads. */
final class Rejects {
    private static final List<String> HEADER = List.of("source", "line", "step", "column", "reason", "row");

    private final OnError onError;
    private final SourceNames sources;
    private final RouteRun run;
    private final Set<Long> places = new HashSet<>();
    private boolean keepsPlaces;
    private boolean appends;
    private @Nullable Writer file;
    private long count;

    Rejects(OnError onError, SourceNames sources, RouteRun run) {
        this.onError = onError;
        this.sources = sources;
        this.run = run;
    }

    /** Whether rows must keep the text that they were read from. */
    boolean showsRows() {
        return onError.reject() != null;
    }

    /** For a route that sees each row once, whose earlier rejects would otherwise be lost. */
    synchronized void append() {
        appends = true;
    }

    synchronized void keepPlaces() {
        keepsPlaces = true;
    }

    /** Where the bad rows came from, once {@link #keepPlaces} was called. */
    Set<Long> places() {
        return places;
    }

    /** For a bad row that went elsewhere. */
    synchronized void note(BadRow row) {
        if (keepsPlaces) {
            places.add(row.place());
        }
    }

    synchronized void add(BadRow row, Stage stage) {
        String path = onError.reject();
        if (row.fatal()) {
            throw failure(row, stage, "");
        }
        if (path == null) {
            throw failure(
                    row, stage, " Correct it, or set bad rows aside with  on-error: {reject: data-out/rejects.csv}");
        }
        Long limit = onError.limit();
        if (limit != null && count >= limit) {
            throw failure(row, stage, " That is one bad row more than the limit of " + limit + " in on-error.");
        }
        count++;
        note(row);
        if (run.isForReal()) {
            Place from = sources.placeOf(row.place());
            String line = from.line() == 0 ? "" : String.valueOf(from.line());
            write(path, List.of(from.file(), line, stage.name(), row.column(), row.reason(), row.text()));
        }
    }

    private Failure failure(BadRow row, Stage stage, String advice) {
        Place from = sources.placeOf(row.place());
        String column = row.column().isEmpty() ? "" : "column " + Words.quote(row.column()) + ": ";
        String reason = row.reason().endsWith(".") || row.reason().endsWith("?") ? row.reason() : row.reason() + ".";
        String where = stage.place().file().isEmpty() ? "" : " (" + stage.place() + ")";
        return new Failure(
                from.file().isEmpty() ? stage.place() : from,
                column + reason,
                "Stopped at " + Words.quote(stage.name()) + where + ". Nothing was written." + advice);
    }

    /** Yesterday's rejects must not pass for today's, so a run without any leaves just the header. */
    synchronized void finish() {
        String path = onError.reject();
        if (path == null) {
            return;
        }
        try {
            if (count > 0 || !isAppended() || !Files.exists(run.resolve(path))) {
                open(path).close();
            }
        } catch (IOException e) {
            throw Failure.cannot("write " + path, e);
        }
        if (count > 0) {
            run.say(Words.count(count, "bad row") + " set aside in " + run.show(run.resolve(path)) + ".");
        }
    }

    /** The reject file, if this run has put a row there. */
    synchronized @Nullable String path() {
        String path = onError.reject();
        return path == null || count == 0 ? null : run.show(run.resolve(path));
    }

    private boolean isAppended() {
        return appends || run.request().dropped() != null;
    }

    private void write(String path, List<String> cells) {
        try {
            open(path).write(CsvRenderer.standard().line(cells));
        } catch (IOException e) {
            throw Failure.cannot("write " + path, e);
        }
    }

    private Writer open(String path) throws IOException {
        if (file == null) {
            Path target = run.resolve(path);
            Path staged = run.publication()
                    .stage(target, isAppended() ? Publication.Mode.APPEND : Publication.Mode.OVERWRITE);
            file = run.closeLater(Files.newBufferedWriter(staged));
            if (!isAppended() || !Files.exists(target) || Files.size(target) == 0) {
                file.write(CsvRenderer.standard().line(HEADER));
            }
        }
        return file;
    }
}
