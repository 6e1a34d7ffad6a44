package dev.samovar.engine;

import dev.samovar.state.Journal;
import dev.samovar.state.Lock;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a reject file are still out, and how each was read. It is committed together with that file but lies in
 * .samovar/, so that no edit of the file can send a row through twice.
 */
public final class RejectLedger {
    private static final String FOLDER = "rejects";
    private static final String READING = "reading";
    private static final String ROW = "row";

    private final OutputStream out;
    private @Nullable Reading last;

    /**
     * One input in one run.
     *
     * @param parameters a digest of those that the run was given
     * @param dropped the watched file, or empty
     * @param columns the {@link InputColumns#texts}
     */
    public record Reading(String route, String parameters, String dropped, String source, List<String> columns) {}

    record Entry(Reading reading, String line, String step) {
        /** The first cells of its row in the reject file. */
        List<String> key() {
            return List.of(reading.source(), line, step);
        }
    }

    RejectLedger(OutputStream out) {
        this.out = out;
    }

    static Path pathFor(Path rejectFile, Project project) {
        return project.stateFolder().resolve(FOLDER).resolve(Lock.fileNameOf(project.show(rejectFile)));
    }

    /** Only the path's end counts, since the project may be reached through a link. */
    static boolean isLedger(Path file, Project project) {
        return file.resolveSibling("")
                .endsWith(project.stateFolder().getFileName().resolve(FOLDER));
    }

    static String digestOf(Map<String, String> given, Set<String> declared) {
        Map<String, String> used = new TreeMap<>(given);
        used.keySet().retainAll(declared);
        return Lock.fileNameOf(used.toString());
    }

    void add(Entry entry) throws IOException {
        Reading reading = entry.reading();
        if (!reading.equals(last)) {
            List<String> record = new ArrayList<>(
                    List.of(READING, reading.route(), reading.parameters(), reading.dropped(), reading.source()));
            record.addAll(reading.columns());
            out.write(Journal.encode(record));
            last = reading;
        }
        out.write(Journal.encode(List.of(ROW, entry.line(), entry.step())));
    }

    void close() throws IOException {
        out.close();
    }

    static List<Entry> read(Path ledger) throws IOException {
        List<Entry> entries = new ArrayList<>();
        Deque<Reading> readings = new ArrayDeque<>();
        try (InputStream bytes = Files.newInputStream(ledger)) {
            Journal.decode(bytes, Files.size(ledger), record -> {
                if (record.get(0).equals(READING)) {
                    readings.add(new Reading(
                            record.get(1),
                            record.get(2),
                            record.get(3),
                            record.get(4),
                            record.subList(5, record.size())));
                } else {
                    entries.add(new Entry(readings.getLast(), record.get(1), record.get(2)));
                }
            });
        }
        return entries;
    }
}
