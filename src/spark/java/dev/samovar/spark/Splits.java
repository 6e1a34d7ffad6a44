package dev.samovar.spark;

import dev.samovar.format.Endings;
import dev.samovar.format.FileReading;
import dev.samovar.format.FileSource;
import dev.samovar.format.Inputs;
import dev.samovar.format.Slice;
import dev.samovar.format.csv.Extent;
import dev.samovar.spark.task.Cut;
import dev.samovar.spark.task.Heads;
import dev.samovar.spark.task.Piece;
import dev.samovar.spark.task.Recipe;
import dev.samovar.spark.task.Role;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Shares the files of a source out among partitions: big ones in slices, and small ones several at a time. */
final class Splits {
    /** What opening a file costs, as bytes that could be read meanwhile. */
    private static final long OPENING_BYTES = 64 << 10;

    private final FileSource source;
    private final Role role;
    private final Jobs jobs;
    private final Map<Piece, Long> sizes = new LinkedHashMap<>();

    Splits(FileSource source, List<Path> files, Role role, Jobs jobs) {
        this.source = source;
        this.role = role;
        this.jobs = jobs;
        for (Path file : files) {
            String name = jobs.run().show(file);
            sizes.put(new Piece(file.toString(), name, jobs.run().sourceNumber(name), null), Inputs.sizeOf(file, name));
        }
    }

    Segment segment(FileReading.Model model) {
        long all = sizes.values().stream().mapToLong(Long::longValue).sum();
        long most = jobs.partitionBytes(all);
        Map<Piece, List<Slice>> slices = slices(most);
        List<List<Piece>> partitions = new ArrayList<>();
        long room = -1;
        for (Map.Entry<Piece, Long> entry : sizes.entrySet()) {
            Piece file = entry.getKey();
            if (slices.containsKey(file)) {
                for (Slice slice : slices.get(file)) {
                    partitions.add(List.of(new Piece(file.path(), file.name(), file.source(), slice)));
                }
                room = -1;
                continue;
            }
            if (entry.getValue() > room) {
                partitions.add(new ArrayList<>());
                room = most;
            }
            partitions.get(partitions.size() - 1).add(file);
            room -= entry.getValue() + OPENING_BYTES;
        }
        return new Segment(
                List.of(),
                partitions.size(),
                Recipe.read(role, jobs.books().headsOf(model.cells()), model.first(), partitions),
                all);
    }

    /** The slices of each file that is cut. */
    private Map<Piece, List<Slice>> slices(long most) {
        FileSource.Parting parting = source.parting(jobs.run());
        List<Cut> cuts = new ArrayList<>();
        sizes.forEach((file, size) -> {
            long count =
                    parting == FileSource.Parting.FILES || Endings.isGzip(file.name()) ? 1 : (size + most - 1) / most;
            for (long i = 0; i < count && count > 1; i++) {
                cuts.add(new Cut(file, i * (size / count), i == 0, i == count - 1 ? size : (i + 1) * (size / count)));
            }
        });
        List<Extent> extents = parting == FileSource.Parting.RECORDS
                ? atRecords(cuts)
                : cuts.stream()
                        .map(cut -> new Extent(cut.from(), cut.limit(), 0))
                        .toList();
        Map<Piece, List<Slice>> slices = new HashMap<>();
        long line = 1;
        for (int i = 0; i < cuts.size(); i++) {
            Extent extent = extents.get(i);
            long size = Objects.requireNonNull(sizes.get(cuts.get(i).file()));
            List<Slice> own = slices.computeIfAbsent(cuts.get(i).file(), file -> new ArrayList<>());
            line = own.isEmpty() ? 1 : line;
            if (own.isEmpty() || own.get(own.size() - 1).to() < size) {
                boolean last = cuts.get(i).limit() == size || extent.to() == Cut.BROKEN;
                own.add(new Slice(extent.from(), last ? size : extent.to(), line));
                line += extent.lines();
            }
        }
        return slices;
    }

    /** Measures all parts at once, and then again those that do not start where the one before ends. */
    private List<Extent> atRecords(List<Cut> cuts) {
        Extent[] extents = new Extent[cuts.size()];
        Map<Integer, Cut> open = new TreeMap<>();
        cuts.forEach(cut -> open.put(open.size(), cut));
        while (!open.isEmpty()) {
            Segment nothing = new Segment(List.of(), open.size(), Recipe.empty(new Heads(List.of())), 0);
            Iterator<Extent> measured = jobs.collect(nothing, Cut.measure(role, List.copyOf(open.values())))
                    .iterator();
            open.keySet().forEach(index -> extents[index] = measured.next());
            open.clear();
            for (int i = 1; i < extents.length; i++) {
                Cut cut = cuts.get(i);
                long start = extents[i - 1].to();
                if (!cut.known() && start != Cut.BROKEN && start != extents[i].from()) {
                    open.put(i, new Cut(cut.file(), start, true, cut.limit()));
                }
            }
        }
        return List.of(extents);
    }
}
