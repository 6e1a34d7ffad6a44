package dev.samovar.state;

import dev.samovar.problem.Failure;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.input.ReversedLinesFileReader;
import org.jspecify.annotations.Nullable;

/**
 * Past runs, as lines of JSON that are only appended. Each route has a file of its own and the one before it, so a
 * route that runs every second does not push out one that runs every month. Safe for several threads and processes.
 */
public final class History {
    private static final long FILE_BYTES = 512 << 10;
    private static final String CURRENT = ".jsonl";
    private static final String EARLIER = ".jsonl.old";
    private static final int MOST_MESSAGES = 50;
    private static final int MOST_PUBLISHED = 200;
    private static final int LONGEST_TEXT = 4000;

    private final Path stateFolder;
    private final Path folder;

    public History(Path stateFolder) {
        this.stateFolder = stateFolder;
        this.folder = stateFolder.resolve("history");
    }

    /** The report must be free of secrets by now. */
    @SuppressWarnings("try")
    public void record(Report report) {
        byte[] line = (ReportJson.of(abridged(report)) + "\n").getBytes(StandardCharsets.UTF_8);
        String stem = Lock.fileNameOf(report.route());
        try (Lock lock = lock(stem)) {
            Path path = Disk.folder(folder).resolve(stem + CURRENT);
            if (path.toFile().length() >= FILE_BYTES) {
                Files.move(path, folder.resolve(stem + EARLIER), StandardCopyOption.REPLACE_EXISTING);
            }
            try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
                file.seek(Math.max(0, file.length() - 1));
                if (file.length() > 0 && file.read() != '\n') {
                    // A process died in the middle of that line, which must not take this one with it.
                    file.write('\n');
                }
                file.write(line);
            }
        } catch (IOException e) {
            throw Failure.cannot("record the run in " + folder, e);
        }
    }

    private static Report abridged(Report report) {
        return report.with(firstAndLast(report.messages(), MOST_MESSAGES), report.problem())
                .having(report.stages(), firstAndLast(report.published(), MOST_PUBLISHED), report.rejects())
                .reworded(text -> text.length() <= LONGEST_TEXT
                        ? text
                        : text.substring(0, text.offsetByCodePoints(LONGEST_TEXT, -1)) + "…");
    }

    private static List<String> firstAndLast(List<String> texts, int most) {
        if (texts.size() <= most) {
            return texts;
        }
        List<String> kept = new ArrayList<>(texts.subList(0, most / 2));
        kept.add("… and " + (texts.size() - most) + " more …");
        kept.addAll(texts.subList(texts.size() - most / 2, texts.size()));
        return kept;
    }

    /** The last runs of all routes, by their ends, newest first. */
    public List<Report> latest(int most) {
        List<Report> reports = new ArrayList<>();
        for (String stem : stems()) {
            reports.addAll(read(stem, line -> true, most));
        }
        reports.sort(Comparator.comparing(Report::ended).reversed());
        return List.copyOf(reports.subList(0, Math.min(most, reports.size())));
    }

    /** The last runs of one route, newest first. */
    public List<Report> of(String route, int most) {
        return read(Lock.fileNameOf(route), line -> true, most);
    }

    public @Nullable Report find(String id) {
        String field = "\"id\":\"" + id + '"';
        for (String stem : stems()) {
            List<Report> found = read(stem, line -> line.contains(field), 1);
            if (!found.isEmpty()) {
                return found.get(0);
            }
        }
        return null;
    }

    private List<String> stems() {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.contains(CURRENT))
                    .map(name -> name.substring(0, name.indexOf(CURRENT)))
                    .distinct()
                    .toList();
        } catch (IOException e) {
            throw Failure.cannot("list " + folder, e);
        }
    }

    @SuppressWarnings("try")
    private List<Report> read(String stem, Predicate<String> wanted, int most) {
        List<Report> reports = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (Lock lock = lock(stem)) {
                readBackwards(folder.resolve(stem + CURRENT), wanted, most, reports);
                readBackwards(folder.resolve(stem + EARLIER), wanted, most, reports);
            } catch (IOException e) {
                throw Failure.cannot("read " + folder, e);
            }
        }
        return reports;
    }

    private static void readBackwards(Path file, Predicate<String> wanted, int most, List<Report> reports)
            throws IOException {
        if (reports.size() >= most || !Files.exists(file)) {
            return;
        }
        try (ReversedLinesFileReader lines = ReversedLinesFileReader.builder()
                .setPath(file)
                .setCharset(StandardCharsets.UTF_8)
                .get()) {
            for (String line = lines.readLine(); line != null && reports.size() < most; line = lines.readLine()) {
                Report report = wanted.test(line) ? ReportLines.parse(line) : null;
                if (report != null) {
                    reports.add(report);
                }
            }
        }
    }

    private Lock lock(String stem) {
        return Lock.take(stateFolder, "history " + stem, () -> {});
    }
}
