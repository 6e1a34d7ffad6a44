package dev.samovar.format;

import dev.samovar.flow.Run;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** The files in a .zip. Each is opened by its offset, so that a glob of thousands of archives holds none of them open. */
final class Archive {
    private final Path file;
    private final String name;
    private final Run run;

    private record Entry(String name, ZipArchiveEntry stored) {}

    Archive(Path file, String name, Run run) {
        this.file = file;
        this.name = name;
        this.run = run;
    }

    /** The files that match a pattern or, without one, those that are of the kind; in the order of their names. */
    List<Input> inputs(@Nullable String pattern, String kind) {
        List<Entry> all = entries();
        List<Entry> chosen = all.stream()
                .filter(entry -> pattern == null
                        ? kind.equals(Endings.kindOf(entry.name()))
                        : Glob.matchesName(pattern, entry.name()))
                .toList();
        if (chosen.isEmpty() && pattern == null) {
            chosen = all;
        }
        if (chosen.isEmpty()) {
            String what = all.isEmpty()
                    ? "the archive holds no file."
                    : "no file in the archive matches " + pattern + ". It holds " + namesOf(all) + ".";
            throw new Failure(new Place(name, 0), what, "");
        }
        if (pattern == null && chosen.size() < all.size()) {
            List<Entry> others = new ArrayList<>(all);
            others.removeAll(new HashSet<>(chosen));
            run.say(name + ": passed over " + namesOf(others) + ". The option  entries  chooses what is read.");
        }
        long unpacked = 0;
        for (Entry entry : chosen) {
            unpacked += entry.stored().getSize();
            Unpacking.check(file.toFile().length(), unpacked, name);
        }
        return chosen.stream().map(this::input).toList();
    }

    private static String namesOf(List<Entry> entries) {
        return Words.list(entries.stream().map(Entry::name).toList());
    }

    private List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        try (ZipFile archive = ZipFile.builder().setPath(file).get()) {
            for (ZipArchiveEntry stored : Collections.list(archive.getEntries())) {
                String path = Unpacking.nameOf(stored).replace('\\', '/');
                String last = path.substring(path.lastIndexOf('/') + 1);
                if (!last.isEmpty() && !path.startsWith("__MACOSX/") && !Glob.isPassedOver(last, false)) {
                    entries.add(new Entry(Words.printable(path), stored));
                }
            }
        } catch (FileSystemException e) {
            throw Failure.cannot("read " + name, e);
        } catch (IOException e) {
            throw new Failure(new Place(name, 0), "the archive is cut off or damaged.", "Get a whole copy of it.");
        }
        entries.sort(Comparator.comparing(Entry::name));
        return entries;
    }

    private Input input(Entry entry) {
        String shown = name + "/" + entry.name();
        if (entry.stored().getGeneralPurposeBit().usesEncryption()) {
            throw new Failure(new Place(shown, 0), "the file is protected by a password.", "Unpack it yourself.");
        }
        Meter meter = new Meter(entry.stored().getCompressedSize(), run);
        return new Input(shown, () -> open(entry.stored(), shown, meter), null, run);
    }

    private InputStream open(ZipArchiveEntry stored, String shown, Meter meter) throws IOException {
        ZipMethod method = ZipMethod.getMethodByCode(stored.getMethod());
        if (method != ZipMethod.STORED && method != ZipMethod.DEFLATED && method != ZipMethod.ENHANCED_DEFLATED) {
            throw new Failure(
                    new Place(shown, 0), "the file is packed by a method other than Deflate.", "Unpack it yourself.");
        }
        InputStream packed = meter.counting(BoundedInputStream.builder()
                .setInputStream(Channels.newInputStream(FileChannel.open(file).position(stored.getDataOffset())))
                .setMaxCount(stored.getCompressedSize())
                .get());
        return Unpacking.verified(
                switch (method) {
                    case DEFLATED -> new InflaterInputStream(packed, new Inflater(true), 1 << 14);
                    case ENHANCED_DEFLATED -> new Deflate64CompressorInputStream(new BufferedInputStream(packed));
                    default -> packed;
                },
                stored);
    }
}
