package dev.samovar.database.incremental;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Node;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How far behind its watermark a source is read again.
 *
 * @param length in microseconds, or else in ids
 */
public record Overlap(long length, boolean isTime, Place place) {
    public static final String DESCRIPTION = "a duration such as 10m, or a number of ids";

    private static final long DEFAULT_IDS = 1000;
    private static final long DEFAULT_TIME = TimeUnit.MINUTES.toMicros(10);

    public static Overlap read(Node node, Binder binder) {
        return binder.bind(node, String.class).strip().matches("\\d+")
                ? new Overlap(binder.bind(node, Long.class), false, node.place())
                : new Overlap(TimeUnit.MICROSECONDS.convert(binder.bind(node, Duration.class)), true, node.place());
    }

    /** The length on a cursor's scale, of an overlap that may be absent. */
    static long on(Scale scale, @Nullable Overlap given) {
        if (given == null) {
            return scale == Scale.ID ? DEFAULT_IDS : DEFAULT_TIME;
        }
        if (given.length > 0 && given.isTime && scale == Scale.ID) {
            throw new Mistake(
                    given.place,
                    "the cursor holds numbers, so its overlap is a number too.",
                    "If it counts milliseconds, ten minutes are  overlap: 600000");
        }
        if (given.length > 0 && !given.isTime && scale != Scale.ID) {
            throw new Mistake(
                    given.place,
                    "the cursor holds times, so its overlap needs a unit.",
                    "Write one such as 90s or 2h.");
        }
        return given.length;
    }
}
