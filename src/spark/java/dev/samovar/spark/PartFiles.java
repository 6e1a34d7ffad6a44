package dev.samovar.spark;

import dev.samovar.data.Schema;
import dev.samovar.flow.Publication;
import dev.samovar.format.Endings;
import dev.samovar.format.FileTarget;
import dev.samovar.format.WriteOptions;
import dev.samovar.problem.Failure;
import dev.samovar.spark.task.Role;
import dev.samovar.spark.task.Work;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.IOUtils;

/**
 * Has the executors write a file target. Each attempt at a task writes a file of its own beside the staged one, and the
 * driver stages those of the attempts that counted: joined as one file, or as they are with {@code parts}.
 */
final class PartFiles {
    private static final int COPIED_BYTES = 1 << 20;

    private PartFiles() {}

    static boolean suit(FileTarget target, Schema schema) {
        return target.options().parts()
                ? target.writesPartsAlike(schema)
                : target.joinsParts()
                        && !target.appends()
                        && !target.path().contains(WriteOptions.VALUE)
                        && !Endings.isZip(target.path());
    }

    static void write(FileTarget target, Segment segment, Role role, Jobs jobs) {
        Publication publication = jobs.run().publication();
        Path place = jobs.run().resolve(target.path());
        boolean joined = !target.options().parts();
        Path staged = joined ? publication.stage(place, target.mode()) : publication.stageFolder(place, target.mode());
        Path workshop = publication.workshopOf(staged);
        List<Work.Written> parts =
                jobs.collect(segment, Work.write(segment.recipe(), role, workshop.toString(), joined));
        jobs.books().rejectBadRows();
        try {
            if (joined) {
                join(parts.stream().map(part -> workshop.resolve(part.name())).toList(), staged);
            } else {
                int number = 0;
                for (Work.Written part : parts) {
                    // With no rows at all, one part still has the header.
                    if (part.rows() > 0 || (number == 0 && part.equals(parts.get(parts.size() - 1)))) {
                        Files.move(workshop.resolve(part.name()), staged.resolve(target.partName(number++)));
                    }
                }
            }
        } catch (IOException e) {
            throw Failure.cannot("write " + jobs.run().show(place), e);
        }
    }

    private static void join(List<Path> parts, Path file) throws IOException {
        byte[] buffer = new byte[COPIED_BYTES];
        try (OutputStream whole = Files.newOutputStream(file)) {
            for (Path part : parts) {
                try (InputStream bytes = Files.newInputStream(part)) {
                    IOUtils.copyLarge(bytes, whole, buffer);
                }
                Files.delete(part);
            }
        }
    }
}
